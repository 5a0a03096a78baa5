// Search: what `recall` finds, and why.

/** @import { Place } from "../place.js" */
/** @import { Hit } from "../wire.js" */
import { chip, code, empty, field, fill, form, h, hint, section, select } from "../dom.js";
import { byline, memoryLink, memoryList, preview } from "../parts/card.js";
import { byLimit, paged } from "../parts/loading.js";
import { scaleOf, score } from "../parts/score.js";
import { go } from "../place.js";
import { day, endOfDay } from "../words.js";

const PAGE = 15;
const MODES = /** @type {const} */ (["fast", "balanced", "deep"]);

/** @param {Place} place */
export function search(place) {
  const { params } = place;
  const query = params.get("q")?.trim();
  const mode = MODES.find((it) => it === params.get("mode")) ?? "balanced";
  const when = {
    as_of: endOfDay(params.get("on")),
    include_history: params.has("history") || null,
  };
  return [
    h("h1", { class: "unseen" }, "Search"),
    searchForm(place, mode),
    query ? results(place, { query, mode, ...when }) : recent(place, when),
  ];
}

/** @param {Place} place @param {string} mode */
function searchForm(place, mode) {
  const { params } = place;
  const onchange = () => element.requestSubmit();
  const box = h("input", {
    id: "query",
    name: "q",
    type: "search",
    dir: "auto",
    value: params.get("q"),
    placeholder: "Ask what it knows",
    "aria-label": "Search memories",
    autocomplete: "off",
    "data-first": !params.has("q") && matchMedia("(hover: hover)").matches,
  });
  const date = h("input", { id: "on", name: "on", type: "date", max: "9999-12-31" });
  date.value = params.get("on") ?? "";
  // Typing a date changes it at every digit, so the keyboard submits it with Enter.
  let isTyping = false;
  date.addEventListener("keydown", () => (isTyping = true));
  date.addEventListener("pointerdown", () => (isTyping = false));
  date.addEventListener("change", () => isTyping || onchange());
  const history = { id: "history", name: "history", type: "checkbox", onchange };
  const modes = select(
    MODES.map((it) => [it, it]),
    mode,
    { id: "mode", name: "mode", onchange },
  );
  const element = form(
    (values) => {
      const chosen = values.mode === "balanced" ? null : values.mode;
      go(place.link("search", { ...values, mode: chosen }));
    },
    { role: "search" },
    h("div", { class: "query" }, box, h("button", { class: "solid" }, "Search")),
    h(
      "div",
      { class: "controls" },
      field("Mode", modes),
      field("Include history", h("input", { ...history, checked: params.has("history") })),
      field("As of", date),
    ),
  );
  return element;
}

/** @param {Place} place @param {{as_of: string | null, include_history: true | null}} when */
function recent(place, when) {
  const start = empty(
    "Nothing is remembered yet",
    ["Tell it something with ", code('brain remember "I take my tea black"'), ", "],
    ["bring your history with ", code("brain import"), ", "],
    ["or connect an agent with ", code("brain setup"), "."],
  );
  const none = place.actor
    ? empty("They see nothing here", "Their grants cover none of this brain's memories.")
    : empty("Nothing held on that day", "Try a later one.");
  const title = when.as_of ? `True on ${day(when.as_of)}` : "Recently recorded";
  return section(title, memoryList(place, when, when.as_of || place.actor ? none : start));
}

/** @param {Place} place @param {import("../wire.js").Operations["recall"]["args"]} request */
function results(place, request) {
  const notices = h("div", { role: "status" });
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  let scale = scaleOf([]);
  /** @param {number} limit */
  async function load(limit) {
    const found = await place.read("recall", { ...request, brain: place.brain, time_zone, limit });
    const isNear = found.hits.length > 0 && found.hits.every(({ relevant }) => !relevant);
    const remarks = isNear ? ["Nothing bears on this. These are only the nearest."] : [];
    fill(
      notices,
      [...remarks, ...found.notices].map((text) => hint(text)),
    );
    scale = scaleOf(found.hits);
    return found.hits;
  }
  const pages = byLimit(
    PAGE,
    load,
    ({ memory }) => memory.id,
    (hit) => hitCard(place, hit, score(hit, scale)),
  );
  const none = empty("No memory matches", "Try other words, or include the history.");
  return section("Best matches", notices, paged(pages, none));
}

/** @param {Place} place @param {Hit} hit @param {HTMLElement} why */
const hitCard = (place, { memory, passage, relevant, outdated, unconfirmed }, why) =>
  h(
    "article",
    { class: `card hit ${memory.status} ${relevant ? "" : "faint"}` },
    h(
      "div",
      {},
      memory.title && h("p", { class: "title", dir: "auto" }, preview(memory, memory.title)),
      memoryLink(place, memory, preview(memory, passage ?? memory.text)),
      byline(memory, [
        outdated && chip("outdated", "warn"),
        unconfirmed && !memory.review && chip("unconfirmed", "warn"),
        !relevant && chip("weak match"),
      ]),
    ),
    why,
  );
