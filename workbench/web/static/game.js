// The page's end of a game: commands go to the server in order, and the game is followed if it moves on elsewhere.

import { tell } from "./notices.js";
import { ask, post, Turns } from "./server.js";
import { say } from "./setup.js";

/** @typedef {import("./answers.js").Scene} Scene */
/** @typedef {"play.look" | "play.command" | "play.enter" | "play.marks" | "play.open"} Question */

const FOLLOW_MILLISECONDS = 1000; // between looks at whether the terminal or another window has played
const PATIENCE_MILLISECONDS = 500; // quicker work is waited for, so that keys typed ahead are not lost

export class Game {
  /** @type {Scene | null} */
  scene = null;
  /** @type {import("./address.js").Fields} what names the game, and the move of its replay */
  fields = {};
  only = 0; // the one digit whose marks are shown

  #clock;
  #isSeen;
  #onScene;
  #queue = Promise.resolve();
  #queued = 0;
  #turns = new Turns();
  #slowLine = ""; // the command that is being waited for
  #surprises = 0; // how often the game has turned out to be other than it was shown

  /**
   * @param {import("./clock.js").Clock} clock
   * @param {() => boolean} isSeen whether the Play view is the one that is shown
   * @param {(scene: Scene, isAnother: boolean) => void} onScene
   */
  constructor(clock, isSeen, onScene) {
    this.#clock = clock;
    this.#isSeen = isSeen;
    this.#onScene = onScene;
    setInterval(() => this.#follow(), FOLLOW_MILLISECONDS);
    document.addEventListener("visibilitychange", () => this.#follow());
  }

  /** What the server is told with each question. */
  state(spent = this.#clock.report()) {
    const { game, id, level, replay } = this.fields;
    const revision = this.scene?.revision;
    return { game, id, level, revision, replay: replay ? Number(replay) - 1 : null, only: this.only, spent };
  }

  /** Show the game that an address names. Work on the present one goes on. @param {import("./address.js").Fields} fields */
  resume(fields) {
    const isAnother = fields.game && fields.game !== this.fields.game;
    if (isAnother) this.#turns.take();
    this.#enqueue(async () => {
      if (isAnother) [this.fields, this.scene] = [fields, null];
      if (!(await this.#ask("play.look", { page: this.state() }))) await this.#fallBack();
    });
  }

  /** @param {import("./answers.js").Sheet[]} sheets @param {() => unknown} ifUnplayable */
  open(sheets, ifUnplayable) {
    const isLatest = this.#turns.take();
    this.#enqueue(async () => {
      const answer = await this.#ask("play.open", { sheets }, isLatest);
      if (!isLatest() || answer?.game) return;
      if (!answer) await this.#fallBack();
      else if (this.#isSeen()) ifUnplayable();
    });
  }

  /** Carry out a line that could be typed in the terminal. @param {string} line */
  command(line) {
    if (line !== this.#slowLine) this.#send("play.command", () => ({ line }), line);
  }

  /**
   * The server is told whether the digit is to come or to go, judged by the board that the player sees.
   * @param {string} tool
   * @param {number} digit
   * @param {number[]} cells
   */
  enter(tool, digit, cells) {
    this.#send("play.enter", ({ own, board: { digits, colours = {}, pencilmarks = [] } }) => {
      const empty = cells.filter((cell) => !digits[cell]);
      const isMarked = (/** @type {number} */ cell) => Boolean(pencilmarks[cell]?.includes(digit));
      let removes = own ? empty.every(isMarked) : empty.some(isMarked);
      if (tool === "colour") removes = cells.every((cell) => colours[cell] === digit);
      else if (tool === "place" && cells.length === 1) removes = digits[cells[0]] === digit;
      return { tool, digit, cells, removes };
    });
  }

  /** Without a choice, the other kind of pencilmarks is taken. @param {boolean} [own] */
  chooseMarks(own) {
    this.#send("play.marks", (scene) => ({ own: own ?? !scene.own }));
  }

  /** @param {number} digit */
  filter(digit) {
    if (digit === this.only) return;
    this.only = digit;
    this.#send("play.look", () => ({}));
  }

  /**
   * A slow question gives way to the next, whose position it would not fit. Only a new game is worth
   * waiting for in another view. What was typed on a board that proves to be out of date is dropped.
   * @param {Question} question
   * @param {(scene: Scene) => object} bodyFor gets the scene that the earlier questions have left
   */
  #send(question, bodyFor, line = "") {
    const [isLatest, surprises, isNewGame] = [this.#turns.take(), this.#surprises, line.startsWith("new")];
    const { only } = this; // a move is judged by the filter under which it was typed
    tell("");
    this.#enqueue(async () => {
      if (!this.scene) return;
      const isMove = question === "play.enter" || (question === "play.command" && !isNewGame);
      if (isMove && surprises !== this.#surprises) return tell(say("play.refusal.moved-on"));
      let isSlow = false;
      const timer = setTimeout(() => ([isSlow, this.#slowLine] = [true, line]), PATIENCE_MILLISECONDS);
      const isWanted = () => !isSlow || (isLatest() && (isNewGame || this.#isSeen()));
      const page = { ...this.state(), ...(question === "play.enter" && { only }) };
      const answer = await this.#ask(question, { page, ...bodyFor(this.scene) }, isWanted);
      clearTimeout(timer);
      this.#slowLine = "";
      if (isNewGame && !answer && !isWanted()) tell(say("new.given-up"));
    });
  }

  /** @param {Question} question @param {object} body @param {() => boolean} [isWanted] */
  async #ask(question, body, isWanted) {
    const scene = await ask(question, body, isWanted);
    if (scene?.game === undefined) return scene;
    const isAnother = this.scene !== null && scene.game !== this.scene.game && question !== "play.enter";
    const { game, id, level, replay } = scene;
    const recipe = scene.hasFile || !level ? undefined : { id, level };
    this.fields = { game, ...recipe, replay: replay === null ? "" : String(replay + 1) };
    this.#surprises += Number(scene.hasMovedOn);
    this.scene = scene;
    if (isAnother) this.only = 0;
    this.#onScene(scene, isAnother);
    return scene;
  }

  /** If what the address names cannot be had, any game is better than none. */
  async #fallBack() {
    if (!this.scene) await this.#ask("play.look", { page: {} });
  }

  #follow() {
    if (this.#queued || !this.scene || document.hidden || !this.#isSeen()) return;
    this.#enqueue(async () => {
      const answer = await post("play.news", { page: this.state(0) });
      if (answer?.hasNews) await this.#ask("play.look", { page: this.state() });
    });
  }

  /** @param {() => Promise<unknown>} work */
  #enqueue(work) {
    this.#queued++;
    this.#queue = this.#queue
      .then(work)
      .catch(reportError)
      .then(() => void this.#queued--);
  }
}
