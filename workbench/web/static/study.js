// The Study view: a puzzle, the verdict on it, and typing it in or putting it right.

import { sheetIn, visit, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { box, button, element, fill, iconButton, menu, paragraphs } from "./dom.js";
import { showExports } from "./exports.js";
import { tell } from "./notices.js";
import { Pad } from "./pad.js";
import { ask, Turns } from "./server.js";
import { say, setup } from "./setup.js";
import { shelf, showOpenDialog, studyEntry } from "./shelf.js";
import { Solution } from "./solution.js";

/** @typedef {import("./address.js").Fields} Fields */
/** @typedef {import("./answers.js").Sheet} Sheet */
/** @typedef {import("./answers.js").Answers["study.draft"]} Draft */

const BLANK = { puzzle: ".".repeat(81) };
const TYPING_MILLISECONDS = 250; // of quiet, before the work on a puzzle that is being typed

export class Study {
  /** @type {Fields} */
  #fields = {};
  /** @type {Sheet[]} before each digit that was typed */
  #earlier = [];
  #examined = ""; // the sheet that the verdict is about, and whether it is being edited
  #isReady = false;
  #examinations = new Turns();
  #typing = Promise.resolve();

  #board = new Board();
  #solution = new Solution(this.#board, ({ step, other, choices }, isNewPage) => {
    const path = choices.map((pair) => pair.join(".")).join("-");
    this.#go(
      { ...this.#fields, step: String(step + 1), other: String(other ?? ""), choices: path },
      { isNewPage },
    );
  });
  #pad = new Pad((digit) => this.#type(digit));
  #title = element("h2");
  #entries = box("entries");
  #ladder = menu(
    say("study.ladder"),
    [...new Set([setup.ladder, ...setup.ladders])].map((name, index) => [
      index ? name : "",
      say("study.ladder-named", { name }),
    ]),
  );
  #edit = button(say("study.edit"), () =>
    this.#go({ ...this.#plain(), edit: this.#fields.edit ? "" : "1" }, { isNewPage: true }),
  );
  #play = button(say("study.play"), () => this.#playOn());
  #heading = element("strong");
  #rating = element("span");
  #verdict = element("div", { className: "verdict", role: "status" }, this.#heading, this.#rating);
  #findings = element("div", { className: "reply findings", role: "status" });
  #rules = box("rules");
  #spot = box("spot");
  #photo = box("photo");
  #editor = box(
    "controls",
    this.#pad.element,
    box(
      "actions",
      iconButton("undo", say("play.action.undo"), () => this.#undo(), { isLabelled: true }),
      iconButton("erase", say("play.action.erase"), () => this.#type(0), { isLabelled: true }),
    ),
  );
  element = box(
    "view study",
    box(
      "bar",
      this.#title,
      this.#verdict,
      this.#entries,
      this.#ladder,
      button(say("study.open"), showOpenDialog),
      this.#edit,
      this.#play,
      button(say("export.title"), () => showExports(this.#solution.place ?? { sheet: this.#sheet })),
    ),
    this.#solution.index,
    this.#photo,
    box("stage", this.#board.element),
    box("panel", this.#editor, this.#findings, this.#solution.element, this.#rules),
  );

  constructor() {
    this.#setEditing(false);
    this.#ladder.onchange = () =>
      this.#go({ ...this.#plain(), ladder: this.#ladder.value }, { isNewPage: true });
    this.#board.onPick = (cell, digit) => this.#solution.place && this.#solution.inspect(cell, digit);
    this.#board.onSelect = () => {
      const { cursor, selected } = this.#board;
      this.#spot.hidden = !selected.size;
      this.#spot.style.translate = `${(cursor % 9) * 100}% ${Math.floor(cursor / 9) * 100}%`;
    };
  }

  get #sheet() {
    return sheetIn(this.#fields);
  }

  /** @param {Fields} fields */
  enter(fields) {
    this.#earlier = [];
    this.#go(fields.puzzle ? fields : { ...BLANK, edit: "1" });
  }

  leave() {
    this.#examinations.take();
    this.#examined = "";
    this.#solution.close();
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const [board, isEditing] = [this.#board, !this.#editor.hidden];
    if (event.ctrlKey || event.metaKey) return isEditing && event.key === "z" && this.#undo();
    if ((isEditing || board.hasFocus) && board.takeArrow(event)) return true;
    const digit = isEditing && [" ", "."].includes(event.key) ? 0 : board.digitOf(event);
    if (digit !== null && isEditing) {
      const isBack = event.key === "Backspace" && !board.drawing?.digits[board.cursor];
      board.select(Math.max(0, board.cursor - Number(isBack)));
      this.#type(digit);
      if (!["Backspace", "Delete"].includes(event.key))
        board.select((board.cursor + 1) % (board.drawing?.size ?? 1) ** 2);
      return true;
    }
    if (!this.#solution.place) return false;
    if (!digit || !board.selected.size) return this.#solution.takeKey(event);
    this.#solution.inspect(board.cursor, digit);
    return true;
  }

  /** The fields that stay when the path changes. */
  #plain(sheet = this.#sheet) {
    return { ...sheet, entry: this.#fields.entry, ladder: this.#fields.ladder };
  }

  /** @param {Fields} fields @param {{isNewPage?: boolean, draft?: Draft}} options */
  #go(fields, { isNewPage = false, draft } = {}) {
    this.#fields = fields;
    writeAddress("study", fields, { isNewPage });
    this.#ladder.value = fields.ladder ?? "";
    this.#edit.ariaPressed = String(Boolean(fields.edit));
    this.#showSource();
    const key = JSON.stringify([this.#sheet, Boolean(fields.edit)]);
    if (key !== this.#examined) this.#examine(draft);
    else if (this.#isReady && !fields.edit) this.#showSolution();
    this.#examined = key;
  }

  /** The other puzzles of its file, and its photo. */
  #showSource() {
    const index = Number(this.#fields.entry) - 1;
    const { photo } = shelf.entries[index] ?? {};
    const entries = menu(
      say("study.entries"),
      shelf.entries.map(({ line, sheet }, place) => [
        String(place),
        `${say(sheet ? "study.entry" : "study.bad-entry", { number: place + 1, line })} ${sheet?.title ?? ""}`,
      ]),
      String(index),
    );
    if (shelf.hasMore) entries.append(element("option", { disabled: true }, say("study.more-entries")));
    entries.onchange = () => studyEntry(Number(entries.value));
    const hadFocus = this.#entries.contains(document.activeElement);
    fill(this.#entries, index in shelf.entries && shelf.entries.length > 1 && entries);
    if (hadFocus) entries.focus();
    if (this.#photo.querySelector("img")?.src === photo) return;
    fill(this.#photo, photo && element("img", { src: photo, alt: say("study.photo") }), photo && this.#spot);
  }

  /** @param {Draft} [known] */
  async #examine(known) {
    const isLatest = this.#examinations.take();
    const [sheet, isEditing] = [this.#sheet, Boolean(this.#fields.edit)];
    const answerTo = async (
      /** @type {"study.draft" | "study.verdict" | "study.advice" | "study.rating"} */ name,
    ) => {
      const answer = isLatest() ? await ask(name, { sheet }, isLatest) : null;
      return isLatest() ? /** @type {any} */ (answer) : null;
    };
    this.#setReady(false);
    this.#solution.close();
    const draft = known ?? (await answerTo("study.draft"));
    if (!isLatest()) return;
    this.#board.element.hidden = !draft; // or the last puzzle would pass for this one
    if (!draft) return this.#offerRetry();
    this.#showDraft(draft);
    this.#setEditing(isEditing);
    if (isEditing) await new Promise((resolve) => setTimeout(resolve, TYPING_MILLISECONDS));
    if (sheet.puzzle === BLANK.puzzle)
      return this.#showVerdict(say("open.blank"), "neutral", { lines: [say("study.empty")], mends: [] });
    const verdict = await answerTo("study.verdict");
    if (!verdict) return isLatest() && this.#offerRetry();
    this.#showVerdict(verdict.heading, verdict.tone, verdict);
    this.#setReady(verdict.isReady);
    this.#setEditing(isEditing || !verdict.isReady);
    if (verdict.isReady && isEditing) {
      this.#findings.append(
        box(
          "row",
          button(say("study.begin"), () => this.#go(this.#plain(), { isNewPage: true }), "main"),
        ),
      );
    } else if (verdict.isReady) this.#showSolution();
    if (verdict.isUnique) {
      const rating = sheet.doubtful ? null : await answerTo("study.rating");
      if (rating) this.#rating.textContent = rating.text;
      return;
    }
    const advice = await answerTo("study.advice");
    if (!advice) return;
    this.#board.show(advice.board);
    this.#addFindings(advice);
  }

  async #showSolution() {
    const { ladder = "", choices, step, other } = this.#fields;
    const isShown = await this.#solution.show({
      sheet: this.#sheet,
      ladder,
      choices: choices ? choices.split("-").map((pair) => pair.split(".").map(Number)) : [],
      step: Math.max(0, Number.parseInt(step, 10) - 1 || 0),
      other: other ? Number(other) : null,
    });
    if (!isShown) this.#offerRetry();
  }

  #offerRetry() {
    const retry = button(say("study.retry"), () => this.#examine());
    fill(this.#findings, ...paragraphs([say("study.unfinished")]), box("row", retry)).inert = false;
    this.#findings.dataset.tone = "neutral";
  }

  /** @param {Draft} draft */
  #showDraft({ title, rules, board }) {
    this.#title.textContent = this.#title.title = title;
    fill(this.#rules, ...paragraphs(rules));
    this.#board.show(board);
    this.#pad.show(board);
    this.#findings.inert = true; // its mends are for another sheet
    if (!this.#fields.edit) for (const part of [this.#heading, this.#rating, this.#findings]) fill(part);
  }

  /** @param {string} heading @param {string} tone @param {import("./answers.js").Findings} findings */
  #showVerdict(heading, tone, findings) {
    this.#heading.textContent = heading;
    this.#verdict.dataset.tone = this.#findings.dataset.tone = tone;
    fill(this.#rating);
    fill(this.#findings).inert = false;
    this.#addFindings(findings);
  }

  /** @param {import("./answers.js").Findings} findings */
  #addFindings({ lines, mends }) {
    const buttons = mends.map(({ label, sheet }) => button(label, () => this.#change(sheet)));
    this.#findings.append(...paragraphs(lines), ...(buttons.length ? [box("row", ...buttons)] : []));
  }

  /** @param {boolean} isReady */
  #setReady(isReady) {
    this.#isReady = isReady;
    this.#play.disabled = !isReady;
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#editor.hidden = this.#photo.hidden = !isEditing;
  }

  /** @param {Sheet} sheet @param {Draft} [draft] */
  #change(sheet, draft) {
    this.#earlier.push(this.#sheet);
    this.#go({ ...this.#plain(sheet), edit: "1" }, { draft });
  }

  /** Each digit goes into the sheet that the one before has left. @param {number} digit */
  #type(digit) {
    const { cursor: cell, selected } = this.#board;
    if (!selected.size) return tell(say("select-first"));
    this.#typing = this.#typing.then(async () => {
      const draft = await ask("study.draft", { sheet: this.#sheet, cell, digit });
      if (draft) this.#change(draft.sheet, draft);
    });
  }

  #undo() {
    const sheet = this.#earlier.pop();
    if (sheet) this.#go({ ...this.#plain(sheet), edit: "1" });
    return true;
  }

  /** From the position that is shown. */
  async #playOn() {
    const { place } = this.#solution;
    const { sheet } = (place?.step && (await ask("study.sheet", { place }))) || { sheet: this.#sheet };
    visit("play", sheet);
  }
}
