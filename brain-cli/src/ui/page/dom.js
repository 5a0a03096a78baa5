// Builds elements. A string only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Traits */

/** Controls, bidi embeddings and overrides, and the invisible tag letters outside of a flag. */
const UNSEEN =
  /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]|(?<!\u{1f3f4}[\u{e0020}-\u{e007e}]{0,6})[\u{e0000}-\u{e007f}]/gu;

/** Spells out the characters that could reorder or hide words. @param {string} text */
export const spelled = (text) =>
  text.replace(UNSEEN, (found) => {
    const code = (found.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `⟨U+${code.padStart(4, "0")}⟩`;
  });

/** Adds to an element's children. @param {Element} element @param {Child[]} children */
export function add(element, ...children) {
  for (const child of children.flat()) {
    if (child) element.append(typeof child === "string" ? spelled(child) : child);
  }
}

/** Replaces an element's children. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren();
  add(element, ...children);
}

/**
 * A function is a listener, and a name that starts with `--` is a CSS variable.
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element @param {Traits} traits @param {Child[]} children
 */
function build(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  add(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Traits} [traits] @param {Child[]} children
 */
export const h = (tag, traits = {}, ...children) =>
  build(document.createElement(tag), traits, children);

/** @param {keyof SVGElementTagNameMap} tag @param {Traits} traits @param {Child[]} children */
export const svg = (tag, traits, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);

/** @param {Child} label @param {() => unknown} onclick @param {Traits} [traits] */
export const button = (label, onclick, traits) =>
  h("button", { type: "button", onclick, ...traits }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @param {[value: string, label: string][]} options @param {string} chosen @param {Traits} traits */
export const select = (options, chosen, traits) =>
  h(
    "select",
    traits,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/**
 * A form that hands its fields to `submit`, and loads no page.
 * @param {(values: Record<string, string>) => unknown} submit
 * @param {Traits} traits @param {Child[]} children
 */
export function form(submit, traits, ...children) {
  const element = h("form", traits, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
    submit(Object.fromEntries(values));
  });
  return element;
}

/** A view's title, and a line on what it shows. @param {string} title @param {Child} lead */
export const heading = (title, lead) =>
  h("header", { class: "heading" }, h("h1", {}, title), h("p", {}, lead));

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) =>
  h("section", { class: "section", "aria-label": title }, h("h2", {}, title), ...children);

/** @param {Child[]} children */
export const hint = (...children) => h("p", { class: "hint" }, ...children);

/** What to say when there is nothing to show. @param {string} title @param {Child[]} advice */
export const empty = (title, ...advice) =>
  h(
    "div",
    { class: "empty" },
    h(advice.length ? "strong" : "p", {}, title),
    advice.length > 0 && h("p", {}, ...advice),
  );

/** @param {string} text */
export const code = (text) => h("code", {}, text);

/** @param {Child} label @param {string} [tone] */
export const chip = (label, tone = "") => h("span", { class: `chip ${tone}` }, label);

/** Someone's words among ours, kept to their own direction of writing. @param {string} text */
export const named = (text) => h("bdi", {}, text);
