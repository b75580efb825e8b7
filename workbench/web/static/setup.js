// What the page starts with: its words, the server's lists, and the choices that this browser remembers.

/** A browser may refuse to store anything, and the page then forgets. */
class Memory {
  #kind;

  /** @param {"localStorage" | "sessionStorage"} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(window[this.#kind].getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[this.#kind].removeItem(key);
      window[this.#kind].setItem(key, JSON.stringify(value));
    } catch {}
  }
}

export const preferences = new Memory("localStorage");
export const thisTab = new Memory("sessionStorage");

const response = await fetch(new URL(`setup?lang=${preferences.get("lang") ?? ""}`, import.meta.url));

/** @type {import("./answers.js").Setup} */
export const setup = await response.json();

/**
 * A message of the catalogue, under `web` unless its key is found as it stands.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  const message = setup.messages[`web.${key}`] ?? setup.messages[key];
  if (message === undefined) throw new Error(`no message ${key}`);
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
