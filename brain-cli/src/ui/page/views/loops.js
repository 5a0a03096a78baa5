// Loops: what remains to be done or decided, as a board.

/** @import { Place } from "../place.js" */
/** @import { Loop, LoopState } from "../wire.js" */
import { write } from "../api.js";
import { button, chip, code, empty, field, h, heading, hint, named, select } from "../dom.js";
import { announce } from "../frame.js";
import { quoted } from "../parts/actions.js";
import { memoryLink } from "../parts/card.js";
import { ask } from "../parts/dialog.js";
import { byLimit, explain, paged } from "../parts/loading.js";
import { redraw } from "../place.js";
import { capital, dateValue, day, endOfDay, shortened } from "../words.js";

const PAGE = 20;

/** @type {LoopState[]} */
const CLOSED = ["completed", "cancelled"];
/** @type {LoopState[]} */
const STEPS = ["open", "waiting", "blocked", ...CLOSED];

/** @param {Place} place */
export function loops(place) {
  /** @param {string} title @param {LoopState[]} states @param {HTMLElement} whenEmpty */
  function column(title, states, whenEmpty) {
    const pages = byLimit(
      PAGE,
      async (limit) => (await place.read("loops", { brain: place.brain, states, limit })).loops,
      ({ id }) => id,
      (loop) => loopCard(place, loop),
    );
    const traits = { class: `column ${states[0]}`, "aria-label": title };
    return h("section", traits, h("h2", {}, title), paged(pages, whenEmpty));
  }
  const example = code('brain remember "Call the dentist by Friday"');
  return [
    heading("Loops", "What remains to be done or decided, the soonest due first."),
    h(
      "div",
      { class: "columns" },
      column("Open", ["open", "stale"], empty("Nothing to do", "An errand opens one: ", example)),
      column("Waiting", ["waiting"], hint("Nothing waits on anyone else.")),
      column("Blocked", ["blocked"], hint("Nothing is stuck.")),
      column("Closed", CLOSED, hint("Nothing is closed yet.")),
    ),
  ];
}

/** @param {Place} place @param {Loop} loop */
function loopCard(place, loop) {
  const { state, due, overdue, person, memory } = loop;
  const note = loop.history.findLast((step) => step.note)?.note;
  const isClosed = CLOSED.includes(state);
  const actions = isClosed
    ? [button("Reopen", () => move(loop, "open"))]
    : [button("Done", () => move(loop, "completed")), button("Update…", () => update(loop))];
  return h(
    "article",
    { class: "card" },
    memoryLink(place, memory),
    note && hint(named(shortened(note, 160))),
    h(
      "p",
      { class: "byline" },
      overdue && chip("overdue", "warn"),
      (isClosed || state === "stale") && chip(state),
      loop.decision && chip("decision"),
      loop.completion_review && h("a", { href: place.link("review") }, "reported done"),
      [due && `due ${day(due)}`, person, memory.project].map((text) => text && named(text)),
    ),
    place.canWrite && h("div", { class: "actions" }, actions),
  );
}

/** @param {Loop} loop @param {LoopState} state */
async function move({ id }, state) {
  try {
    await write("update_loop", { id, state });
    announce(state === "open" ? "Reopened." : "Done.");
    redraw();
  } catch (error) {
    announce(explain(error));
  }
}

/** @param {Loop} loop */
async function update(loop) {
  const dueDay = loop.due && dateValue(Date.parse(loop.due));
  const states = select(
    STEPS.map((state) => [state, capital(state)]),
    loop.state,
    { name: "state" },
  );
  const isDone = await ask({
    title: "Update this loop",
    verb: "Save",
    body: [
      quoted(loop.memory),
      field("State", states),
      field("Due", h("input", { name: "due", type: "date", max: "9999-12-31", value: dueDay })),
      field("Note (optional)", h("input", { name: "note", dir: "auto" })),
    ],
    submit: ({ state, due = "", note }) =>
      write("update_loop", {
        id: loop.id,
        state: STEPS.find((step) => step === state),
        due: due === dueDay ? null : endOfDay(due),
        note: note || null,
      }),
  });
  if (!isDone) return;
  announce("Updated.");
  redraw();
}
