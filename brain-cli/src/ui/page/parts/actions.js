// What the person can do to a memory: confirm, correct and erase.

/** @import { Place } from "../place.js" */
/** @import { Memory, Operations } from "../wire.js" */
import { call, write } from "../api.js";
import { button, field, h, hint } from "../dom.js";
import { announce } from "../frame.js";
import { go, redraw } from "../place.js";
import { count } from "../words.js";
import { preview } from "./card.js";
import { ask, wordsBox } from "./dialog.js";
import { explain } from "./loading.js";

/** Evidence, and what maintenance rewrites, cannot become the person's word. */
const UNCONFIRMABLE = ["turn", "interaction", "profile"];

/** @param {Memory} memory */
export const quoted = (memory) => h("blockquote", { class: "words", dir: "auto" }, preview(memory));

/** @param {Place} place @param {Memory} memory */
export function memoryActions(place, memory) {
  const holds = ["active", "uncertain", "disputed"].includes(memory.status);
  const isGuess = memory.layer === "learned" && !UNCONFIRMABLE.includes(memory.form);
  const eraseIt = () => erase(place, { id: memory.id }, "Erase this memory?", quoted(memory));
  return h(
    "div",
    { class: "actions" },
    holds && isGuess && button("Confirm", () => confirm(memory), { class: "solid" }),
    memory.status !== "retracted" && button("Correct…", () => correct(place, memory)),
    button("Erase…", eraseIt, { class: "danger" }),
  );
}

/** @param {Memory} memory */
async function confirm({ id }) {
  try {
    const { memory } = await write("confirm", { id });
    announce(memory.review ? "It now waits for review." : "Confirmed. It is now your word.");
    redraw();
  } catch (error) {
    announce(explain(error));
  }
}

/** @param {Place} place @param {Memory} memory */
async function correct(place, memory) {
  let { id } = memory;
  const isDone = await ask({
    title: "Correct this memory",
    verb: "Correct",
    body: [
      quoted(memory),
      field("Why is it wrong?", h("input", { name: "reason", required: true, dir: "auto" })),
      field("What is true instead? (optional)", wordsBox("", false)),
      hint("It stays in the history as retracted, and the same evidence cannot teach it again."),
    ],
    async submit({ reason = "", text }) {
      const { replacement } = await write("correct", { id, reason, text: text || null });
      id = replacement?.memory.id ?? id;
    },
  });
  if (!isDone) return;
  announce("Corrected.");
  go(place.link("memory", { id }));
}

/**
 * Says what would go, from a dry run, and erases it if the person agrees.
 * @param {Place} place @param {Operations["erase"]["args"]} target
 * @param {string} title @param {HTMLElement} subject
 */
export async function erase(place, target, title, subject) {
  try {
    const planned = await call("erase", { ...target, dry_run: true });
    const amount = count(planned.erased, "memory", "memories");
    const isDone = await ask({
      title,
      verb: `Erase ${amount}`,
      isFinal: true,
      body: [
        subject,
        h(
          "p",
          {},
          h("strong", {}, `${amount} will go`),
          ", counting every version and all that was derived. This cannot be undone.",
        ),
      ],
      async submit() {
        const { erased } = await write("erase", target);
        announce(`Erased ${count(erased, "memory", "memories")}.`);
      },
    });
    if (isDone) go(place.link(place.view === "memory" ? "search" : place.view));
  } catch (error) {
    announce(explain(error));
  }
}
