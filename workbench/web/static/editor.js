// The editor in Study: what a tap, a drag or a key does to a draft, under each tool.

import { actionButton, box, button, element, fill, Switch, signButton, withoutFocus } from "./dom.js";
import { showClueText, showRules } from "./drafts.js";
import { tell } from "./notices.js";
import { Pad } from "./pad.js";
import { ask } from "./server.js";
import { say } from "./setup.js";
import { extended, Sketch } from "./sketch.js";
import { Tools } from "./tools.js";

/** @typedef {import("./answers.js").Clue} Clue */
/** @typedef {import("./sketch.js").Figure} Figure */

const TRACED = ["line", "cage", "region"]; // the forms that take any number of cells
const NUMERALS = "1234567890";

export class Editor {
  /** @type {Clue[]} */
  #clues = [];
  /** @type {number | null} the clue that is selected */
  #chosen = null;
  /** @type {number[]} the cells of a clue that is begun. It takes the place of the selected one, if there is one */
  #path = [];
  #typed = ""; // of the selected clue's number, since it was selected
  /** @type {Record<string, import("./answers.js").Pointed>} what the searches point out */
  #pointed = {};
  #puzzle = "";
  #symbols = "";
  #offered = ""; // the symbols of the grid that the kinds are for
  /** @type {{form: string, kind?: import("./answers.js").Kind}} as it was when the user did what is now being done */
  #tool = { form: "digit" };
  #board;
  #draft;
  #sketch;
  /** Asks what each number of a clue would leave. @type {(clue: number) => void} */
  onTry = () => {};

