// What Study finds out about a sheet: the verdict on it and, in the editor, all that a setter wants to know.

import { box, button, element, fill, paragraphs, write } from "./dom.js";
import { ask, pause, Turns } from "./server.js";
import { preferences, say } from "./setup.js";

/** @typedef {import("./answers.js").Sheet} Sheet */
/** @typedef {import("./answers.js").Answers} Answers */
/** @typedef {import("./answers.js").Findings["findings"]} Findings */

/**
 * @typedef {object} Host
 * @property {(board: import("./answers.js").Drawing) => void} show
 * @property {(name: string, pointed: import("./answers.js").Pointed) => void} point
 * @property {(from: Sheet, to: Sheet) => void} mend
 * @property {(step?: number) => void} study
 * @property {() => string} ladder
 * @property {() => void} retry
 */

const TYPING_MILLISECONDS = 200; // of quiet, before the longer searches

export class Report {
  #examinations = new Turns();
  #isLatest = () => false;
  #requests = new Turns();
  /** @type {Sheet} */
  #sheet = {};
  #isAside = false; // whether searches run in a process of their own, so that none holds up a change
  #host;

  #heading = element("strong");
  #rating = element("span");
  verdict = element("div", { className: "verdict", role: "status" }, this.#heading, this.#rating);
  #findings = element("div", { className: "reply findings", role: "status" });
  #asked = element("div", { className: "reply findings", role: "status" });
  #outline = element("div", { className: "reply findings", role: "status" });
  #candidates = this.#tick("candidates");
  #path = this.#tick("path");
  #suggest = button(say("editor.suggest"), () => this.onSuggest());
  #options = box("row options", this.#candidates.parentElement, this.#path.parentElement, this.#suggest);
  onSuggest = () => {};
  element = box("report", this.#options, this.#asked, this.#outline, this.#findings);

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#suggest.title = say("editor.suggest-note");
  }

  /** End the searches. What they said stays, faint and dead, until the next sheet's answers come. */
  close() {
    this.#examinations.take();
    this.#findings.inert = this.#outline.inert = this.#suggest.disabled = true;
    this.verdict.classList.add("stale");
    fill(this.#asked);
  }

  /** Begin on a sheet, and give the test of whether it is still the latest. @param {Sheet} sheet */
  begin(sheet) {
    this.close();
    [this.#sheet, this.#isLatest] = [sheet, this.#examinations.take()];
    return this.#isLatest;
  }

  clear() {
    for (const part of [this.#heading, this.#rating, this.#findings, this.#outline]) fill(part);
    this.#options.hidden = true;
  }

  /** @param {string} heading @param {string} text */
  say(heading, text) {
    this.clear();
    this.#showHeading({ heading, tone: "neutral" });
    this.#show(this.#findings, [{ text, mends: [] }]);
  }

  offerRetry() {
    const retry = button(say("study.retry"), this.#host.retry);
    fill(this.#findings, ...paragraphs([say("study.unfinished")]), box("row", retry)).inert = false;
    this.#findings.dataset.tone = "neutral";
  }

  /**
   * Work all out, the quickest first. The verdict's taker says whether the editor is then shown.
   * @param {{isEditing: boolean, isOwn: boolean, hasMarks: boolean, hasClues: boolean}} state a setter's own has no player's work to hide
   * @param {(verdict: Answers["study.verdict"]) => boolean} take
   */
  async examine({ isEditing, isOwn, hasMarks, hasClues }, take) {
    const [isLatest, sheet] = [this.#isLatest, this.#sheet];
    // True candidates would hide a puzzle's own, so there they wait to be asked for.
    this.#candidates.name = hasMarks ? "editor.candidates-over-marks" : "editor.candidates";
    this.#candidates.checked = preferences.get(this.#candidates.name) ?? !hasMarks;
    const showsCandidates = isOwn && this.#candidates.checked;
    /** @type {HTMLElement} */ (this.#candidates.parentElement).hidden = !isOwn;
    this.#isAside = isEditing;
    let count = isEditing ? await this.#count(showsCandidates) : null;
    if (count) await pause(TYPING_MILLISECONDS);
    if (!isLatest()) return;
    const verdict = (count || !isEditing) && (await this.#ask("study.verdict"));
    if (!isLatest()) return;
    if (!verdict) return this.offerRetry();
    if (!(count && verdict.hasSeveral)) this.#showHeading(verdict);
    const begin = button(say("study.begin"), () => this.#host.study(), "main");
    this.#show(this.#findings, verdict.findings);
    if (isEditing && verdict.isPlayable && verdict.hasSolution) this.#findings.prepend(box("row", begin));
    if (verdict.board) this.#host.show(verdict.board);
    const isShown = take(verdict);
    this.#options.hidden = !isShown;
    this.#suggest.disabled = !verdict.hasSeveral;
    this.#isAside = isShown;
    if (verdict.hasSeveral && !count) count = await this.#count(false);
    if (!isLatest()) return;
    const hasPath = verdict.hasSolution || verdict.hasSeveral;
    if (isShown && this.#path.checked && hasPath) this.#showOutline(verdict.hasSolution);
    else this.#hideOutline();
    // Nobody looks for a typo in a puzzle that is half set.
    const isHalfSet = verdict.hasSeveral && isEditing && (hasClues || !count?.isExact);
    const advice = isShown && verdict.hasAdvice && !isHalfSet && (await this.#ask("search.advice"));
    if (advice) this.#show(this.#findings, advice.findings, { adds: true });
    if (advice && !(isEditing && showsCandidates && verdict.hasSeveral)) this.#host.show(advice.board);
    if (!verdict.hasSolution || sheet.doubtful || !isLatest()) return;
    const spare = isShown && isOwn && !sheet.unread && (await this.#ask("search.spare"));
    if (spare) this.#show(this.#findings, spare.findings, { adds: true });
    if (spare) this.#host.point("spare", spare);
    const rating = isLatest() && (await this.#ask("study.rating"));
    if (rating) this.#rating.textContent = rating.text;
  }

  /** Ask for clues to add, or for what each number of one leaves. @param {"search.suggestions" | "search.values"} question */
  async request(question, body = {}) {
    const [isLatest, isAsked] = [this.#isLatest, this.#requests.take()];
    const isWanted = () => isLatest() && isAsked();
    fill(this.#asked, element("p", { className: "faint" }, say("thinking")));
    const found = await ask(question, { sheet: this.#sheet, ...body }, isWanted, { isAside: true });
    if (!isWanted()) return;
    this.#show(this.#asked, found?.findings ?? []);
    this.#asked.scrollIntoView({ block: "nearest" });
  }

  /** A count that takes long first says how far it has got. Nothing waits for more than the verdict needs. @param {boolean} showsCandidates */
  async #count(showsCandidates) {
    const counted = async (body = {}) => {
      const count = await this.#ask("search.count", body);
      if (count) this.#showHeading(count);
      return count;
    };
    const glance = await counted({ is_glance: true });
    const whole = glance && !glance.isExact ? counted() : glance;
    const count = glance && glance.count > 1 ? glance : await whole;
    if (count?.count && showsCandidates)
      this.#ask("search.candidates").then((found) => found && this.#host.show(found.board));
    return count;
  }

  #hideOutline() {
    fill(this.#outline);
    this.#host.point("used", {});
  }

  /** @param {boolean} isFinished */
  async #showOutline(isFinished) {
    const isLatest = this.#isLatest;
    const place = { sheet: this.#sheet, ladder: this.#host.ladder(), isWhole: true };
    const search = /** @type {typeof ask} */ (name, body) => ask(name, body, isLatest, { isAside: true });
    const path = await search("study.path", { place });
    if (!isLatest()) return;
    if (!path) return this.#hideOutline();
    const bypass = button(say("editor.bypass"), async () => {
      bypass.disabled = true;
      const found = await search("study.bypasses", { place });
      if (found && isLatest()) this.#outline.append(...paragraphs([found.text]));
      bypass.disabled = Boolean(found);
    });
    const walk = button(say("editor.walk"), () => this.#host.study(path.breakIn ?? 0));
    const offers = box("row", path.steps.length > 0 && walk, isFinished && path.breakIn !== null && bypass);
    fill(this.#outline, ...paragraphs([...path.opening, path.outcome]), offers).inert = false;
    this.#host.point("used", { clues: path.uses });
  }

  /**
   * The answer about the sheet, unless another has taken its place.
   * @template {keyof Answers} Question
   * @param {Question} question
   */
  async #ask(question, body = {}) {
    const [isLatest, isAside] = [this.#isLatest, this.#isAside];
    const answer = await ask(question, { sheet: this.#sheet, ...body }, isLatest, { isAside });
    return isLatest() ? answer : null;
  }

  /** @param {{heading: string, tone: string}} verdict */
  #showHeading({ heading, tone }) {
    write(this.#heading, heading);
    this.verdict.dataset.tone = this.#findings.dataset.tone = tone;
    this.verdict.classList.remove("stale");
    fill(this.#rating);
  }

  /** A mend's place shows on the board while the pointer or the focus is on it. @param {HTMLElement} part @param {Findings} findings */
  #show(part, findings, { adds = false } = {}) {
    const from = this.#sheet;
    if (!adds) fill(part).inert = false;
    for (const { text, mends } of findings) {
      const buttons = mends.map(({ label, sheet, figure }) => {
        const made = button(label, () => this.#host.mend(from, sheet));
        made.onpointerenter = made.onfocus = () => this.#host.point("aimed", { figure });
        made.onpointerleave = made.onblur = () => this.#host.point("aimed", {});
        return made;
      });
      part.append(...paragraphs([text]), box("row", ...buttons));
    }
  }

  /** @param {string} name */
  #tick(name) {
    const tick = element("input", { type: "checkbox", name: `editor.${name}` });
    tick.checked = Boolean(preferences.get(tick.name));
    tick.onchange = () => {
      preferences.set(tick.name, tick.checked);
      tick.blur(); // Space is the board's again
      this.#host.retry();
    };
    element("label", {}, tick, say(`editor.${name}`));
    return tick;
  }
}
