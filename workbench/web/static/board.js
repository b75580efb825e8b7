// The board: the server's drawing, under a grid of cells to point at, select and read aloud.

import { box, drawn, element, fill, reveal } from "./dom.js";
import { say } from "./setup.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const SLIP = { cells: 0.6, pixels: 16 }; // a press that moves less than either is a tap, and no drag
const AIM = 0.18; // of a cell: a click so near to a candidate is right on it

/** @typedef {import("./keys.js").Stroke} Stroke */
/** @typedef {import("./answers.js").Drawing} Drawing */
/** @typedef {{clientX: number, clientY: number}} Point */

let boards = 0;

export class Board {
  /** @type {Drawing | null} */
  drawing = null;
  /** @type {Set<number>} */
  selected = new Set();
  cursor = 0;
  isAdding = false; // whether a tap adds to the selection
  onSelect = () => {};
  /**
   * A click or a tap, with the nearest candidate. Only a mouse can be aimed right at one.
   * @type {(cell: number, digit: number, isAimed: boolean) => void}
   */
  onPick = () => {};
  /** A right click, with the digit whose place is nearest. @type {((cell: number, digit: number) => void) | null} */
  onMark = null;
  /** A double click right on a candidate. @type {(cell: number, digit: number) => void} */
  onConfirm = () => {};

  #id = `board${++boards}`;
  #selectsSeveral;
  /** @type {PointerEvent | null} */
  #last = null; // of a press or a drag
  #isDragging = false;
  #clicked = -1; // the cell of the last click
  #picture = drawn("picture", "");
  #grid = element("div", { className: "cells", role: "grid", tabIndex: 0, ariaLabel: say("board") });
  /** @type {HTMLElement[]} */
  #cells = [];
  element = element("div", { className: "board ink", hidden: true }, box("paper"), this.#picture, this.#grid);

  constructor({ selectsSeveral = false } = {}) {
    this.#selectsSeveral = selectsSeveral;
    this.#grid.ariaMultiSelectable = String(selectsSeveral);
    this.#grid.onpointerdown = (event) => this.#press(event);
    this.#grid.onpointermove = (event) => this.#drag(event);
    this.#grid.onclick = (event) => {
      const { cell, digit, fromDigit } = this.#at(event, { mustShow: true });
      const isAimed = fromDigit < AIM && this.#last?.pointerType === "mouse";
      const isRepeat = event.detail > 1 && cell === this.#clicked;
      this.#clicked = cell ?? -1;
      if (cell === null) return;
      if (!selectsSeveral) this.select(cell);
      else if (this.#pans) this.#choose(cell, event);
      this.onPick(cell, digit, isAimed);
      if (isRepeat && isAimed) this.onConfirm(cell, digit);
    };
    this.#grid.oncontextmenu = (event) => {
      if (!this.onMark) return;
      event.preventDefault();
      const { cell, digit } = this.#at(event);
      if (event.button === 2 && cell !== null) this.onMark(cell, digit); // and not a long touch
    };
  }

  get hasFocus() {
    return document.activeElement === this.#grid;
  }

  /** How many cells there are along a side. */
  get size() {
    return this.drawing?.size ?? 1;
  }

  /** A cell's row and column, from 0. */
  placeOf(cell = this.cursor) {
    const index = this.drawing?.layout.indexOf(cell) ?? 0;
    return [Math.floor(index / this.size), index % this.size];
  }

  /** @param {number} row @param {number} column */
  cellAt(row, column) {
    const isInside = column >= 0 && column < this.size;
    return isInside ? (this.drawing?.layout[row * this.size + column] ?? null) : null;
  }

