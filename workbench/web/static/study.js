// The Study view: a puzzle, the verdict on it, and either its solution or the editor.

import { isSameSheet, readPairs, sheetIn, visit, writeAddress, writePairs } from "./address.js";
import { Board } from "./board.js";
import { box, button, element, fill, menu, paragraphs } from "./dom.js";
import { Draft } from "./draft.js";
import { showDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { showExports } from "./exports.js";
import { Report } from "./report.js";
import { ask } from "./server.js";
import { say, setup } from "./setup.js";
import { showOpenDialog } from "./shelf.js";
import { Solution } from "./solution.js";
import { Source } from "./source.js";

/** @typedef {import("./address.js").Fields} Fields */
/** @typedef {import("./answers.js").Look} Look */

const BLANK = { puzzle: ".".repeat(81) };

export class Study {
  /** @type {Fields} */
  #fields = {};
  #examined = ""; // the sheet that the verdict is about, and whether it is being edited
  #isReady = false;

  #board = new Board();
  #solution = new Solution(this.#board, ({ step, other, choices }, isNewPage) => {
    const place = { step: String(step + 1), other: String(other ?? ""), choices: writePairs(choices) };
    this.#go({ ...this.#fields, ...place }, { isNewPage });
  });
  #draft = new Draft({
    fields: () => this.#fields,
    plain: (sheet) => this.#plain(sheet),
    go: (fields, look) => this.#go(fields, { look }),
  });
  #editor = new Editor(this.#board, this.#draft);
  /** @type {Report} */
  #report = new Report({
    show: (board) => this.#showBoard(board),
    point: (name, pointed) => this.#editor.point(name, pointed),
    mend: (from, sheet) =>
      this.#draft.inTurn(() => isSameSheet(from, this.#fields) && this.#draft.change({}, { sheet })),
    study: (step) => this.#switchEditing(false, step),
    ladder: () => this.#ladder.value,
    retry: () => this.#examine(),
  });
  #title = element("h2");
  #source = new Source();
  #ladder = menu(
    say("study.ladder"),
    [...new Set([setup.ladder, ...setup.ladders])].map((name, index) => [
      index ? name : "",
      say("study.ladder-named", { name }),
    ]),
  );
  #edit = button(say("study.edit"), () => this.#switchEditing(!this.#fields.edit));
  #play = button(say("study.play"), () => this.#playOn());
  #rules = box("rules");
  #legend = box("swatches");
  element = box(
    "view study",
    box(
      "bar",
      this.#title,
      this.#report.verdict,
      this.#source.entries,
      this.#ladder,
      box(
        "commands",
        button(say("study.open"), showOpenDialog),
        button(say("drafts.title"), showDrafts),
        this.#edit,
        this.#play,
        button(say("export.title"), () => showExports(this.#solution.place ?? { sheet: this.#sheet })),
      ),
    ),
    this.#solution.index,
    this.#source.photo,
    box("stage", this.#board.element),
    this.#editor.tools.element,
    box(
      "panel",
      this.#draft.warning,
      this.#editor.controls,
      this.#editor.guide,
      this.#source.note,
      this.#report.element,
      this.#legend,
      this.#editor.list,
      this.#solution.element,
      this.#rules,
    ),
  );

  constructor() {
    this.#setEditing(false);
    this.#ladder.onchange = () => {
      if (this.#fields.edit) this.#examined = "";
      const { edit, partial } = this.#fields;
      this.#go({ ...this.#plain(), edit, partial, ladder: this.#ladder.value }, { isNewPage: true });
    };
    this.#board.onPick = (cell, digit) => this.#solution.place && this.#solution.inspect(cell, digit);
    this.#board.onSelect = () => this.#source.pointAt(this.#board);
    this.#editor.onTry = (clue) => this.#report.request("search.values", { clue });
    this.#report.onSuggest = () =>
      this.#report.request("search.suggestions", { kind: this.#editor.tools.kind?.name ?? "given" });
  }

  get #sheet() {
    return sheetIn(this.#fields);
  }

  /** @param {Fields} fields */
  enter(fields) {
    this.#go(fields.puzzle ? fields : { ...BLANK, edit: "1" });
    this.#draft.open();
    this.#editor.reset();
  }

  leave() {
    this.#report.close();
    this.#draft.close();
    this.#examined = "";
    this.#solution.close();
  }

  /** @param {import("./keys.js").Stroke} stroke */
  takeKey(stroke) {
    const board = this.#board;
    if (this.#editor.isShown) return this.#editor.takeKey(stroke);
    if (stroke.isControlled) return false;
    if (board.hasFocus && board.takeArrow(stroke)) return true;
    if (!this.#solution.place) return false;
    const digit = board.digitOf(stroke);
    if (!digit || !board.selected.size) return this.#solution.takeKey(stroke);
    this.#solution.inspect(board.cursor, digit);
    return true;
  }

  /** The fields that stay when the path changes. */
  #plain(sheet = this.#sheet) {
    const { shelf, entry, ladder, draft, revision, unsaved } = this.#fields;
    return { ...sheet, shelf, entry, ladder, draft, revision, unsaved };
  }

  /** @param {Fields} fields @param {{isNewPage?: boolean, look?: Look}} options */
  #go(fields, { isNewPage = false, look } = {}) {
    this.#fields = fields;
    writeAddress("study", fields, { isNewPage });
    this.#ladder.value = fields.ladder ?? "";
    this.#edit.ariaPressed = String(Boolean(fields.edit));
    this.#source.show(fields);
    const key = JSON.stringify([this.#sheet, Boolean(fields.edit), Boolean(fields.partial)]);
    if (key !== this.#examined) this.#examine(look);
    else if (this.#isReady && !fields.edit) this.#showSolution();
    this.#examined = key;
  }

  /** @param {Look} [known] */
  async #examine(known) {
    const [sheet, isEditing, report] = [this.#sheet, Boolean(this.#fields.edit), this.#report];
    const isLatest = report.begin(sheet);
    this.#isReady = false;
    this.#play.disabled = true;
    this.#solution.close();
    const look = known ?? (await ask("editor.look", { sheet }, isLatest));
    if (!isLatest()) return;
    this.#board.element.hidden = !look; // or the last puzzle would pass for this one
    if (!look || !isEditing) report.clear();
    if (!look) {
      for (const part of [this.#title, this.#rules]) fill(part);
      this.#setEditing(false);
      return report.offerRetry();
    }
    this.#title.textContent = this.#title.title = look.title;
    fill(this.#rules, ...paragraphs(look.rules));
    this.#showBoard(look.board);
    this.#editor.show(look);
    this.#setEditing(isEditing || sheet.puzzle === BLANK.puzzle);
    if (sheet.puzzle === BLANK.puzzle) return report.say(say("open.blank"), say("study.empty"));
    const isOwn = !(sheet.moves || sheet.doubtful || this.#source.photo.hasChildNodes());
    const hasMarks = look.board.candidates.some((digits) => digits.length > 0);
    await report.examine({ isEditing, isOwn, hasMarks, hasClues: look.clues.length > 0 }, (verdict) => {
      const isPartial = verdict.hasSeveral && Boolean(this.#fields.partial) && !sheet.doubtful;
      this.#isReady = (verdict.isPlayable && verdict.hasSolution) || isPartial;
      this.#play.disabled = !verdict.isPlayable;
      this.#setEditing(isEditing || !(verdict.isPlayable || isPartial));
      if (this.#isReady && !isEditing) this.#showSolution();
      return this.#editor.isShown;
    });
  }

  async #showSolution() {
    const { ladder = "", choices, step, other, partial } = this.#fields;
    const isShown = await this.#solution.show({
      sheet: this.#sheet,
      ladder,
      isWhole: Boolean(partial),
      choices: readPairs(choices),
      step: Math.max(0, Number.parseInt(step, 10) - 1 || 0),
      other: other ? Number(other) : null,
    });
    if (!isShown) this.#report.offerRetry();
  }

  /** Say what the inks and signs on the board stand for, if there is more than givens. @param {import("./answers.js").Drawing} board */
  #showLegend({ digits, givens, doubtful = [], wrong }) {
    const { kinds } = this.#editor;
    const hasEntries = digits.some((digit, cell) => digit !== givens[cell]);
    const hasKinds = hasEntries || this.#source.photo.hasChildNodes() || kinds.value !== "given";
    const shown = {
      given: hasKinds,
      entry: hasKinds,
      unclear: doubtful.length,
      settled: this.#sheet.settled,
      wrong: wrong.length,
    };
    const items = Object.entries(shown).map(([name, isShown]) => {
      const swatch = element("span", { className: `ink swatch ${name}-cell`, ariaHidden: "true" });
      return Boolean(isShown) && element("span", {}, swatch, say(`study.legend.${name}`));
    });
    fill(this.#legend, ...items);
    kinds.element.hidden = !hasKinds;
  }

  /** @param {import("./answers.js").Drawing} board */
  #showBoard(board) {
    this.#board.show(board);
    this.#board.element.classList.toggle("true", Boolean(board.isTrue));
    this.#showLegend(board);
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#legend.hidden = this.#source.photo.hidden = !isEditing;
    this.element.classList.toggle("editing", isEditing);
    this.#editor.setShown(isEditing);
  }

  /** The steps that the user has chosen stay for as long as the sheet does. @param {boolean} isEditing @param {number} [step] */
  #switchEditing(isEditing, step) {
    /** @type {Fields} */
    const place = step === undefined ? {} : { step: String(step + 1), other: "", choices: "" };
    const [edit, partial] = isEditing ? ["1", ""] : ["", "1"];
    this.#go({ ...this.#fields, ...place, edit, partial }, { isNewPage: true });
  }

  /** Play from the position that is shown. */
  async #playOn() {
    const { place } = this.#solution;
    const { sheet } = (place?.step && (await ask("study.sheet", { place }))) || { sheet: this.#sheet };
    visit("play", sheet);
  }
}
