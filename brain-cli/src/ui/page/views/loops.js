// Loops: what remains to be done or decided, as a board.

/** @import { Place } from "../place.js" */
/** @import { Loop, LoopState, Operations } from "../wire.js" */
import { write } from "../api.js";
import { button, chip, empty, field, h, heading, hint, named, select } from "../dom.js";
import { announce } from "../frame.js";
import { memoryLink, notesLine, quoted } from "../parts/card.js";
import { ask } from "../parts/dialog.js";
import { byLimit, explain, paged } from "../parts/loading.js";
import { capital, dateValue, day, endOfDay, shortened } from "../words.js";

const PAGE = 20;

/** @type {LoopState[]} */
const CLOSED = ["completed", "cancelled"];
/** @type {LoopState[]} */
const STEPS = ["open", "waiting", "blocked", ...CLOSED];

/** @type {{title: string, states: LoopState[], none: string}[]} */
const COLUMNS = [
  {
    title: "Open",
    states: ["open", "stale"],
    none: "Nothing to do. Any errand that you mention lands here.",
  },
  { title: "Waiting", states: ["waiting"], none: "Nothing waits on anyone else." },
  { title: "Blocked", states: ["blocked"], none: "Nothing is stuck." },
  { title: "Closed", states: CLOSED, none: "Nothing is closed yet." },
];

/** @typedef {(step: Operations["update_loop"]["args"]) => Promise<void>} TakeStep */

/** @param {Place} place */
export function loops(place) {
  /** @param {typeof COLUMNS[number]} column */
  function list({ states, none }) {
    const pages = byLimit(
      PAGE,
      async (limit) => (await place.read("loops", { brain: place.brain, states, limit })).loops,
      ({ id }) => id,
      draw,
    );
    return paged(pages, empty(none));
  }
  const board = COLUMNS.map((column) => {
    const traits = {
      class: `column ${column.states[0]}`,
      "aria-label": column.title,
      tabindex: -1,
    };
    return { column, element: h("section", traits, h("h2", {}, column.title), list(column)) };
  });

  /** Only the columns that a step touches are read again. @param {Loop} loop */
  function draw(loop) {
    return loopCard(place, loop, async (step) => {
      const { state } = await write("update_loop", step);
      announce(`It is now ${state}.`);
      for (const { column, element } of board) {
        if (!column.states.includes(loop.state) && !column.states.includes(state)) continue;
        if (element.contains(document.activeElement)) element.focus({ preventScroll: true });
        element.lastElementChild?.replaceWith(list(column));
      }
    });
  }
  const columns = board.map(({ element }) => element);
  return [
    heading("Loops", "What remains to be done or decided, the soonest due first."),
    h("div", { class: "columns board" }, columns),
  ];
}

/** @param {Place} place @param {Loop} loop @param {TakeStep} takeStep */
function loopCard(place, loop, takeStep) {
  const { id, state, due, overdue, person, memory } = loop;
  const note = loop.history.findLast((step) => step.note)?.note;
  const isClosed = CLOSED.includes(state);
  /** @param {string} label @param {LoopState} state */
  const move = (label, state) =>
    button(label, () => takeStep({ id, state }).catch((error) => announce(explain(error))));
  const actions = isClosed
    ? [move("Reopen", "open")]
    : [move("Done", "completed"), button("Update…", () => update(loop, takeStep))];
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
      notesLine([due && `due ${day(due)}`, person, memory.project]),
    ),
    place.canWrite && h("div", { class: "actions" }, actions),
  );
}

/** @param {Loop} loop @param {TakeStep} takeStep */
function update(loop, takeStep) {
  const dueDay = loop.due && dateValue(Date.parse(loop.due));
  const states = select(
    STEPS.map((state) => [state, capital(state)]),
    loop.state,
    { name: "state" },
  );
  return ask({
    title: "Update this loop",
    verb: "Save",
    body: [
      quoted(loop.memory),
      field("State", states),
      field("Due", h("input", { name: "due", type: "date", max: "9999-12-31", value: dueDay })),
      field("Note (optional)", h("input", { name: "note", dir: "auto" })),
    ],
    submit: ({ state, due = "", note }) =>
      takeStep({
        id: loop.id,
        state: STEPS.find((step) => step === state),
        due: due === dueDay ? null : endOfDay(due),
        note: note || null,
      }),
  });
}
