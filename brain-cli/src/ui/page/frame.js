// What surrounds every view: the navigation, the choice of brain, banners and passing messages.

/** @import { Place } from "./place.js" */
import { button, code, field, fill, h, named, select, svg } from "./dom.js";
import { address, go } from "./place.js";
import { capital } from "./words.js";

/** Each view in the navigation, with its icon's path. */
const ICONS = {
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20",
  layers: "M9 6h6M6.5 12h11M4 18h16",
  review: "M4 13l2.5-8h11l2.5 8v6H4zM4 13h5l1 2.5h4l1-2.5h5",
  loops: "M20 12a8 8 0 1 1-5-7.4M8.5 11.5l3 3L20 6",
  graph: "M3 10h4v4H3zM17 4h4v4h-4zM17 16h4v4h-4zM7 12c6 0 4-6 10-6M7 12c6 0 4 6 10 6",
  access: "M12 3.5 5 6v6c0 4 3 7 7 8.5 4-1.5 7-4.5 7-8.5V6zM12 10v4",
};
const MESSAGE_MS = 6000;

export const main = h("main", { tabindex: -1 });
const side = h("header", { class: "side" });
const banners = h("aside", { class: "banners", "aria-label": "Mode" });
const messages = h("div", { class: "messages", role: "status" });
const pending = h("span", { class: "badge" });

/** @param {Place} place */
export function drawFrame(place) {
  if (!main.isConnected) {
    const skip = button("Skip to the content", () => main.focus(), { class: "skip" });
    fill(document.body, skip, side, h("div", { class: "sheet" }, banners, main), messages);
  }
  const logo = h("img", { src: "/icon.svg", alt: "" });
  fill(
    side,
    h("a", { class: "brand", href: place.link("search") }, logo, "Brain"),
    brainChoice(place),
    h("nav", { "aria-label": "Views" }, tabs(place)),
    h("p", { class: "file", title: place.session.file }, place.session.file.split(/[\\/]/).at(-1)),
  );
  fill(banners, place.session.read_only && readOnly(), place.actor && viewingAs(place));
  showPending(place);
}

/** @param {Place} place */
const tabs = (place) =>
  Object.entries(ICONS).map(([view, d]) =>
    h(
      "a",
      { href: place.link(view), "aria-current": view === place.view && "page" },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d })),
      capital(view),
      view === "review" && pending,
    ),
  );

/** @param {Place} place */
function brainChoice(place) {
  const names = new Set([...place.brains.map(({ name }) => name), place.brain]);
  const view = place.view in ICONS ? place.view : "search";
  const choice = select(
    [...names].map((name) => [name, name]),
    place.brain,
    { id: "brain", onchange: () => go(address(view, { brain: choice.value, as: place.actor })) },
  );
  return names.size > 1 && field("Brain", choice);
}

const readOnly = () =>
  h(
    "p",
    { class: "banner" },
    h("strong", {}, "Read-only."),
    h("span", {}, "To make changes or see secrets, run ", code("brain ui"), " in a terminal."),
  );

/** @param {Place} place */
const viewingAs = (place) =>
  h(
    "p",
    { class: "banner actor" },
    h("strong", {}, "Viewing as ", named(place.actor ?? "")),
    h("span", {}, "You see only what they can, and change nothing."),
    h("a", { href: place.with({ as: null }) }, "Back to your view"),
  );

let latestCount = 0;

/** Counts the reviews beside their tab. The queue's own view explains a failure. @param {Place} place */
export async function showPending(place) {
  const turn = ++latestCount;
  const queue = await place.read("reviews", { brain: place.brain, limit: 1 }).catch(() => null);
  if (turn === latestCount) fill(pending, queue?.pending ? queue.pending.toLocaleString() : null);
}

/** Says what has just happened, to screen readers too. @param {string | null} text */
export function announce(text) {
  const message = h("p", {}, text);
  fill(messages, text && message);
  setTimeout(() => message.remove(), MESSAGE_MS);
}
