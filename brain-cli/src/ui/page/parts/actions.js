// What the person can do to a memory: confirm, correct and erase.

/** @import { Place } from "../place.js" */
/** @import { Memory } from "../wire.js" */
import { write } from "../api.js";
import { button, field, h, hint } from "../dom.js";
import { announce } from "../frame.js";
import { go, redraw } from "../place.js";
import { quoted } from "./card.js";
import { ask, wordsBox } from "./dialog.js";
import { eraseMemory } from "./erasing.js";
import { explain } from "./loading.js";

/** Evidence, and what maintenance rewrites, cannot become the person's word. */
const UNCONFIRMABLE = ["turn", "interaction", "profile"];

/** @param {Place} place @param {Memory} memory */
export function memoryActions(place, memory) {
  const holds = ["active", "uncertain", "disputed"].includes(memory.status);
  const isGuess = memory.layer === "learned" && !UNCONFIRMABLE.includes(memory.form);
  return h(
    "div",
    { class: "actions" },
    holds && isGuess && button("Confirm", () => confirm(memory), { class: "solid" }),
    memory.status !== "retracted" && button("Correct…", () => correct(place, memory)),
    button("Erase…", () => eraseMemory(place, memory), { class: "danger" }),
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