  /** How many cells a point is across and down from the grid's corner. @param {Point} point */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    return [clientX - left, clientY - top].map((length) => (this.size * length) / width);
  }

  /** Whether a finger moves the board, which is then zoomed, instead of selecting as it goes. */
  get #pans() {
    return this.#last?.pointerType === "touch" && this.element.closest(".zoomed") !== null;
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    if (drawing === this.drawing) return;
    const isResized = String(drawing.layout) !== String(this.drawing?.layout);
    this.drawing = drawing;
    if (isResized) this.#layOut(drawing);
    this.element.hidden = false;
    this.element.style.setProperty("--corner", `${100 * drawing.corner}%`);
    this.element.style.setProperty("--width", `${100 * drawing.width}%`);
    redraw(this.#picture, drawn("", drawing.svg));
    this.#picture.classList.remove("stepping");
    this.#cells.forEach((each, cell) => {
      const trial = (drawing.trials ?? []).indexOf(cell) + 1;
      const description = this.#describe(drawing, cell, trial);
      const isUnclear = drawing.doubtful?.includes(cell);
      update(each, {
        "aria-label": isUnclear ? say("unclear-cell", { description }) : description,
        "data-unclear": String(Boolean(isUnclear)),
        "aria-invalid": String(drawing.wrong.includes(cell)),
        "data-colour": String(drawing.colours?.[cell] ?? ""),
        "data-trial": trial ? `T${trial}` : "",
      });
    });
    this.#showSelection();
    const effects = this.#picture.querySelectorAll(".placed, .eliminated");
    if (!this.selected.size || this.#selectsSeveral) this.#reveal(effects[0]); // and not the user's own marks
  }

  /** @param {import("./walk.js").Lighting | null} lighting */
  light(lighting) {
    light(this.#picture, lighting);
  }

  /** @param {number | null} cell */
  select(cell, { adds = false } = {}) {
    if (!adds) this.selected.clear();
    if (cell !== null) this.selected.add(cell);
    this.cursor = cell ?? this.cursor;
    this.#showSelection();
  }

  /** Move the cursor if a key is an arrow, and say whether it was. @param {Stroke} stroke */
  takeArrow({ key, isShifted }) {
    if (!(key in ARROWS) || !this.drawing) return false;
    const [down, right] = this.selected.size ? ARROWS[key] : [0, 0];
    const { size } = this;
    let [row, column] = this.placeOf();
    do [row, column] = [(row + down + size) % size, (column + right + size) % size];
    while (this.cellAt(row, column) === null);
    this.select(this.cellAt(row, column), { adds: this.#selectsSeveral && isShifted });
    this.#reveal(this.#cells[this.cursor]);
    this.#grid.focus({ preventScroll: true });
    return true;
  }

  /** The digit that a key stands for: 0 to erase, or null. A letter may be of either case. @param {Stroke} stroke */
  digitOf({ key }) {
    const digit = key.length === 1 && (this.drawing?.symbols.indexOf(key.toUpperCase()) ?? -1) + 1;
    return digit || (["0", "Backspace", "Delete"].includes(key) ? 0 : null);
  }

  /** A zoomed board scrolls to a part of it. @param {Element | undefined} part */
  #reveal(part) {
    const stage = this.element.closest(".zoomed .stage");
    if (stage) reveal(stage, part);
  }

  /** @param {Drawing} drawing */
  #layOut({ size, layout }) {
    this.#cells = [];
    const places = layout.map((cell) => {
      if (cell === null) return element("div", { className: "hole", ariaHidden: "true" });
      this.#cells[cell] = element("div", { role: "gridcell", id: `${this.#id}-${cell}` });
      return this.#cells[cell];
    });
    const rows = [...Array(size).keys()].map((row) => places.slice(row * size, (row + 1) * size));
    const roleOf = (/** @type {HTMLElement[]} */ cells) => (cells.some((each) => each.role) ? "row" : "none");
    fill(this.#grid, ...rows.map((cells) => element("div", { role: roleOf(cells) }, ...cells)));
    this.element.style.setProperty("--size", String(size));
    this.selected.clear();
    this.cursor = 0;
  }

  /** @param {Drawing} drawing @param {number} cell @param {number} number of a trial */
  #describe({ names, symbols, digits, givens, candidates }, cell, number) {
    const kind = number ? "trial" : givens[cell] ? "given" : digits[cell] ? "entry" : "open";
    const listed = candidates[cell].map((digit) => symbols[digit - 1]).join(" ");
    if (kind === "open" && !listed) return say("empty-cell", { cell: names[cell] });
    return say(`play.cell.${kind}`, {
      cell: names[cell],
      digit: symbols[digits[cell] - 1],
      candidates: listed,
      number,
    });
  }

  #showSelection() {
    if (!this.drawing) return;
    const { houses, digits } = this.drawing;
    const [only] = this.#selectsSeveral && this.selected.size === 1 ? this.selected : [];
    const near = new Set(houses.filter((house) => house.includes(only)).flat());
    this.#cells.forEach((each, cell) => {
      const kind = digits[only] && digits[cell] === digits[only] ? "same" : near.has(cell) ? "near" : "";
      update(each, { "aria-selected": String(this.selected.has(cell)), class: kind });
    });
    this.#grid.setAttribute("aria-activedescendant", this.#cells[this.cursor].id);
    this.onSelect();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button || !event.isPrimary) return;
    [this.#last, this.#isDragging] = [event, false];
    const { cell } = this.#at(event);
    if (!this.#selectsSeveral || this.#pans || cell === null) return;
    if (this.#choose(cell, event)) this.#grid.setPointerCapture(event.pointerId);
  }

  /** Select a cell, or take it out of several. Say whether it is selected. @param {number} cell @param {MouseEvent} event */
  #choose(cell, event) {
    const adds = this.isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
    if (adds && this.selected.delete(cell)) this.#showSelection();
    else this.select(cell, { adds });
    return this.selected.has(cell);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const isHeld = event.isPrimary && this.#grid.hasPointerCapture(event.pointerId);
    if (!this.#selectsSeveral || !isHeld || this.#pans) return;
    const last = this.#last ?? event;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    this.#isDragging ||= distance > Math.max(SLIP.pixels, SLIP.cells * this.#cells[0].offsetWidth);
    if (!this.#isDragging) return;
    for (const point of pointsBetween(last, event, 8)) {
      const { cell, fromMiddle } = this.#at(point);
      if (cell === null || cell === this.cursor) continue;
      if (fromMiddle < 0.45) this.select(cell, { adds: true }); // and not at a corner
    }
    this.#last = event;
  }

  /** @param {Point} point */
  #at(point, { mustShow = false } = {}) {
    const { spots, candidates } = /** @type {Drawing} */ (this.drawing);
    const [x, y] = this.locate(point).map((length) => Math.max(0, Math.min(this.size - 0.001, length)));
    const cell = this.cellAt(Math.floor(y), Math.floor(x));
    const from = (/** @type {number[]} */ [across, down]) => Math.hypot((x % 1) - across, (y % 1) - down);
    const digits = mustShow ? candidates[cell ?? 0] : spots.map((_, index) => index + 1);
    const [digit = 0] = digits.toSorted((a, b) => from(spots[a - 1]) - from(spots[b - 1]));
    return { cell, digit, fromDigit: digit ? from(spots[digit - 1]) : 1, fromMiddle: from([0.5, 0.5]) };
  }
}

/** A quick drag leaps, so the points that it passed are filled in, some pixels apart. @param {Point} from @param {Point} to @param {number} pitch */
export function* pointsBetween(from, to, pitch) {
  const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const steps = Math.ceil(Math.hypot(across, down) / pitch);
  for (let step = 1; step <= steps; step++)
    yield { clientX: from.clientX + (across * step) / steps, clientY: from.clientY + (down * step) / steps };
}

/** Replace only the parts that differ, as text is slow to lay out. @param {Element} shown @param {Element} wanted */
function redraw(shown, wanted) {
  const [olds, news] = [[...shown.children], [...wanted.children]];
  if (olds.length !== news.length) return shown.replaceChildren(...news);
  olds.forEach((old, index) => {
    const next = news[index];
    if (old.isEqualNode(next)) return;
    if (next.children.length && old.cloneNode().isEqualNode(next.cloneNode())) redraw(old, next);
    else old.replaceWith(next);
  });
}

/** Write only what has changed, as each write restyles. @param {Element} cell @param {Record<string, string>} attributes */
function update(cell, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (cell.getAttribute(name) !== value) cell.setAttribute(name, value);
  }
}

/**
 * Show how far a proof has got, on a board or on its graph. Without a lighting, all of it shows.
 * @param {Element} figure
 * @param {import("./walk.js").Lighting | null} lighting
 */
export function light(figure, lighting) {
  figure.classList.toggle("stepping", lighting !== null);
  for (const mark of figure.querySelectorAll("[data-mark]")) {
    mark.setAttribute("class", lighting?.get(mark.getAttribute("data-mark") ?? "") ?? "");
  }
}
