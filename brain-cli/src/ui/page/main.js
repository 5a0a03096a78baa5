// Starts the page, and draws the view that the address names.

import { call, keepToken, openSession, record } from "./api.js";
import { empty, fill, h } from "./dom.js";
import { drawFrame, main, showPending } from "./frame.js";
import { problem } from "./parts/loading.js";
import { address, Place, readAddress } from "./place.js";
import { access } from "./views/access.js";
import { graph } from "./views/graph.js";
import { layers } from "./views/layers.js";
import { loops } from "./views/loops.js";
import { memory } from "./views/memory.js";
import { review } from "./views/review.js";
import { search } from "./views/search.js";
import { capital } from "./words.js";

const VIEWS = new Map(Object.entries({ search, layers, memory, review, loops, graph, access }));
const KEPT_VIEWS = 12;

/**
 * Views as they were left, by history entry, so that Back returns to the same page of a list.
 * @type {Map<number, {element: HTMLElement, scroll: number, focus: Element | null}>}
 */
const kept = new Map();
/** @type {{entry: number, place?: Place}} */
let shown = { entry: 0 };
let latest = 0;

/** Takes the token out of the address, where it would be copied along with a link. */
function takeToken() {
  const { view, params } = readAddress();
  const token = params.get("token");
  if (!token) return;
  keepToken(token);
  history.replaceState(null, "", address(view, { ...Object.fromEntries(params), token: null }));
}

function currentEntry() {
  if (!history.state) history.replaceState(Math.random(), "");
  return Number(history.state);
}

/** @param {Place} place */
function drawView(place) {
  const lost = () => empty("There is no such page", h("a", { href: "#/" }, "Go to search"));
  return h("div", { class: `view ${place.view}` }, (VIEWS.get(place.view) ?? lost)(place));
}

/** @param {Place} place */
function show(place) {
  const left = kept.get(shown.entry);
  if (left) Object.assign(left, { scroll: scrollY, focus: document.activeElement });
  const focusedId = place.view === shown.place?.view && document.activeElement?.id;

  shown = { entry: currentEntry(), place };
  const view = kept.get(shown.entry) ?? { element: drawView(place), scroll: 0, focus: null };
  kept.set(shown.entry, view);
  for (const entry of [...kept.keys()].slice(0, -KEPT_VIEWS)) kept.delete(entry);

  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = `${capital(place.view)} · Brain`;
  drawFrame(place);
  fill(main, view.element);
  main.ariaBusy = "false";
  const focus = [
    view.focus,
    focusedId && document.getElementById(focusedId),
    main.querySelector("[data-first]"),
    main,
  ].find((element) => element instanceof HTMLElement && element.isConnected);
  if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
  scrollTo(0, view.scroll);
}

async function navigate() {
  const turn = ++latest;
  takeToken();
  main.ariaBusy = "true";
  try {
    const [session, { brains }] = await Promise.all([openSession(), call("brains", {})]);
    if (turn === latest) show(new Place(session, brains));
  } catch (error) {
    kept.clear();
    fill(document.body, h("main", { class: "alone" }, problem(error, navigate)));
  }
}

history.scrollRestoration = "manual";
addEventListener("hashchange", navigate);
addEventListener("redraw", () => {
  kept.clear();
  navigate();
});
record.addEventListener("change", () => {
  kept.clear();
  if (shown.place) showPending(shown.place);
});
navigate();
