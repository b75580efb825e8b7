// The Play view: keys, clicks and taps become the game's commands.

import { sheetIn, visit, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { choice, showDialog, showText } from "./dialogs.js";
import {
  actionButton,
  box,
  button,
  element,
  fill,
  iconButton,
  paragraphs,
  Switch,
  withoutFocus,
  write,
} from "./dom.js";
import { Game } from "./game.js";
import { showNewGame, showSavedGames } from "./games.js";
import { tell } from "./notices.js";
import { COLOURS, Pad } from "./pad.js";
import { ask } from "./server.js";
import { say, setup } from "./setup.js";
import { shelfNamed, studyEntry } from "./shelf.js";
import { isSpeaking, speak, switchSpeech } from "./speech.js";

const SAVE_SECONDS = 15; // how much of the clock a crash can lose

/** @type {Record<string, string>} */
const IN_A_REPLAY = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
/** @type {Record<string, string>} */
const TOOLS = { " ": "pencil", x: "pencil", c: "colour", t: "try", d: "filter" };

/** @param {string[]} keys @param {string} group */
const named = (keys, group) => Object.fromEntries(keys.map((key) => [key, say(`play.${group}.${key}`)]));

export class Play {
  #isPaused = false;

  #board = new Board({ selectsSeveral: true });
  #clock = new Clock();
  #game = new Game(
    this.#clock,
    () => this.element.isConnected,
    (scene, isAnother) => this.#show(scene, isAnother),
  );
  #pad = new Pad((digit) => this.#press(digit));
  #title = element("h2");
  #reply = element("div", { className: "reply", role: "status", tabIndex: 0 });
  #warning = element("div", { className: "warning", role: "alert" });
  #offers = box("row offers");
  #rules = box("rules");
  #tools = new Switch(
    say("play.tools"),
    named(["place", "pencil", "colour", "try", "filter"], "tool"),
    (tool) => this.#choose(tool),
  );
  #marks = new Switch(say("play.pencilmarks"), named(["automatic", "own"], "marks"), (value) =>
    this.#game.chooseMarks(value === "own"),
  );
  #undo = this.#action("undo", () => this.#game.command("undo"));
  #redo = this.#action("redo", () => this.#game.command("redo"));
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
      this.#action("hint", () => this.#game.command("hint")),
      this.#action("more", () => this.#showMore()),
    ),
  );
  #panel = box(
    "panel",
    box("console", this.#controls, this.#warning, box("talk", this.#reply, this.#offers)),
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
    this.#board.onMark = (cell, digit) => this.#game.enter("pencil", digit, [cell]);
    this.#board.onConfirm = (cell, digit) => this.#confirm(cell, digit);
    this.#board.onSelect = () => {
      this.element.classList.remove("reading");
      this.#showPad();
    };
    withoutFocus(this.#controls);
    this.#several.ariaPressed = "false";
    this.#curtain.hidden = true;
    document.addEventListener("visibilitychange", () => this.#runClock());
    setInterval(() => this.#clock.unreported > SAVE_SECONDS && this.#saveClock(), 1000);
  }

  /** @param {import("./address.js").Fields} fields */
  enter(fields) {
    const sheets = fields.shelf
      ? shelfNamed(fields.shelf).entries.flatMap(({ sheet }) => (sheet ? [sheet] : []))
      : [sheetIn(fields)];
    this.#setPaused(Boolean(fields.paused));
    if (!sheets[0]?.puzzle) return this.#game.resume(fields);
    this.#game.open(sheets, () => (fields.shelf ? studyEntry(fields.shelf) : visit("study", sheets[0])));
  }

  leave() {
    this.#runClock();
  }

  /** Act on a key, and say whether it was for this view. @param {import("./keys.js").Stroke} stroke */
  takeKey(stroke) {
    const action = this.#actionFor(stroke);
    action?.();
    return Boolean(action);
  }

  /** @param {import("./keys.js").Stroke} stroke @returns {(() => unknown) | undefined} */
  #actionFor(stroke) {
    const { key, isShifted } = stroke;
    const [board, game] = [this.#board, this.#game];
    if (this.#isPaused) return ["b", "Escape"].includes(key) ? () => this.#pause(false) : undefined;
    if (stroke.isControlled) {
      const line = { z: isShifted ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      return line ? () => game.command(line) : undefined;
    }
    if (game.scene?.mode === "replay" && key in IN_A_REPLAY) return () => game.command(IN_A_REPLAY[key]);
    if (board.takeArrow(stroke)) return () => {};
    const digit = board.digitOf(stroke);
    if (digit !== null) return () => this.#press(digit, isShifted && digit <= 9 ? "pencil" : undefined);
    if (key in setup.keys) return () => game.command(setup.keys[key]);
    if (key in TOOLS) return () => this.#choose(this.#tools.value === TOOLS[key] ? "place" : TOOLS[key]);
    const marks = board.selected.size === 1 ? board.drawing?.pencilmarks?.[board.cursor] : [];
    return {
      Enter: () => marks?.length === 1 && this.#confirm(board.cursor, marks[0]),
      Escape: () => this.#escape(),
      "[": () => this.#stepFilter(-1),
      "]": () => this.#stepFilter(1),
      b: () => this.#pause(true),
      e: () => this.#showMore(),
      g: () => showSavedGames((line) => game.command(line)),
      n: () => this.#offered("new"),
      p: () => game.chooseMarks(),
      s: switchSpeech,
      z: () => this.#atCursor("undo"),
    }[key];
  }

  /** @param {"undo" | "redo" | "erase" | "select" | "hint" | "more"} name @param {() => unknown} action */
  #action(name, action) {
    return actionButton(name, say(`play.action.${name}`), action);
  }

  /** @param {number} digit */
  #press(digit, tool = this.#tools.value) {
    const cells = [...this.#board.selected];
    if (tool === "filter") return this.#game.filter(digit === this.#game.only ? 0 : digit);
    if (!cells.length) return tell(say("select-first"));
    if (tool === "colour" && digit > COLOURS) return;
    if (tool === "try" && cells.length === 1) this.#choose("place");
    this.#game.enter(tool, digit, cells);
  }

  /** A short cut places a candidate only where no tool says otherwise. @param {number} cell @param {number} digit */
  #confirm(cell, digit) {
    if (["place", "filter"].includes(this.#tools.value)) this.#game.enter("place", digit, [cell]);
  }

  /** A filter lasts only as long as its tool. @param {string} tool */
  #choose(tool) {
    this.#tools.set(tool);
    if (tool !== "filter") this.#game.filter(0);
    this.#showPad();
  }

  /** @param {number} by */
  #stepFilter(by) {
    const stops = (this.#board.drawing?.symbols.length ?? 0) + 1;
    this.#game.filter((this.#game.only + by + stops) % stops);
    this.#choose(this.#game.only ? "filter" : "place");
  }

  #escape() {
    const { heading, mode } = this.#game.scene ?? {};
    if (heading && mode !== "solved") this.#game.command("leave");
    else if (this.#tools.value !== "place") this.#choose("place");
    else this.#board.select(null);
  }

  /** @param {string} verb */
  #offered(verb) {
    if (verb === "new") showNewGame((line) => this.#game.command(line));
    else this.#game.command(verb);
  }

  /** @param {string} verb */
  #atCursor(verb) {
    const { selected, cursor, drawing } = this.#board;
    if (!selected.size) return tell(say("select-first"));
    this.#game.command(`${verb} ${drawing?.names[cursor]}`);
  }

  /** @param {string} kind */
  #atHouse(kind) {
    this.#game.command(`${kind} ${this.#board.drawing?.names[this.#board.cursor]}`);
  }

  /** The controls follow from the scene's mode and offers alone. @param {import("./answers.js").Scene} scene @param {boolean} isAnother */
  #show(scene, isAnother) {
    if (isAnother) {
      this.#tools.set("place");
      this.#setPaused(false);
      scrollTo(0, 0); // on a phone, the way to another game is below the board
    }
    if (isAnother || scene.mode === "replay") this.#board.select(null);
    this.#writeAddress();
    this.#title.textContent = this.#title.title = scene.title;
    this.#board.show(scene.board);
    this.element.dataset.mode = scene.mode;
    for (const name of ["explaining", "reading"]) this.element.classList.toggle(name, Boolean(scene.heading));
    this.#marks.set(scene.own ? "own" : "automatic");
    this.#undo.disabled = !scene.canUndo;
    this.#redo.disabled = !scene.canRedo;
    this.#controls.hidden = ["replay", "solution"].includes(scene.mode);
    this.#pad.element.hidden = this.#tools.element.hidden = scene.mode === "solved";
    this.#showReply(scene);
    this.#warn(scene.unsaved);
    fill(this.#rules, ...paragraphs([...scene.rules, scene.id && say("play.id", { id: scene.id })]));
    this.#clock.set(scene.seconds);
    this.#runClock();
    if (scene.aside) tell(scene.aside);
    speak(scene.speech);
  }

  /** @param {import("./answers.js").Scene} scene */
  #showReply({ heading, text, tone, offers, hasChain }) {
    const notation = text.includes("<>") && element("p", { className: "faint" }, say("notation"));
    fill(this.#reply, heading && element("h3", {}, heading), ...paragraphs([text]), notation);
    this.#reply.dataset.tone = tone;
    this.#reply.scrollTop = 0;
    const key = JSON.stringify([offers, hasChain]);
    if (key === this.#offers.dataset.key) return; // or a button could vanish between its press and its release
    this.#offers.dataset.key = key;
    const focused = [...this.#offers.children].indexOf(document.activeElement ?? this.#offers);
    const buttons = Object.entries(offers).map(([label, verb], index) =>
      button(label, () => this.#offered(verb), index ? "" : "main", {
        repeats: ["next", "previous"].includes(verb),
      }),
    );
    fill(this.#offers, ...buttons, hasChain && button(say("play.walk"), () => this.#study()));
    buttons[focused]?.focus();
  }

  /** @param {string} failure */
  #warn(failure) {
    write(this.#warning, failure && say("play.unsaved", { failure }));
  }

  #showPad() {
    const asColours = this.#tools.value === "colour";
    const { drawing, selected, cursor } = this.#board;
    const cell = selected.size === 1 && selected.has(cursor) ? cursor : -1;
    if (drawing) this.#pad.show(drawing, { asColours, pressed: [this.#game.only], cell });
    this.#pad.element.dataset.tool = this.#tools.value;
  }

  #writeAddress() {
    writeAddress("play", { ...this.#game.fields, paused: this.#isPaused ? "1" : "" });
  }

  /** @param {boolean} isPaused */
  #pause(isPaused) {
    this.#setPaused(isPaused);
    if (isPaused) this.#curtain.scrollIntoView({ block: "nearest" }); // on a phone, Pause is below the board
    if (this.#game.scene) this.#writeAddress();
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = this.#panel.inert = isPaused;
    this.#curtain.hidden = !isPaused;
    this.element.classList.toggle("paused", isPaused);
    this.#runClock();
  }

  #runClock() {
    const isSeen = this.element.isConnected && !document.hidden && !this.#isPaused;
    this.#clock.run(isSeen && this.#game.scene?.mode === "playing");
    if (!isSeen && this.#clock.unreported) this.#saveClock();
  }

  async #saveClock() {
    const answer = await ask("play.clock", { page: this.#game.state() });
    if (answer) this.#warn(answer.unsaved);
  }

  async #study() {
    const answer = await ask("play.sheet", { page: this.#game.state() });
    if (answer) visit("study", answer.sheet);
  }

  #showMore() {
    const [row, column] = this.#board.placeOf().map((line) => line + 1);
    const command = (/** @type {string} */ line) =>
      choice(say(`play.more.${line}`), () => this.#game.command(line));
    const copy = (/** @type {string} */ subject) =>
      choice(say(`play.copy.${subject}`), async () => {
        const answer = await ask("play.copy", { page: this.#game.state(), subject });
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
        choice(say("play.more.row", { row }), () => this.#atHouse("row")),
        choice(say("play.more.column", { column }), () => this.#atHouse("column")),
        choice(say("play.more.box"), () => this.#atHouse("box")),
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
