// Asking the server. A slow answer is asked for again and again. A search that nobody asks for is ended.

import { showLoss, showWaiting, tell } from "./notices.js";
import { setup, thisTab } from "./setup.js";

/** @typedef {import("./answers.js").Answers} Answers */

const QUIET_MILLISECONDS = 400; // a shorter wait goes unmentioned
const QUIET_ASIDE_MILLISECONDS = 3000; // and one that holds nothing up

// The name is stored only across a reload, or a copy of this tab would share its process.
const tab = thisTab.get("tab") ?? Math.random().toString(36).slice(2);
thisTab.set("tab", null);
addEventListener("pagehide", () => thisTab.set("tab", tab));

/** @type {Set<{since: number, isCompiling: boolean, isStopped: boolean, isAside: boolean}>} */
const waits = new Set();

/**
 * The answer, or null if there is none; the user has then been told why, or knows.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} body
 * @param {() => boolean} isWanted whether a slow answer is still worth waiting for
 * @param {{isAside?: boolean}} options a search aside has a process of its own, and ends once it is not wanted
 * @returns {Promise<Answers[Question] | null>}
 */
export async function ask(question, body = {}, isWanted = () => true, { isAside = false } = {}) {
  const wait = { since: performance.now(), isCompiling: false, isStopped: false, isAside };
  const timer = setTimeout(showWaits, QUIET_MILLISECONDS + 10);
  waits.add(wait);
  showWaits();
  let answer = await post(question, body, isAside);
  while (answer?.job) {
    wait.isCompiling = answer.compiling;
    showWaits();
    const { job } = answer;
    if (wait.isStopped || (isAside && !isWanted())) await post("stop", { job }, isAside);
    answer = isWanted() && !wait.isStopped ? await post("wait", { job }, isAside) : null;
  }
  waits.delete(wait);
  clearTimeout(timer);
  showWaits();
  if (!answer?.error) return answer;
  if (isWanted()) tell(answer.error, { isError: true });
  return null;
}

/** Ask once, with no sign of waiting and no word of an error. @param {string} question @param {object} body */
export async function post(question, body, isAside = false) {
  const query = `tab=${isAside ? `${tab}-aside` : tab}&lang=${setup.lang}`;
  try {
    const response = await fetch(new URL(`ask/${question}?${query}`, import.meta.url), {
      method: "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
      keepalive: question === "play.clock", // it is also sent as the page closes
    });
    const isRestarted = response.status === 403;
    showLoss(isRestarted);
    return isRestarted ? null : response.ok ? await response.json() : { error: await response.text() };
  } catch {
    showLoss(true);
    return null;
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function showWaits() {
  const long = [...waits].filter(
    ({ since, isAside, isCompiling }) =>
      performance.now() - since > (isAside && !isCompiling ? QUIET_ASIDE_MILLISECONDS : QUIET_MILLISECONDS),
  );
  const kind = long.some((wait) => wait.isCompiling) ? "compiling" : "thinking";
  showWaiting(long.length ? kind : null, () => {
    for (const wait of waits) wait.isStopped = true;
  });
  document.querySelector("main")?.setAttribute("aria-busy", String(waits.size > 0));
}

/** Gives each of a series of requests a test of whether it is still the latest. */
export class Turns {
  #latest = 0;

  take() {
    const turn = ++this.#latest;
    return () => turn === this.#latest;
  }

  /**
   * Ask as the latest of the series. The answer is null if another has taken its place meanwhile.
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {object} body
   */
  async ask(question, body) {
    const isLatest = this.take();
    const answer = await ask(question, body, isLatest);
    return isLatest() ? answer : null;
  }
}
