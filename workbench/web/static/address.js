// The part of the address after #, which names the view and all that it shows: #study?puzzle=…&step=3

import { setup, thisTab } from "./setup.js";

/** @typedef {Record<string, string>} Fields */

/** @type {Record<string, Fields>} where each view was left, which outlasts a reload */
const latest = thisTab.get("views") ?? {};

export function readAddress(hash = location.hash) {
  const [, view, query] = hash.match(/^#?([^?]*)\??(.*)$/s) ?? [];
  return { view, fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** Where a view was left, unless other fields are given. @param {string} view @param {Fields} fields */
export function addressOf(view, fields = latest[view] ?? {}) {
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return query ? `#${view}?${query}` : `#${view}`;
}

/**
 * Note what a view now shows. The browser's Back returns from a new page.
 * @param {string} view
 * @param {Fields} fields
 */
export function writeAddress(view, fields, { isNewPage = false } = {}) {
  latest[view] = fields;
  thisTab.set("views", latest);
  if (readAddress().view !== view || location.hash === addressOf(view)) return;
  try {
    history[isNewPage ? "pushState" : "replaceState"](null, "", addressOf(view));
  } catch {
    // Some browsers limit how fast the history may change.
  }
}

/** @param {string} view @param {Fields} [fields] */
export function visit(view, fields) {
  if (location.hash !== addressOf(view, fields)) history.pushState(null, "", addressOf(view, fields));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {Fields} fields */
export const sheetIn = (fields) =>
  Object.fromEntries(setup.sheetFields.filter((key) => fields[key]).map((key) => [key, fields[key]]));

/** Tell whether two sets of fields have the same sheet. @param {Fields} one @param {Fields} other */
export const isSameSheet = (one, other) => JSON.stringify(sheetIn(one)) === JSON.stringify(sheetIn(other));

/** Pairs of numbers stand in a field as `3.1-7.2`. @param {number[][]} pairs */
export const writePairs = (pairs) => pairs.map((pair) => pair.join(".")).join("-");

export const readPairs = (text = "") =>
  text ? text.split("-").map((pair) => pair.split(".").map(Number)) : [];
