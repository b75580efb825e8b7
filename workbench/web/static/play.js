// The Play view: keys, clicks and taps become the game's commands.

import { sheetIn, visit, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { choice, showDialog, showText } from "./dialogs.js";
import { box, button, element, fill, iconButton, paragraphs, Switch } from "./dom.js";
import { showNewGame, showSavedGames } from "./games.js";
import { tell } from "./notices.js";
import { COLOURS, Pad } from "./pad.js";
import { ask, Turns } from "./server.js";
import { preferences, say } from "./setup.js";
import { shelf, studyEntry } from "./shelf.js";
import { isSpeaking, speak, switchSpeech } from "./speech.js";

const SAVE_SECONDS = 15; // how much of the clock a crash can lose
const PATIENCE_MILLISECONDS = 500; // quicker work is waited for, so that keys typed ahead are not lost

/** @type {Record<string, string>} The terminal's keys. */
const COMMANDS = {
  h: "hint",
  a: "apply",
  S: "solution",
  u: "undo",
  y: "redo",
  Y: "redo all",
  Z: "restart",
  m: "check",
  M: "rollback",
  f: "fail",
  w: "withdraw",
  R: "replay",
  i: "rules",
};
/** @type {Record<string, string>} */
const IN_A_REPLAY = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
/** @type {Record<string, string>} */
const TOOLS = { " ": "pencil", x: "pencil", c: "colour", t: "try", d: "filter" };

/** @param {string[]} keys @param {string} group */
const named = (keys, group) => Object.fromEntries(keys.map((key) => [key, say(`play.${group}.${key}`)]));

export class Play {
  /** @type {import("./answers.js").Scene | null} */
  #scene = null;
  #game = "";
  #only = 0;
  /** @type {boolean | null} */
  #own = preferences.get("own");
  #isPaused = false;
  #queue = Promise.resolve();
  #turns = new Turns();
  #running = { asked: "", since: 0 };

  #board = new Board({ selectsSeveral: true });
  #clock = new Clock();
  #pad = new Pad((digit) => this.#press(digit));
  #title = element("h2");
  #reply = element("div", { className: "reply", role: "status", tabIndex: 0 });
  #offers = box("row");
  #rules = box("rules");
  #tools = new Switch(say("play.tools"), named(["place", "pencil", "colour", "try", "filter"], "tool"), () =>
    this.#showPad(),
  );
  #marks = new Switch(say("play.pencilmarks"), named(["automatic", "own"], "marks"), (value) =>
    this.#showOwn(value === "own"),
  );
  #undo = this.#action("undo", () => this.#command("undo"));
  #redo = this.#action("redo", () => this.#command("redo"));
  #several = this.#action("select", () => {
    this.#board.isAdding = !this.#board.isAdding;
    this.#several.ariaPressed = String(this.#board.isAdding);
  });
  #curtain = box(
    "curtain",
    button(say("play.resume"), () => this.#pause(false), "main"),
  );
  #controls = box(
    "controls",
    this.#pad.element,
    this.#tools.element,
    box(
      "actions",
      this.#undo,
      this.#redo,
      this.#action("erase", () => this.#press(0)),
      this.#several,
      this.#action("hint", () => this.#command("hint")),
      this.#action("more", () => this.#showMore()),
    ),
  );
  #panel = box(
    "panel",
    this.#controls,
    this.#reply,
    this.#offers,
    box("row setting", say("play.pencilmarks"), this.#marks.element),
    this.#rules,
  );
  element = box(
    "view play",
    box(
      "bar",
      this.#title,
      this.#clock.element,
      iconButton("pause", say("play.pause"), () => this.#pause(!this.#isPaused)),
      button(say("new.title"), () => this.#offered("new")),
    ),
    box("stage", this.#board.element, this.#curtain),
    this.#panel,
  );

  constructor() {
    this.#board.onMark = (cell, digit) => this.#send("play.enter", { tool: "pencil", digit, cells: [cell] });
    this.#board.onConfirm = (cell, digit) =>
      this.#send("play.enter", { tool: "place", digit, cells: [cell] });
    this.#board.onSelect = () => this.#showPad();
    this.#controls.onmousedown = (event) => event.preventDefault(); // the board keeps the keyboard
    this.#several.ariaPressed = "false";
    this.#pause(false);
    document.addEventListener("visibilitychange", () => {
      this.#runClock();
      if (!document.hidden && this.element.isConnected && this.#scene) this.#send("play.look");
    });
    setInterval(() => this.#clock.unreported > SAVE_SECONDS && this.#saveClock(), 1000);
  }

  /** @param {import("./address.js").Fields} fields */
  enter(fields) {
    const sheets = fields.shelf
      ? shelf.entries.flatMap(({ sheet }) => (sheet ? [sheet] : []))
      : [sheetIn(fields)];
    if (sheets[0]?.puzzle) {
      const instead = fields.shelf ? studyEntry : () => visit("study", sheets[0]);
      return this.#send("play.open", { sheets }, instead);
    }
    if (fields.game && fields.game !== this.#game) [this.#game, this.#scene] = [fields.game, null];
    this.#send("play.look");
  }

  leave() {
    this.#turns.take();
    this.#runClock();
  }

  /** Whether the key was for this view. @param {KeyboardEvent} event */
  takeKey(event) {
    const action = this.#actionFor(event);
    action?.();
    return Boolean(action);
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  #actionFor(event) {
    const { key } = event;
    const board = this.#board;
    if (this.#isPaused) return ["b", "Escape"].includes(key) ? () => this.#pause(false) : undefined;
    if (event.ctrlKey || event.metaKey) {
      const line = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      return line ? () => this.#command(line) : undefined;
    }
    if (this.#scene?.replay != null && key in IN_A_REPLAY) return () => this.#command(IN_A_REPLAY[key]);
    if (board.takeArrow(event)) return () => {};
    const digit = board.digitOf(event);
    const isShifted = event.shiftKey && key !== board.drawing?.symbols[(digit ?? 0) - 1];
    if (digit !== null) return () => this.#press(digit, isShifted ? "pencil" : undefined);
    if (key in COMMANDS) return () => this.#command(COMMANDS[key]);
    if (key in TOOLS) return () => this.#choose(this.#tools.value === TOOLS[key] ? "place" : TOOLS[key]);
    const [size, candidates] = [board.drawing?.size ?? 0, board.drawing?.candidates[board.cursor] ?? []];
    return {
      Enter: () => candidates.length === 1 && this.#press(candidates[0], "place"),
      Escape: () => (this.#scene?.heading ? this.#command("leave") : board.select(null)),
      "[": () => this.#filter((this.#only + size) % (size + 1)),
      "]": () => this.#filter((this.#only + 1) % (size + 1)),
      b: () => this.#pause(true),
      e: () => this.#showMore(),
      g: () => showSavedGames((line) => this.#command(line)),
      n: () => this.#offered("new"),
      p: () => this.#showOwn(!(this.#own ?? this.#scene?.own)),
      s: switchSpeech,
      z: () => this.#atCursor("undo"),
    }[key];
  }

  /** @param {"undo" | "redo" | "erase" | "select" | "hint" | "more"} name @param {() => unknown} action */
  #action(name, action) {
    return iconButton(name, say(`play.action.${name}`), action, { isLabelled: true });
  }

  /** @param {number} digit */
  #press(digit, tool = this.#tools.value) {
    const cells = [...this.#board.selected];
    if (tool === "filter") return this.#filter(digit === this.#only ? 0 : digit);
    if (!cells.length) return tell(say("select-first"));
    if (tool === "colour" && digit > COLOURS) return;
    if (tool === "try") this.#choose("place");
    this.#send("play.enter", { tool, digit, cells });
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tools.set(tool);
    this.#showPad();
  }

  /** @param {number} digit */
  #filter(digit) {
    this.#only = digit;
    this.#send("play.look");
  }

  /** @param {boolean} own */
  #showOwn(own) {
    this.#own = own;
    preferences.set("own", own);
    this.#send("play.look");
  }

  /** @param {string} line */
  #command(line) {
    this.#send("play.command", { line });
  }

  /** @param {string} verb */
  #offered(verb) {
    if (verb === "new") showNewGame((line) => this.#command(line));
    else this.#command(verb);
  }

  /** @param {string} verb */
  #atCursor(verb) {
    const { selected, cursor, drawing } = this.#board;
    if (!selected.size) return tell(say("select-first"));
    this.#command(`${verb} ${drawing?.names[cursor]}`);
  }

  #seat() {
    const replay = this.#scene?.replay ?? null;
    return { game: this.#game, replay, own: this.#own, only: this.#only, spent: this.#clock.report() };
  }

  /**
   * Commands go in order. A slow one gives way to the next, whose position it would not fit.
   * @param {"play.look" | "play.command" | "play.enter" | "play.open"} question
   * @param {() => unknown} [ifUnplayable]
   */
  #send(question, body = {}, ifUnplayable) {
    const asked = JSON.stringify([question, body]);
    const isSlow = () => performance.now() - this.#running.since > PATIENCE_MILLISECONDS;
    if (asked === this.#running.asked && isSlow()) return;
    const isLatest = this.#turns.take();
    tell("");
    this.#queue = this.#queue.then(async () => {
      this.#running = { asked, since: performance.now() };
      const scene = await ask(question, { seat: this.#seat(), ...body }, () => isLatest() || !isSlow());
      this.#running.asked = "";
      if (scene?.game !== undefined) this.#show(scene);
      else if (scene) ifUnplayable?.();
      else if (!this.#scene && isLatest()) await this.#fallBack();
    });
  }

  /** What the address names cannot be had, so any game will do. */
  async #fallBack() {
    const scene = await ask("play.look", { seat: { own: this.#own } });
    if (scene) this.#show(scene);
  }

  /** @param {import("./answers.js").Scene} scene */
  #show(scene) {
    if (scene.game !== this.#scene?.game) {
      this.#only = scene.only;
      this.#board.select(null);
      this.#pause(false);
    }
    if (scene.replay !== null) this.#board.select(null);
    [this.#scene, this.#game] = [scene, scene.game];
    writeAddress("play", { game: scene.game });
    this.#title.textContent = this.#title.title = scene.title;
    this.#board.show(scene.board);
    this.element.classList.toggle("explaining", Boolean(scene.heading));
    this.#marks.set(scene.own ? "own" : "automatic");
    this.#undo.disabled = !scene.canUndo;
    this.#redo.disabled = !scene.canRedo;
    this.#controls.hidden = scene.replay !== null;
    this.#reply.dataset.tone = scene.tone;
    fill(this.#reply, scene.heading && element("h3", {}, scene.heading), ...paragraphs([scene.text]));
    const focused = [...this.#offers.children].indexOf(document.activeElement ?? this.#offers);
    const offers = scene.offers.map(({ label, line }, index) =>
      button(label, () => this.#offered(line), index ? "" : "main"),
    );
    fill(this.#offers, ...offers, scene.hasChain && button(say("play.walk"), () => this.#study()));
    offers[focused]?.focus();
    fill(this.#rules, ...paragraphs([...scene.rules, scene.id && say("play.id", { id: scene.id })]));
    this.#clock.set(scene.seconds);
    this.#runClock();
    if (scene.aside) tell(scene.aside);
    speak(scene.speech);
  }

  #showPad() {
    const asColours = this.#tools.value === "colour";
    const { drawing, selected, cursor } = this.#board;
    const cell = selected.size === 1 && selected.has(cursor) ? cursor : -1;
    if (drawing) this.#pad.show(drawing, { asColours, pressed: this.#only, cell });
    this.#pad.element.dataset.tool = this.#tools.value;
  }

  /** @param {boolean} isPaused */
  #pause(isPaused) {
    this.#isPaused = this.#panel.inert = isPaused;
    this.#curtain.hidden = !isPaused;
    this.element.classList.toggle("paused", isPaused);
    this.#runClock();
  }

  #runClock() {
    const isSeen = this.element.isConnected && !document.hidden && !this.#isPaused;
    this.#clock.run(isSeen && this.#scene?.replay === null && !this.#scene.isSolved);
    if (!isSeen && this.#clock.unreported) this.#saveClock();
  }

  async #saveClock() {
    const answer = await ask("play.clock", { seat: this.#seat() });
    if (answer?.aside) tell(answer.aside, { isError: true });
  }

  async #study() {
    const answer = await ask("play.sheet", { seat: this.#seat() });
    if (answer) visit("study", answer.sheet);
  }

  #showMore() {
    const { size = 9 } = this.#board.drawing ?? {};
    const [row, column] = [Math.floor(this.#board.cursor / size) + 1, (this.#board.cursor % size) + 1];
    const command = (/** @type {string} */ line) =>
      choice(say(`play.more.${line}`), () => this.#command(line));
    const copy = (/** @type {string} */ subject) =>
      choice(say(`play.copy.${subject}`), async () => {
        const answer = await ask("play.copy", { seat: this.#seat(), subject });
        if (answer) showText(say(`play.copy.${subject}`), answer.text);
      });
    const groups = {
      help: [
        ...["check", "rollback", "apply", "solution", "rules"].map(command),
        choice(say(isSpeaking ? "play.more.silence" : "play.more.speak"), switchSpeech),
        choice(say("play.more.study"), () => this.#study()),
      ],
      history: [
        ...["replay", "restart", "redo all"].map(command),
        choice(say("play.more.undo-cell"), () => this.#atCursor("undo")),
      ],
      places: [
        choice(say("play.more.row", { row }), () => this.#command(`row ${row}`)),
        choice(say("play.more.column", { column }), () => this.#command(`column ${column}`)),
        choice(say("play.more.box"), () => this.#command(`box ${this.#scene?.boxes[this.#board.cursor]}`)),
      ],
      copy: ["position", "givens", "path", "moves"].map(copy),
    };
    showDialog(
      say("play.action.more"),
      ...Object.entries(groups).flatMap(([name, choices]) => [
        element("h3", {}, say(`play.group.${name}`)),
        box("choices", ...choices),
      ]),
    );
  }
}
