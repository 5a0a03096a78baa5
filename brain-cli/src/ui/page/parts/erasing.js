// Erasing, after a dry run has said what will go.

/** @import { Leaf } from "../dom.js" */
/** @import { Place } from "../place.js" */
/** @import { Memory, Operations } from "../wire.js" */
import { call, write } from "../api.js";
import { button, h, hint, named } from "../dom.js";
import { announce } from "../frame.js";
import { go } from "../place.js";
import { count } from "../words.js";
import { quoted } from "./card.js";
import { ask } from "./dialog.js";
import { explain } from "./loading.js";

const QUOTED_VERSIONS = 4;

/** @param {number} number */
const memories = (number) => count(number, "memory", "memories");

/**
 * @param {Place} place @param {Memory} memory
 * @param {boolean} [history] Whether its other versions go too.
 * @returns {Promise<void>}
 */
export function eraseMemory(place, memory, history = true) {
  const { id } = memory;
  const title = history ? "Erase this memory?" : "Erase only this version?";
  return erase({ id, history }, title, place.link("search"), async () => {
    const versions = history ? (await call("history", { id })).memories : [];
    const others = versions.filter((version) => version.id !== id);
    if (others.length === 0) return [quoted(memory)];
    const spare = button("Keep the other versions", () => eraseMemory(place, memory, false));
    return [
      quoted(memory),
      hint(`With its ${count(others.length, "other version")}:`),
      ...others.slice(-QUOTED_VERSIONS).map(quoted),
      h("p", {}, spare),
    ];
  });
}

/** @param {Place} place @param {string} about */
export const eraseAbout = (place, about) =>
  erase({ brain: place.brain, about }, "Erase all about them?", place.link("graph"), async () => [
    h(
      "p",
      {},
      "This is every memory in this brain that names ",
      h("strong", {}, named(about)),
      ".",
    ),
  ]);

/**
 * @param {Operations["erase"]["args"]} target
 * @param {string} title
 * @param {string} next Where to go afterwards.
 * @param {() => Promise<Leaf[]>} describe
 */
async function erase(target, title, next, describe) {
  const from = location.hash;
  try {
    announce("Counting what would go…");
    const dryRun = call("erase", { ...target, dry_run: true });
    const [{ erased, turns, dependents }, subject] = await Promise.all([dryRun, describe()]);
    announce(null);
    if (location.hash !== from) return;
    const total = h(
      "p",
      {},
      h("strong", {}, `${memories(erased)} will go`),
      turns > 0 && `, including ${count(turns, "turn")} of conversation`,
      ". This cannot be undone.",
    );
    const reach = "The turns that said it, and what was derived from it, go with it.";
    const isDone = await ask({
      title,
      verb: `Erase ${memories(erased)}`,
      isFinal: true,
      body: [...subject, total, dependents > 0 && hint(reach)],
      async submit() {
        const receipt = await write("erase", target);
        announce([`Erased ${memories(receipt.erased)}.`, ...receipt.notices].join(" "));
      },
    });
    if (isDone) go(next);
  } catch (error) {
    announce(explain(error));
  }
}
