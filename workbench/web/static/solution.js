// A puzzle's solution in Study: its path, the other steps on offer, and a candidate's links.

import { box, button, element, fill, iconButton, paragraphs, reveal, Switch } from "./dom.js";
import { ask, pause, Turns } from "./server.js";
import { preferences, say } from "./setup.js";
import { Walk } from "./walk.js";

/**
 * @typedef {object} Place where in the solution the page is
 * @property {import("./answers.js").Sheet} sheet
 * @property {string} ladder
 * @property {boolean} isWhole whether the path is sought in one go, as the editor's is
 * @property {number[][]} choices
 * @property {number} step
 * @property {number | null} other
 */

const PATIENCE_MILLISECONDS = 1000;
const LAST = 99_999; // past the end of any path, however much of it has been found

export class Solution {
  /** @type {Place | null} */
  place = null;
  /** @type {import("./answers.js").Row[]} */
  #steps = [];
  /** @type {{breakIn: number | null, opening: string[]}} */
  #opening = { breakIn: null, opening: [] };
  #pathKey = "";
  #isWhole = Promise.resolve(true); // settles when the search for the rest of the path ends
  /** @type {Promise<unknown> | undefined} */
  #proving;
  #isBehind = false; // whether the step that is shown is not yet that of the place
  #paths = new Turns();
  #sights = new Turns();
  #lists = new Turns();
  #board;
  #walk;
  #onMove;

