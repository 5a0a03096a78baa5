// Content that arrives later: a placeholder, then the content, a page at a time, or what went wrong.

/** @import { Child } from "../dom.js" */
import { isKind } from "../api.js";
import { add, button, code, empty, fill, h } from "../dom.js";
import { capital } from "../words.js";

/** @param {unknown} error */
export const explain = (error) => capital(error instanceof Error ? error.message : String(error));

/** @param {unknown} error @param {() => unknown} retry */
export function problem(error, retry) {
  const command = code("brain ui");
  if (isKind(error, "no_token")) {
    return empty("This page needs its link", "Open the one that ", command, " printed at launch.");
  }
  if (isKind(error, "stopped")) {
    return empty("The inspector has stopped", "Run ", command, " again, and open its new link.");
  }
  if (isKind(error, "denied")) return empty("Nothing here is shared with them", explain(error));
  return h(
    "div",
    { class: "empty problem", role: "alert" },
    h("strong", {}, "That did not work"),
    h("p", {}, explain(error)),
    button("Try again", retry),
  );
}

/** A place that fills when `load` is done. No part of a view waits for another. @param {() => Promise<Child>} load */
export function later(load) {
  const place = h("div", { class: "later" });
  const attempt = async () => {
    place.ariaBusy = "true";
    fill(place, h("p", { class: "waiting" }, "Loading…"));
    fill(place, await load().catch((error) => problem(error, attempt)));
    place.ariaBusy = "false";
  };
  attempt();
  return place;
}

/** @typedef {{items: HTMLElement[], next: string | null}} Page */

/**
 * A list that grows on request.
 * @param {(cursor: string | null) => Promise<Page>} load
 * @param {Child} whenEmpty
 */
export function paged(load, whenEmpty) {
  /** @param {string | null} cursor @returns {HTMLElement} */
  const from = (cursor) =>
    later(async () => {
      const { items, next } = await load(cursor);
      if (!cursor && !next && items.length === 0) return whenEmpty;
      const more = button(
        "Show more",
        () => {
          const rest = from(next);
          more.replaceWith(rest);
          rest.tabIndex = -1;
          rest.focus({ preventScroll: true });
        },
        { class: "more" },
      );
      return [...items, next && more];
    });
  return from(null);
}

/**
 * Pages what is already here, since drawing is what takes the time.
 * @template Item
 * @param {Item[]} items @param {number} size @param {(item: Item) => HTMLElement} draw
 * @param {HTMLElement} list Where the items go.
 * @returns A button for the rest, which hides itself at the end.
 */
export function bySlices(items, size, draw, list) {
  let drawn = 0;
  const grow = () => {
    add(list, items.slice(drawn, drawn + size).map(draw));
    drawn += size;
    more.hidden = drawn >= items.length;
  };
  const more = button("Show more", grow, { class: "more" });
  grow();
  return more;
}

/**
 * Pages an operation that takes a limit and no cursor, by asking for more each time.
 * @template Item
 * @param {number} size
 * @param {(limit: number) => Promise<Item[]>} load
 * @param {(item: Item) => string} identify
 * @param {(item: Item) => HTMLElement} draw
 * @returns {(cursor: string | null) => Promise<Page>}
 */
export function byLimit(size, load, identify, draw) {
  const most = 1000;
  const seen = new Set();
  return async (cursor) => {
    const limit = Math.min(Number(cursor) + size, most);
    const found = await load(limit);
    const fresh = found.filter((item) => !seen.has(identify(item)));
    for (const item of fresh) seen.add(identify(item));
    const hasMore = found.length === limit && limit < most;
    return { items: fresh.map(draw), next: hasMore ? String(limit) : null };
  };
}