  tools = new Tools(() => this.#act(() => this.#choose(null)));
  kinds = new Switch(
    say("study.kinds"),
    { given: say("study.kind.given"), entry: say("study.kind.entry") },
    () => {},
  );
  #pad = new Pad((digit) => this.#press(digit));
  #undo = actionButton("undo", say("play.action.undo"), () => this.#draft.undo());
  #redo = actionButton("redo", say("play.action.redo"), () => this.#draft.redo());
  #guide = element("p", { className: "faint", role: "status" });
  #offers = withoutFocus(box("row"));
  #list = element("ol", { className: "clues", ariaLabel: say("editor.clues") });
  controls = box(
    "controls",
    this.#pad.element,
    box(
      "actions",
      this.kinds.element,
      this.#undo,
      this.#redo,
      actionButton("erase", say("play.action.erase"), () => this.#erase()),
      actionButton("more", say("editor.rules"), () => this.#act(() => showRules(this.#draft))),
    ),
  );
  guide = box("guide", this.#offers, this.#guide);
  list = box("listed", this.#list);

  /** @param {import("./board.js").Board} board @param {import("./draft.js").Draft} draft */
  constructor(board, draft) {
    this.#board = board;
    this.#draft = draft;
    const typeClue = button(say("editor.type-clue"), () => this.#typeClue(null));
    this.list.append(box("row", typeClue, draft.note));
    this.#sketch = new Sketch(board);
    this.#sketch.onTap = (spot) => this.#act(() => this.#tap(spot));
    this.#sketch.onDrag = (cells) => this.#act(() => this.#drag(cells));
    this.#sketch.onRay = (cells) => this.#act(() => this.#place(cells));
    board.element.addEventListener("click", () => this.#leaveClueForCell());
  }

  get isShown() {
    return !this.controls.hidden;
  }

  get #clue() {
    return this.#chosen === null ? undefined : this.#clues[this.#chosen];
  }

  /** Whether keys go to the selected cell, and not to a clue. */
  get #takesDigits() {
    return this.tools.form === "digit" && !this.#clue;
  }

  /** Begin on another puzzle. */
  reset() {
    this.kinds.set("given");
    this.tools.set("digit");
    this.#choose(null);
    this.#refresh();
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    for (const part of [this.controls, this.guide, this.list, this.tools.element]) part.hidden = !isShown;
    if (isShown && this.#offered !== this.#symbols) this.#act(() => this.#offerKinds());
    this.#refresh();
  }

  /** @param {import("./answers.js").Look} look */
  show({ sheet, board, clues }) {
    if (sheet.puzzle !== this.#puzzle) [this.#pointed, this.#chosen, this.#path] = [{}, null, []];
    [this.#clues, this.#puzzle] = [clues, sheet.puzzle];
    this.#symbols = board.symbols;
    this.#refresh();
  }

  /** Point out some givens and clues, in the looks of a class. @param {string} name @param {import("./answers.js").Pointed} pointed */
  point(name, pointed) {
    this.#pointed[name] = pointed;
    if (name === "aimed") this.#showFigures();
    else this.#refresh();
  }

  /** @param {import("./keys.js").Stroke} stroke */
  takeKey(stroke) {
    const [{ key, isShifted }, board] = [stroke, this.#board];
    if (stroke.isControlled) {
      if (key === "z" && !isShifted) return this.#draft.undo();
      return ["y", "z", "Z"].includes(key) && this.#draft.redo();
    }
    if (key === "u" || key === "y") return key === "u" ? this.#draft.undo() : this.#draft.redo();
    const [from, wasSelected] = [board.cursor, board.selected.size > 0];
    if (board.takeArrow(stroke)) {
      const cells = wasSelected ? [from, board.cursor] : [];
      this.#leaveClueForCell();
      return !isShifted || this.tools.form === "digit" || this.#act(() => this.#trace(cells));
    }
    if (this.tools.takeKey(key)) return true;
    if (key === "Escape") return this.#act(() => this.#choose(null));
    if (this.#takesDigits) return this.#takeDigitKey(stroke);
    const spot = { cell: board.cursor, x: 0.3, y: 0.2 };
    if (key === " " && board.selected.size) return this.#act(() => this.#tap(spot, { isByKey: true }));
    if (key === "Enter") return this.#act(() => this.#finish());
    if (key === "Delete") return this.#erase();
    if (key === "Backspace") return this.#act(() => this.#takeBack());
    const sign = key.toUpperCase();
    return (
      key.length === 1 && (NUMERALS + this.#symbols).includes(sign) && this.#act(() => this.#write(sign))
    );
  }

  async #offerKinds() {
    const symbols = this.#symbols;
    const found = symbols !== this.#offered && (await ask("editor.kinds", { sheet: this.#draft.sheet }));
    if (!found) return;
    this.#offered = symbols;
    this.tools.offer(found.kinds);
  }

  /** Under Digit, keys go to a cell or to a clue from the list, whichever was selected last. */
  #leaveClueForCell() {
    if (this.tools.form !== "digit" || !this.#clue) return;
    this.#choose(null);
    this.#refresh();
  }

  /** Givens are typed row by row. @param {import("./keys.js").Stroke} stroke */
  #takeDigitKey(stroke) {
    const board = this.#board;
    const digit = [" ", "."].includes(stroke.key) ? 0 : board.digitOf(stroke);
    if (digit === null) return false;
    const isBack = stroke.key === "Backspace" && !board.drawing?.digits[board.cursor];
    board.select(Math.max(0, board.cursor - Number(isBack)));
    this.#type(digit);
    if (!["Backspace", "Delete"].includes(stroke.key))
      board.select((board.cursor + 1) % (board.drawing?.names.length ?? 1));
    return true;
  }

  /** @param {() => unknown} action */
  #act(action) {
    const { form, kind } = this.tools;
    return this.#draft.inTurn(async () => {
      this.#tool = { form, kind };
      await action();
      this.#refresh();
    });
  }

  /** @param {number | null} clue */
  #choose(clue) {
    [this.#chosen, this.#path, this.#typed] = [clue, [], ""];
    const kind = this.#clue && this.tools.kindOf(this.#clue);
    if (kind) this.tools.set(kind.form, kind);
    else if (this.#clue) this.#board.select(null);
  }

  /** The keys of the pad: the digits, or else what can be written on a clue and a key that takes it back. */
  get #padSigns() {
    if (this.#takesDigits) return this.#symbols;
    return `${this.tools.kind?.listsDigits && this.#symbols.length > 9 ? this.#symbols : NUMERALS}⌫`;
  }

  /** @param {number} key from 1 */
  #press(key) {
    const sign = this.#padSigns[key - 1];
    if (this.#padSigns === this.#symbols) this.#type(key);
    else this.#act(() => (sign === "⌫" ? this.#takeBack() : this.#write(sign)));
  }

  /** @param {number} digit */
  #type(digit) {
    const { cursor, selected } = this.#board;
    if (!selected.size) return tell(say("select-first"));
    const is_given = this.kinds.element.hidden || this.kinds.value === "given";
    this.#act(() => this.#draft.change({ cells: [cursor], digit, is_given }));
  }

  #erase() {
    if (this.#takesDigits) this.#type(0);
    else
      this.#act(() => {
        if (this.#path.length) return this.#choose(this.#chosen);
        return this.#clue ? this.#draft.change({ old: [this.#chosen] }) : tell(say("editor.select-first"));
      });
    return true;
  }

  /** Each tap on a cell selects the next of its clues, and at last begins a new one. @param {import("./sketch.js").Spot} spot */
  #tap(spot, { isByKey = false } = {}) {
    const [{ form }, { cell }] = [this.#tool, spot];
    if (form === "corner" || form === "cell" || (form === "edge" && !isByKey))
      return this.#place(this.#sketch.cellsAt(spot));
    if (!this.#path.length) {
      const isThere = (/** @type {Clue} */ clue) =>
        clue.form === form && (form === "outside" ? clue.cells[0] === cell : clue.cells.includes(cell));
      const after = this.#clue && isThere(this.#clue) ? (this.#chosen ?? -1) : -1;
      const next = this.#clues.findIndex((clue, index) => index > after && isThere(clue));
      this.#choose(next < 0 ? null : next);
      if (next >= 0) return;
    }
    const isOut = form === "line" ? this.#path.at(-1) === cell : this.#path.includes(cell);
    if (!isOut) return this.#trace([cell]);
    this.#path = this.#path.toSpliced(this.#path.lastIndexOf(cell), 1);
  }

  /** A drag from the selected cage, or from the end of the selected line, goes on with it. @param {number[]} cells */
  async #drag(cells) {
    const [{ form, kind }, clue, wasBegun] = [this.#tool, this.#clue, this.#path.length > 0];
    if (form === "corner") return;
    if (form === "cell") {
      for (const [index, cell] of cells.entries()) await this.#place([cell], index > 0);
      return;
    }
    const goesOn = form === "line" ? clue?.cells.at(-1) === cells[0] : clue?.cells.includes(cells[0]);
    if (!TRACED.includes(form)) this.#choose(null);
    else if (!wasBegun && clue && goesOn && this.tools.kindOf(clue) === kind) this.#path = clue.cells;
    await this.#trace(cells);
    if (TRACED.includes(form) && (wasBegun || !kind?.isInParts)) await this.#finish();
  }

  /** Go on with the clue that is begun. Two cells say where one on an edge or outside is. @param {number[]} cells */
  #trace(cells) {
    const { form, kind } = this.#tool;
    if (form === "corner" || form === "cell") return;
    const isPlaced = !TRACED.includes(form) && this.#path.length > 1;
    if (!this.#path.length || isPlaced) this.#choose(null);
    this.#path = cells.reduce((path, cell) => extended(path, cell, form), this.#path);
    if (TRACED.includes(form) || this.#path.length < 2) return;
    const pair = this.#path.slice(0, 2);
    const place = form === "outside" ? this.#sketch.rayThrough(pair, kind?.isDiagonal) : pair;
    this.#path = [];
    if (form === "outside" ? place.length : this.#sketch.shareAnEdge(pair)) return this.#place(place);
    return tell(say(`editor.misplaced.${kind?.isDiagonal ? "diagonal" : form}`));
  }

  /** Put a clue in a place that takes one, or select the one of this kind that is there. @param {number[]} cells */
  #place(cells, joins = false) {
    const { form, kind } = this.#tool;
    const key = (/** @type {number[]} */ some) => String(form === "outside" ? some : some.toSorted());
    const there = this.#clues.findIndex(
      (clue) => this.tools.kindOf(clue) === kind && key(clue.cells) === key(cells),
    );
    this.#choose(there < 0 ? null : there);
    if (there >= 0) return;
    this.#path = cells;
    return this.#finish("", joins);
  }

  /** Make a clue of the cells that are begun, unless it still needs its number. */
  async #finish(typed = "", joins = false) {
    const [{ form, kind }, cells, clue] = [this.#tool, this.#path, this.#clue];
    if (!cells.length || (["edge", "outside", "line"].includes(form) && cells.length < 2)) return;
    if (form === "region") return (await this.#draft.change({ region: true, cells })) && this.#choose(null);
    const written = typed || clue?.written || kind?.sign || "";
    if (!kind || (kind.needsNumber && !written)) return;
    const change = { kind: kind.name, cells, written, old: clue ? [this.#chosen] : [] };
    await this.#make(change, typed, { run: typed ? "number" : form === "cell" ? form : "", joins });
  }

  /** The first sign takes the place of a clue's number, and the next go on from it. @param {string} sign */
  #write(sign) {
    if (this.#path.length && this.#tool.kind?.hasNumber) return this.#finish(sign);
    if (typeof this.#clue?.written === "string") return this.#renumber(this.#typed + sign);
    return tell(say(this.#clue || this.#path.length ? "editor.no-number" : "editor.select-first"));
  }

  /** Take back a cell or a sign, or else the whole clue. */
  #takeBack() {
    const [written, { kind }] = [this.#clue?.written ?? "", this.#tool];
    const canBeBare = !kind?.needsNumber && !kind?.sign && (this.#typed || kind?.form === "cage");
    if (this.#path.length) this.#path = TRACED.includes(this.#tool.form) ? this.#path.slice(0, -1) : [];
    else if (written.length > 1 || (written && canBeBare)) return this.#renumber(written.slice(0, -1));
    else if (this.#clue) return this.#draft.change({ old: [this.#chosen] });
  }

  /** A number that is refused may still be the start of one that is not. @param {string} written */
  async #renumber(written) {
    const joins = Boolean(this.#typed);
    this.#typed = written.length > 1 ? this.#typed : written;
    await this.#make({ old: [this.#chosen], written }, written, { run: "number", joins });
  }

  /** Make a change that leaves a clue selected. @param {object} change @param {string} typed */
  async #make(change, typed = "", options = {}) {
    const look = await this.#draft.change(change, options);
    if (look) [this.#chosen, this.#path, this.#typed] = [look.chosen, [], typed];
    return look;
  }

  /** @param {Clue | null} clue the selected one, or none for a new one */
  #typeClue(clue) {
    const take = async (/** @type {string} */ item) => {
      const old = clue ? [this.#clues.findIndex((each) => each.item === clue.item)] : [];
      const look = !old.includes(-1) && (await this.#make({ item, old }));
      if (look) this.#choose(look.chosen);
      return look;
    };
    showClueText(clue?.item ?? "", (item) => new Promise((done) => this.#act(() => take(item).then(done))));
  }

  #refresh() {
    const [{ form, kind }, { drawing }] = [this.tools, this.#board];
    const isDrawing = this.isShown && form !== "digit";
    const taken = this.#clues.filter((clue) => clue.form === "outside").map(({ cells }) => String(cells));
    this.#sketch.use(isDrawing ? form : "", { isDiagonal: kind?.isDiagonal, taken });
    this.#showFigures();
    if (!drawing || !this.isShown) return;
    const symbols = this.#padSigns;
    this.#pad.show({ ...drawing, symbols, complete: symbols === this.#symbols ? drawing.complete : [] });
    this.#pad.element.classList.toggle("numerals", symbols === `${NUMERALS}⌫`);
    [this.#undo.disabled, this.#redo.disabled] = [!this.#draft.canUndo, !this.#draft.canRedo];
    this.#showGuide();
    this.#showList();
  }

  #showFigures() {
    /** @type {Record<string, Figure[]>} */
    const figures = {};
    for (const [name, { cells = [], clues = [], figure }] of Object.entries(this.#pointed)) {
      const drawn = clues.map((index) => this.#clues[index]).filter(({ form }) => form !== "grid");
      figures[name] = [{ form: "cell", cells }, ...drawn, ...(figure ? [figure] : [])];
    }
    const [{ form }, cells] = [this.tools, this.#path];
    if (this.#clue && !cells.length) figures.chosen = [this.#clue];
    figures.begun = [{ form: form === "line" || cells.length > 1 ? form : "cell", cells }];
    if (form === "outside" && (cells.length || this.#clue))
      figures.sighted = [{ form: "cage", cells: this.#clue?.cells ?? cells }];
    this.#sketch.show(this.isShown ? figures : {});
  }

  /** Say what to do next, and offer what can be done with the clue in hand. */
  #showGuide() {
    const [{ form, kind }, clue, cells] = [this.tools, this.#clue, this.#path];
    const offer = (/** @type {string} */ name, /** @type {() => unknown} */ action, className = "") =>
      button(say(`editor.${name}`), () => this.#act(action), className);
    const wantsNumber =
      kind?.needsNumber && !clue?.written && (TRACED.includes(form) || cells.length > 1 || form === "cell");
    if (cells.length) {
      const canFinish = !wantsNumber && TRACED.includes(form);
      this.#guide.textContent = say(`editor.guide.${wantsNumber ? "number" : canFinish ? "begun" : "next"}`);
      fill(
        this.#offers,
        canFinish && offer("done", () => this.#finish(), "main"),
        offer("cancel", () => this.#choose(null)),
      );
    } else if (clue) {
      const [isDrawn, hasNumber] = [Boolean(this.tools.kindOf(clue)), typeof clue.written === "string"];
      // An earlier action that was still under way may have selected another clue.
      const reshape = (/** @type {number[]} */ path) => {
        if (this.#clue === clue) this.#path = path;
        return this.#clue === clue;
      };
      const reverse = () => reshape(clue.cells.toReversed()) && this.#finish();
      this.#guide.textContent = `${clue.label}${say(hasNumber ? "editor.guide.numbered" : "editor.guide.chosen")}`;
      fill(
        this.#offers,
        isDrawn && TRACED.includes(form) && offer("reshape", () => reshape(clue.cells)),
        isDrawn && clue.isDirected && offer("reverse", reverse),
        hasNumber && !kind?.listsDigits && offer("try", () => this.onTry(this.#chosen ?? 0)),
        clue.item && offer("as-text", () => this.#typeClue(clue)),
      );
    } else {
      const how = say(`editor.guide.${kind?.isInParts ? "parts" : form}`);
      this.#guide.textContent = kind ? `${how}\n${kind.rule}` : how;
      fill(
        this.#offers,
        form === "region" && offer("no-regions", () => this.#draft.change({ region: true })),
      );
    }
  }

  #showList() {
    const focused = [...this.#list.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
    const rows = this.#clues.map((clue, index) => {
      const onIt = (/** @type {(index: number) => unknown} */ action) => () =>
        this.#act(() => this.#clues[index] === clue && action(index));
      const row = button(
        clue.label,
        onIt((at) => this.#choose(at)),
      );
      row.ariaPressed = String(index === this.#chosen);
      for (const [name, { clues }] of Object.entries(this.#pointed))
        if (clues?.includes(index))
          row.append(" ", element("small", { className: name }, say(`editor.badge.${name}`)));
      const remove = onIt((at) => this.#draft.change({ old: [at] }));
      return element("li", {}, row, signButton("×", say("editor.remove", { clue: clue.label }), remove));
    });
    fill(this.#list, ...rows);
    this.#list.querySelectorAll("button")[focused]?.focus();
  }
}