  #which = new Switch(say("study.steps"), { path: say("study.path"), others: say("study.others") }, () =>
    this.#showList(),
  );
  #skip = element("input", {
    type: "checkbox",
    checked: Boolean(preferences.get("skip")),
    onchange: () => {
      preferences.set("skip", this.#skip.checked);
      this.#showList();
    },
  });
  #list = element("ol", { className: "steps" });
  #heading = element("h3");
  #fork = box("row");
  #inspection = box("inspection");
  #bar = box(
    "stepper",
    iconButton("previous", say("study.previous"), () => this.#turn(-1)),
    this.#heading,
    iconButton("next", say("study.next"), () => this.#turn(1)),
  );
  index = box(
    "index",
    this.#which.element,
    this.#list,
    element("label", {}, this.#skip, say("study.skip")),
    element("small", {}, say("notation")),
  );
  element = box("solution");

  /** @param {import("./board.js").Board} board @param {(place: Place, isFork: boolean) => void} onMove */
  constructor(board, onMove) {
    this.#board = board;
    this.#walk = new Walk(board);
    this.#onMove = onMove;
    fill(this.element, this.#bar, this.#fork, this.#inspection, this.#walk.element);
    this.close();
  }

  close() {
    for (const turns of [this.#paths, this.#sights, this.#lists]) turns.take();
    [this.place, this.#pathKey] = [null, ""];
    this.element.hidden = this.index.hidden = true;
    for (const part of [this.#heading, this.#fork, this.#inspection, this.#list]) fill(part);
    this.#walk.clear();
  }

  /** Show a place, and say whether the path was worked out. @param {Place} place */
  async show(place) {
    const key = JSON.stringify([place.sheet, place.ladder, place.choices]);
    const isLatest = this.#paths.take();
    if (key !== this.#pathKey) {
      const path = await ask("study.path", { place }, isLatest);
      if (!isLatest()) return true;
      if (!path) return false;
      [this.#steps, this.#opening, this.#pathKey] = [path.steps, path, key];
      this.#isWhole = path.hasMore ? this.#findRest(place, key) : Promise.resolve(true);
    }
    const isPastTheEnd = place.step >= this.#steps.length;
    if (isPastTheEnd && !(await this.#isWhole)) return !isLatest();
    if (!isLatest()) return true;
    this.place = { ...place, step: Math.min(place.step, this.#steps.length) };
    if (place.other !== null) this.#which.set("others");
    this.element.hidden = this.index.hidden = false;
    await Promise.all([this.#showStep(this.place), this.#showList()]);
    return (await this.#isWhole) || !isLatest();
  }

  /** @param {Place} place @param {string} key */
  async #findRest(place, key) {
    const isWanted = () => key === this.#pathKey;
    const path = await ask("study.path", { place, whole: true }, isWanted);
    if (!path || !isWanted()) return false;
    [this.#steps, this.#opening] = [path.steps, path];
    if (this.#which.value === "path") this.#showList();
    return true;
  }

  /** @param {import("./keys.js").Stroke} stroke */
  takeKey({ key }) {
    const [link, step] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], { ArrowUp: -1, ArrowDown: 1 }[key]];
    const end = { Home: 0, End: LAST }[key];
    if (key === "Escape") this.#endInspection();
    else if (end !== undefined) this.#go({ step: end });
    else if (step) this.#turn(step);
    else if (!link) return false;
    else if (this.#isBehind)
      return true; // the links to go through are not known yet
    else if (this.#walk.element.hidden || !this.#walk.move(link)) this.#turn(link);
    return true;
  }

  /** @param {number} cell @param {number} digit */
  async inspect(cell, digit) {
    if (!digit) return this.#endInspection();
    this.#isBehind = false;
    const found = await this.#sights.ask("study.candidate", { place: this.place, cell, digit });
    if (!found) return;
    const text = element("div", { role: "status" });
    const show = (/** @type {string} */ name) => {
      const { board, lines } = name === "follows" ? found.follows : found.links;
      this.#inspection.dataset.sight = name;
      this.#board.show(board);
      fill(text, ...paragraphs(lines));
    };
    const sights = new Switch(found.name, { links: say("study.links"), follows: say("study.follows") }, show);
    sights.set(this.#inspection.dataset.sight ?? "links");
    show(sights.value);
    const close = iconButton("close", say("close"), () => this.#endInspection());
    fill(this.#inspection, box("bar", element("h3", {}, found.name), sights.element, close), text);
    this.#walk.element.hidden = true;
  }

  #endInspection() {
    fill(this.#inspection);
    this.#board.select(null);
    if (this.#board.hasFocus) /** @type {HTMLElement} */ (document.activeElement).blur();
    this.#walk.element.hidden = false;
    this.#walk.redraw();
  }

  /** @param {Partial<Place>} changes */
  #go(changes) {
    if (!this.place) return;
    [this.place, this.#isBehind] = [{ ...this.place, other: null, ...changes }, true];
    this.#onMove(this.place, "choices" in changes);
  }

  /** @param {number} by */
  #turn(by) {
    let step = (this.place?.step ?? 0) + by;
    while (this.#skip.checked && this.#steps[step]?.isSingle) step += by;
    this.#go({ step: Math.max(0, Math.min(step, this.#steps.length)) });
  }

  /** @param {Place} place */
  async #showStep(place) {
    const isLatest = this.#sights.take();
    await this.#proving; // or a held key would start a search for each step that it passes
    if (!isLatest()) return;
    const proving = ask("study.walk", { place }, isLatest);
    this.#proving = Promise.race([proving, pause(PATIENCE_MILLISECONDS)]);
    const proof = await proving;
    if (!isLatest()) return;
    this.#isBehind = false;
    if (!proof) return;
    const { step, other, choices } = place;
    const title =
      step < this.#steps.length ? say("study.step", { number: step + 1, name: proof.name }) : proof.name;
    fill(this.#heading, title, element("small", {}, proof.effects));
    const take = () => {
      this.#which.set("path");
      this.#go({ choices: [...choices.filter(([at]) => at < step), [step, other ?? 0]], step: step + 1 });
    };
    const [last] = choices.at(-1) ?? [];
    const untake = () => this.#go({ choices: choices.slice(0, -1), step: last });
    fill(
      this.#fork,
      other !== null && button(say("study.take"), take, "main"),
      choices.length > 0 && button(say("study.untake", { number: last + 1 }), untake),
    );
    this.#walk.element.hidden = false;
    this.#walk.show(proof, (inner) => ask("study.walk", { place, inner }));
    this.#endInspection();
  }

  async #showList() {
    const { place } = this;
    const isLatest = this.#lists.take();
    if (!place) return;
    const isPath = this.#which.value === "path";
    const rows = isPath ? this.#steps : ((await ask("study.others", { place }, isLatest))?.steps ?? []);
    if (!isLatest()) return;
    const current = isPath ? place.step : place.other;
    const hadFocus = this.#list.contains(document.activeElement);
    const items = rows.map(({ name, effects, isSingle }, index) => {
      const choose = () => {
        this.#go(isPath ? { step: index } : { other: index });
        this.#board.element.scrollIntoView({ block: "nearest" }); // on a phone, the list is far below
      };
      const row = button(name, choose, isSingle ? "single" : "");
      const isBreakIn = isPath && index === this.#opening.breakIn;
      if (isBreakIn)
        row.append(" ", element("em", { title: this.#opening.opening.join("\n") }, say("study.break-in")));
      row.append(element("small", {}, effects));
      row.ariaCurrent = index === current ? "step" : null;
      row.dataset.number = isPath ? String(index + 1) : "";
      return element("li", { hidden: isSingle && this.#skip.checked && index !== current }, row);
    });
    const row = fill(this.#list, ...items).querySelector("button[aria-current]");
    reveal(this.#list, row);
    if (hadFocus && row instanceof HTMLElement) row.focus({ preventScroll: true });
  }
}
