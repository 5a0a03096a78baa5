// Draws the relations around an entity as a tree that spreads left and right, so no labels cross.

/** @import { Place } from "../place.js" */
/** @import { Relation } from "../wire.js" */
import { h, svg } from "../dom.js";
import { entityName, plain, shortened } from "../words.js";

const NODE = { width: 124, height: 32, characters: 16 };
const EDGE = { length: 96, bend: 30, characters: 13 };
const ROW = 46;
const STEP = NODE.width + EDGE.length;

/** @typedef {{name: string, by: Relation[], branches: Branch[]}} Branch */

/** Each entity hangs from the nearest one that it is related to. @param {string} name @param {Relation[]} relations */
function grow(name, relations) {
  /** @type {Branch} */
  const root = { name, by: [], branches: [] };
  const known = new Map([[name, root]]);
  for (const branch of known.values()) {
    for (const relation of relations) {
      const { subject, object } = relation;
      if (subject !== branch.name && object !== branch.name) continue;
      const other = subject === branch.name ? object : subject;
      if (!known.has(other)) {
        const twig = { name: other, by: [], branches: [] };
        known.set(other, twig);
        branch.branches.push(twig);
      }
      branch.branches.find((twig) => twig.name === other)?.by.push(relation);
    }
  }
  return root;
}

/** @param {Branch[]} branches @returns {number} */
const rowsOf = (branches) =>
  branches.reduce((sum, branch) => sum + Math.max(1, rowsOf(branch.branches)), 0);

/** @param {Branch[]} branches @returns {number} */
const depthOf = (branches) => Math.max(0, ...branches.map((it) => 1 + depthOf(it.branches)));

/** @param {Place} place @param {string} name @param {number} x @param {number} y */
function node(place, name, x, y) {
  const { width, height, characters } = NODE;
  const label = entityName(name);
  return svg(
    "a",
    { class: x === 0 ? "node centre" : "node", href: place.link("graph", { name }) },
    svg("title", {}, label),
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
    svg("text", { x, y }, shortened(label, characters)),
  );
}

/** The arrow points from a relation's subject to its object. @param {Branch} branch @param {number[]} ends */
function edge({ name, by }, [x = 0, y = 0, toY = 0, side = 1]) {
  const start = x + (side * NODE.width) / 2;
  const [turn, end] = [start + side * EDGE.bend, start + side * EDGE.length];
  const pull = (start + turn) / 2;
  const label = [...new Set(by.map(({ attribute }) => plain(attribute)))].join(", ");
  const arrow = (/** @type {number} */ tip, /** @type {number} */ heading) =>
    svg("path", { class: "arrow", d: `M${tip} ${toY}l${-6 * heading} -3.5v7z` });
  return svg(
    "g",
    { class: by.every(({ tense }) => tense === "past") ? "edge past" : "edge" },
    svg("title", {}, label),
    svg("path", { d: `M${start} ${y}C${pull} ${y} ${pull} ${toY} ${turn} ${toY}H${end}` }),
    by.some(({ object }) => object === name) && arrow(end, side),
    by.some(({ subject }) => subject === name) && arrow(turn, -side),
    svg("text", { x: (turn + end) / 2 - side * 4, y: toY - 8 }, shortened(label, EDGE.characters)),
  );
}

/**
 * Lays out branches on one side of the node at `x` and `y`.
 * @param {Place} place @param {Branch[]} branches @param {number} x @param {number} y
 * @param {1 | -1} side @returns {SVGElement[]}
 */
function spread(place, branches, x, y, side) {
  let top = y - (rowsOf(branches) * ROW) / 2;
  return branches.flatMap((branch) => {
    const height = rowsOf([branch]) * ROW;
    const [toX, toY] = [x + side * STEP, top + height / 2];
    top += height;
    return [
      edge(branch, [x, y, toY, side]),
      node(place, branch.name, toX, toY),
      ...spread(place, branch.branches, toX, toY, side),
    ];
  });
}

/** @param {Place} place @param {string} name @param {Relation[]} relations */
export function map(place, name, relations) {
  /** @type {[Branch[], Branch[]]} */
  const [left, right] = [[], []];
  const isWide = matchMedia("(min-width: 68rem)").matches;
  for (const branch of grow(name, relations).branches) {
    (isWide && rowsOf(left) < rowsOf(right) ? left : right).push(branch);
  }
  const reach = (/** @type {Branch[]} */ side) => depthOf(side) * STEP + NODE.width / 2 + 4;
  const [width, height] = [reach(left) + reach(right), Math.max(rowsOf(left), rowsOf(right)) * ROW];
  const picture = svg(
    "svg",
    { viewBox: `${-reach(left)} ${-height / 2} ${width} ${height}`, "--width": `${width}px` },
    node(place, name, 0, 0),
    spread(place, right, 0, 0, 1),
    spread(place, left, 0, 0, -1),
  );
  return h("figure", { class: "card map", "aria-label": "Map of relations" }, picture);
}
