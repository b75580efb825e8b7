// The Practice view: find one technique, mark what it does, and be judged.

import { sheetIn, visit, writeAddress } from "./address.js";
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
  #reply = element("div", { className: "reply", role: "status" });
  #lesson = box("lesson");
  #controls = box(
    "controls",
    this.#pad.element,
    this.#tools.element,
    box(
      "row",
      button(say("practice.check"), () => this.#check(), "main"),
      button(say("practice.nudge"), () => this.#tell(this.#task?.nudge ?? "")),
      button(say("practice.reveal"), () => this.#reveal()),
    ),
  );
  #onward = box(
    "row",
    button(say("practice.next"), () => this.#next(), "main"),
    button(say("play.more.study"), () => visit("study", this.#sheet)),
  );
  element = box(
    "view practice",
    box(
      "bar",
      this.#menu,
      button(say("practice.another"), () => this.#next()),
    ),
    box("stage", this.#board.element),
    box("panel", this.#controls, this.#reply, this.#onward, this.#walk.element, this.#lesson),
  );

  constructor() {
    this.#board.onPick = (cell, digit) => this.#pick(cell, digit);
    this.#controls.hidden = this.#onward.hidden = true;
  }

  /** @param {import("./address.js").Fields} fields */
  async enter(fields) {
    if (!this.#menu.length) {
      const { families = [] } = (await ask("practice.techniques")) ?? {};
      const groups = families.map(({ name, techniques }) =>
        element(
          "optgroup",
          { label: name },
          ...techniques.map((t) => element("option", { value: t.id }, t.name)),
        ),
      );
      fill(this.#menu, ...groups);
    }
    const sheet = sheetIn(fields);
    const wanted = fields.technique ?? preferences.get("technique"); // perhaps of a plug-in that is gone
    const isOffered = [...this.#menu.options].some(({ value }) => value === wanted);
    if (!sheet.puzzle || !isOffered) return this.#next(isOffered ? wanted : "pointing");
    if (JSON.stringify([wanted, sheet]) === JSON.stringify([this.#technique, this.#sheet])) return;
    this.#begin(wanted, sheet);
  }

  leave() {
    this.#exercises.take();
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    if (event.ctrlKey || event.metaKey) return false;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if ((by && this.#walk.move(by)) || this.#board.takeArrow(event)) return true;
    const digit = this.#board.digitOf(event);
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
        }[event.key];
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

  /** @param {string} technique @param {import("./answers.js").Sheet} sheet */
  async #begin(technique, sheet) {
    const isLatest = this.#exercises.take();
    const task = await ask("practice.task", { technique, sheet }, isLatest);
    if (!task || !isLatest()) return;
    writeAddress("practice", { technique, ...sheet }, { isNewPage: this.#task !== null });
    preferences.set("technique", technique);
    [this.#technique, this.#sheet, this.#task, this.#menu.value] = [
      technique,
      sheetIn(sheet),
      task,
      technique,
    ];
    this.#picks.clear();
    this.#drawings.take();
    this.#walk.clear();
    this.#setOver(false);
    this.#tools.set(task.places ? "place" : "remove");
    this.#board.show(task.board);
    this.#board.select(null);
    this.#pad.show(task.board);
    this.#tell(say(task.places ? "practice.find-placement" : "practice.find-removal", { name: task.name }));
    fill(this.#lesson, element("h2", {}, task.name), ...paragraphs([task.lesson, ...task.rules]));
  }

  /** @param {number} digit */
  #pickAtCursor(digit) {
    if (this.#board.selected.size) this.#pick(this.#board.cursor, digit);
    else tell(say("select-first"));
  }

  /** @param {number} cell @param {number} digit */
  async #pick(cell, digit) {
    if (this.#isOver || !this.#task?.board.candidates[cell].includes(digit)) return;
    const key = `${cell} ${digit}`;
    if (this.#picks.get(key) === this.#tools.value) this.#picks.delete(key);
    else this.#picks.set(key, this.#tools.value);
    const isLatest = this.#drawings.take();
    const answer = await ask("practice.board", this.#answer(), isLatest);
    if (answer && isLatest()) this.#board.show(answer.board);
  }

  #answer() {
    const picked = (/** @type {string} */ tool) =>
      [...this.#picks].filter(([, its]) => its === tool).map(([key]) => key.split(" ").map(Number));
    return { sheet: this.#sheet, placed: picked("place"), removed: picked("remove") };
  }

  async #check() {
    if (!this.#picks.size) return tell(say("practice.mark-first"));
    const task = this.#task;
    const verdict = await ask("practice.verdict", { technique: this.#technique, ...this.#answer() });
    if (!verdict || task !== this.#task) return;
    if (verdict.tone === "good") await this.#reveal();
    this.#tell(verdict.text, verdict.tone);
  }

  async #reveal() {
    const question = { technique: this.#technique, ...this.#answer() };
    const isLatest = this.#drawings.take();
    const proof = await ask("practice.walk", question, isLatest);
    if (!proof || !isLatest()) return;
    this.#setOver(true);
    this.#board.select(null);
    this.#tell("");
    this.#walk.show(proof, (inner) => ask("practice.walk", { ...question, inner }));
  }

  /** @param {boolean} isOver */
  #setOver(isOver) {
    this.#isOver = this.#controls.hidden = isOver;
    this.#onward.hidden = !isOver;
  }

  /** @param {string} text */
  #tell(text, tone = "neutral") {
    fill(this.#reply, ...paragraphs([text])).dataset.tone = tone;
  }
}
