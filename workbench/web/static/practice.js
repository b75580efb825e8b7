// The Practice view: find one technique, mark what it does, and be judged.

import { isSameSheet, readPairs, sheetIn, visit, writeAddress, writePairs } from "./address.js";
import { Board } from "./board.js";
import { box, button, element, fill, paragraphs, Switch } from "./dom.js";
import { tell } from "./notices.js";
import { Pad } from "./pad.js";
import { ask, Turns } from "./server.js";
import { preferences, say } from "./setup.js";
import { Walk } from "./walk.js";

export class Practice {
  #technique = "";
  /** @type {import("./answers.js").Sheet} */
  #sheet = {};
  /** @type {import("./answers.js").Answers["practice.task"] | null} */
  #task = null;
  /** @type {Map<string, string>} what is to be done to a candidate, by its cell and digit */
  #picks = new Map();
  #isOver = false;
  #isJudged = false; // whether the reply is a verdict
  #exercises = new Turns();
  #drawings = new Turns();

  #board = new Board();
  #walk = new Walk(this.#board);
  #pad = new Pad((digit) => this.#pickAtCursor(digit));
  #menu = element("select", {
    ariaLabel: say("practice.technique"),
    onchange: () => this.#next(this.#menu.value),
  });
  #tools = new Switch(
    say("practice.tools"),
    { remove: say("practice.remove"), place: say("practice.place") },
    () => {},
  );
  #reply = element("div", { className: "reply", role: "status", tabIndex: 0 });
  #lesson = box("lesson");
  #controls = box(
    "controls",
    this.#pad.element,
    box(
      "row",
      this.#tools.element,
      button(say("practice.check"), () => this.#check(), "main"),
      button(say("practice.nudge"), () => this.#tell(this.#task?.nudge ?? "")),
      button(say("practice.reveal"), () => this.#reveal()),
    ),
  );
  #onward = box(
    "row",
    button(say("practice.next"), () => this.#next(), "main"),
    button(say("play.more.study"), () => this.#study()),
  );
  element = box(
    "view practice",
    box(
      "bar",
      this.#menu,
      button(say("practice.another"), () => this.#next()),
    ),
    box("stage", this.#board.element),
    box(
      "panel",
      box("console", this.#controls, box("talk", this.#reply, this.#onward)),
      this.#walk.element,
      this.#lesson,
    ),
  );

  constructor() {
    this.#board.onPick = (cell, digit, isAimed) => isAimed && this.#pick(cell, digit);
    this.#board.onSelect = () => this.#showPad();
    this.#controls.hidden = this.#onward.hidden = true;
  }

  /** @param {import("./address.js").Fields} fields */
  async enter(fields) {
    if (!this.#menu.length) {
      const { families = [] } = (await ask("practice.techniques")) ?? {};
      const groups = families.map(({ name, techniques }) => {
        const options = techniques.map((each) => element("option", { value: each.id }, each.name));
        return element("optgroup", { label: name }, ...options);
      });
      fill(this.#menu, ...groups);
    }
    const sheet = sheetIn(fields);
    const wanted = fields.technique ?? preferences.get("technique"); // perhaps of a plug-in that is gone
    const isOffered = [...this.#menu.options].some(({ value }) => value === wanted);
    if (!sheet.puzzle || !isOffered) return this.#next(isOffered ? wanted : "pointing");
    if (wanted === this.#technique && isSameSheet(sheet, this.#sheet)) return;
    this.#begin(wanted, sheet, fields);
  }

  leave() {
    this.#exercises.take();
  }

  /** @param {import("./keys.js").Stroke} stroke */
  takeKey(stroke) {
    if (stroke.isControlled) return false;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[stroke.key];
    if ((by && this.#walk.move(by)) || this.#board.takeArrow(stroke)) return true;
    const digit = this.#board.digitOf(stroke);
    const switchTool = () => this.#tools.set(this.#tools.value === "place" ? "remove" : "place");
    const action = digit
      ? () => this.#pickAtCursor(digit)
      : {
          Enter: () => (this.#isOver ? this.#next() : this.#check()),
          " ": switchTool,
          x: switchTool,
          h: () => this.#tell(this.#task?.nudge ?? ""),
          a: () => this.#reveal(),
          n: () => this.#next(),
        }[stroke.key];
    action?.();
    return Boolean(action);
  }

  async #next(technique = this.#menu.value) {
    this.#menu.value = technique;
    const isLatest = this.#exercises.take();
    const found = await ask("practice.exercise", { technique }, isLatest);
    if (!isLatest()) return;
    if (found) this.#begin(technique, found.sheet);
    else this.#menu.value = this.#technique || this.#menu.options[0]?.value;
  }

  /**
   * @param {string} technique
   * @param {import("./answers.js").Sheet} sheet
   * @param {import("./address.js").Fields} progress as the address has it
   */
  async #begin(technique, sheet, progress = {}) {
    const task = await this.#exercises.ask("practice.task", { technique, sheet });
    if (!task) return;
    const isNewPage = this.#task !== null && !progress.puzzle;
    preferences.set("technique", technique);
    this.#technique = this.#menu.value = technique;
    [this.#sheet, this.#task] = [sheetIn(sheet), task];
    this.#picks.clear();
    for (const tool of ["place", "remove"]) {
      for (const pick of readPairs(progress[tool])) this.#picks.set(pick.join(" "), tool);
    }
    this.#drawings.take();
    this.#walk.clear();
    this.#setOver(false);
    this.#writeAddress({ isNewPage });
    this.#tools.set(task.places ? "place" : "remove");
    this.#board.show(task.board);
    this.#board.select(null);
    this.#prompt();
    fill(this.#lesson, element("h2", {}, task.name), ...paragraphs([task.lesson, ...task.rules]));
    if (progress.over) this.#reveal();
    else if (this.#picks.size) this.#drawPicks();
  }

  #writeAddress({ isNewPage = false } = {}) {
    const { placed, removed } = this.#answer();
    const progress = {
      place: writePairs(placed),
      remove: writePairs(removed),
      over: this.#isOver ? "1" : "",
    };
    writeAddress("practice", { technique: this.#technique, ...this.#sheet, ...progress }, { isNewPage });
  }

  #prompt() {
    const { places, name = "" } = this.#task ?? {};
    const how = say(matchMedia("(hover: none)").matches ? "practice.how.touch" : "practice.how.mouse");
    this.#tell(say(places ? "practice.find-placement" : "practice.find-removal", { name, how }));
  }

  /** The pad underlines the selected cell's candidates, and holds down those that are marked. */
  #showPad() {
    const cell = this.#board.selected.size ? this.#board.cursor : -1;
    const pressed = this.#task?.board.candidates[cell]?.filter((digit) =>
      this.#picks.has(`${cell} ${digit}`),
    );
    if (this.#task) this.#pad.show(this.#task.board, { cell, pressed });
  }

  /** @param {number} digit */
  #pickAtCursor(digit) {
    if (this.#board.selected.size) this.#pick(this.#board.cursor, digit);
    else tell(say("select-first"));
  }

  /** @param {number} cell @param {number} digit */
  #pick(cell, digit) {
    if (this.#isOver || !this.#task?.board.candidates[cell].includes(digit)) return;
    const key = `${cell} ${digit}`;
    if (this.#picks.get(key) === this.#tools.value) this.#picks.delete(key);
    else this.#picks.set(key, this.#tools.value);
    this.#writeAddress();
    if (this.#isJudged) this.#prompt(); // the verdict was on other marks
    this.#drawPicks();
  }

  async #drawPicks() {
    const answer = await this.#drawings.ask("practice.board", this.#answer());
    if (answer) this.#board.show(answer.board);
  }

  #answer() {
    const picked = (/** @type {string} */ tool) =>
      [...this.#picks].filter(([, its]) => its === tool).map(([key]) => key.split(" ").map(Number));
    return { sheet: this.#sheet, placed: picked("place"), removed: picked("remove") };
  }

  async #check() {
    if (!this.#picks.size) return tell(say("practice.mark-first"));
    const question = { technique: this.#technique, ...this.#answer() };
    const verdict = await this.#drawings.ask("practice.verdict", question);
    if (!verdict) return;
    if (verdict.tone === "good") return this.#reveal(verdict.text);
    this.#board.show(verdict.board);
    this.#tell(verdict.text, verdict.tone);
    this.#isJudged = true;
  }

  async #reveal(praise = "") {
    const question = { technique: this.#technique, ...this.#answer() };
    const proof = await this.#drawings.ask("practice.walk", question);
    if (!proof) return;
    this.#setOver(true);
    this.#writeAddress();
    this.#board.select(null);
    this.#tell(praise, "good");
    this.#walk.show(proof, (inner) => ask("practice.walk", { ...question, inner }));
  }

  async #study() {
    const sheet = this.#sheet;
    const found = await ask("practice.ladder", { technique: this.#technique, sheet });
    if (found) visit("study", { ...sheet, ladder: found.ladder });
  }

  /** @param {boolean} isOver */
  #setOver(isOver) {
    this.#isOver = this.#controls.hidden = isOver;
    this.#onward.hidden = !isOver;
  }

  /** @param {string} text */
  #tell(text, tone = "neutral") {
    fill(this.#reply, ...paragraphs([text])).dataset.tone = tone;
    this.#isJudged = false;
  }
}
