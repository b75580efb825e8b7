// The part of the address after #, which names the view and all that it shows: #study?puzzle=…&step=3

/** @typedef {Record<string, string>} Fields */

/** @type {Map<string, Fields>} */
const latest = new Map();

export function readAddress() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s) ?? [];
  return { view, fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** Where a view was left, unless other fields are given. @param {string} view @param {Fields} fields */
export function addressOf(view, fields = latest.get(view) ?? {}) {
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return query ? `#${view}?${query}` : `#${view}`;
}

/**
 * Note what a view now shows. The browser's Back returns from a new page.
 * @param {string} view
 * @param {Fields} fields
 */
export function writeAddress(view, fields, { isNewPage = false } = {}) {
  latest.set(view, fields);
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

const OF_A_SHEET = ["puzzle", "moves", "title", "author", "prose", "unread", "doubtful", "settled", "id"];

/** @param {Fields} fields */
export const sheetIn = (fields) =>
  Object.fromEntries(OF_A_SHEET.filter((key) => fields[key]).map((key) => [key, fields[key]]));
