// The board: the server's drawing, under a grid of cells to point at, select and read aloud.

import { box, drawn, element, fill } from "./dom.js";
import { say } from "./setup.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

let boards = 0;

export class Board {
  /** @type {import("./answers.js").Drawing | null} */
  drawing = null;
  /** @type {Set<number>} */
  selected = new Set();
  cursor = 0;
  isAdding = false; // whether a tap adds to the selection
  onSelect = () => {};
  /** A click, with the nearest candidate. @type {(cell: number, digit: number) => void} */
  onPick = () => {};
  /** A right click, with the digit whose place is nearest. @type {((cell: number, digit: number) => void) | null} */
  onMark = null;
  /** A double click right on a candidate. @type {(cell: number, digit: number) => void} */
  onConfirm = () => {};

  #id = `board${++boards}`;
  #selectsSeveral;
  /** @type {PointerEvent | null} */
  #last = null; // of a press or a drag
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
      if (!selectsSeveral) this.select(cell);
      this.onPick(cell, digit);
      if (event.detail === 2 && fromDigit < 0.15 && this.#last?.pointerType === "mouse")
        this.onConfirm(cell, digit);
    };
    this.#grid.oncontextmenu = (event) => {
      if (!this.onMark) return;
      event.preventDefault();
      const { cell, digit } = this.#at(event);
      if (event.button === 2) this.onMark(cell, digit); // and not a long touch
    };
  }

  get hasFocus() {
    return document.activeElement === this.#grid;
  }

  /** @param {import("./answers.js").Drawing} drawing */
  show(drawing) {
    if (drawing === this.drawing) return;
    const isResized = drawing.size !== this.drawing?.size;
    this.drawing = drawing;
    if (isResized) this.#layOut(drawing.size);
    this.element.hidden = false;
    this.element.style.setProperty("--corner", `${100 * drawing.corner}%`);
    this.element.style.setProperty("--width", `${100 * drawing.width}%`);
    redraw(this.#picture, drawn("", drawing.svg));
    this.#picture.classList.remove("stepping");
    this.#cells.forEach((each, cell) => {
      const trial = (drawing.trials ?? []).indexOf(cell) + 1;
      update(each, {
        "aria-label": this.#describe(drawing, cell, trial),
        "aria-invalid": String(drawing.wrong.includes(cell)),
        "data-colour": String(drawing.colours?.[cell] ?? ""),
        "data-trial": trial ? `T${trial}` : "",
      });
    });
    this.#showSelection();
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

  /** Whether it was an arrow, which moves the cursor. @param {KeyboardEvent} event */
  takeArrow(event) {
    if (!(event.key in ARROWS) || !this.drawing) return false;
    const [down, right] = this.selected.size ? ARROWS[event.key] : [0, 0];
    const { size } = this.drawing;
    const row = (Math.floor(this.cursor / size) + down + size) % size;
    this.select(row * size + ((this.cursor + right + size) % size), {
      adds: this.#selectsSeveral && event.shiftKey,
    });
    this.#grid.focus({ preventScroll: true });
    return true;
  }

  /** The digit that a key stands for: 0 to erase, or null. @param {KeyboardEvent} event */
  digitOf(event) {
    if (["0", "Backspace", "Delete"].includes(event.key)) return 0;
    const sign = (event.shiftKey && event.code.match(/^Digit([1-9])$/)?.[1]) || event.key;
    return (sign.length === 1 && (this.drawing?.symbols.indexOf(sign) ?? -1) + 1) || null;
  }

  /** @param {number} size */
  #layOut(size) {
    const count = (/** @type {number} */ length) => [...Array(length).keys()];
    this.#cells = count(size * size).map((cell) =>
      element("div", { role: "gridcell", id: `${this.#id}-${cell}` }),
    );
    const rows = count(size).map((row) => this.#cells.slice(row * size, (row + 1) * size));
    fill(this.#grid, ...rows.map((cells) => element("div", { role: "row" }, ...cells)));
    this.element.style.setProperty("--size", String(size));
    this.selected.clear();
    this.cursor = 0;
  }

  /** @param {import("./answers.js").Drawing} drawing @param {number} cell @param {number} number of a trial */
  #describe({ names, digits, givens, candidates }, cell, number) {
    const kind = number ? "trial" : givens[cell] ? "given" : digits[cell] ? "entry" : "open";
    const listed = candidates[cell].join(" ");
    if (kind === "open" && !listed) return say("empty-cell", { cell: names[cell] });
    return say(`play.cell.${kind}`, { cell: names[cell], digit: digits[cell], candidates: listed, number });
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
    if (!this.#selectsSeveral || event.button || !event.isPrimary) return;
    const { cell } = this.#at(event);
    this.#last = event;
    const adds = this.isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
    if (adds && this.selected.delete(cell)) return this.#showSelection();
    this.#grid.setPointerCapture(event.pointerId);
    this.select(cell, { adds });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#selectsSeveral || !event.isPrimary || !this.#grid.hasPointerCapture(event.pointerId)) return;
    const { clientX: x, clientY: y } = this.#last ?? event;
    const steps = Math.ceil(Math.hypot(event.clientX - x, event.clientY - y) / 8); // a quick drag leaps
    for (let step = 1; step <= steps; step++) {
      const clientX = x + ((event.clientX - x) * step) / steps;
      const { cell, fromMiddle } = this.#at({ clientX, clientY: y + ((event.clientY - y) * step) / steps });
      if (fromMiddle < 0.45 && cell !== this.cursor) this.select(cell, { adds: true }); // and not at a corner
    }
    this.#last = event;
  }

  /** @param {{clientX: number, clientY: number}} event */
  #at(event, { mustShow = false } = {}) {
    const { size, spots, candidates } = /** @type {import("./answers.js").Drawing} */ (this.drawing);
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top].map((length) =>
      Math.max(0, Math.min(size - 0.001, (size * length) / width)),
    );
    const cell = Math.floor(y) * size + Math.floor(x);
    const from = (/** @type {number[]} */ [across, down]) => Math.hypot((x % 1) - across, (y % 1) - down);
    const digits = mustShow ? candidates[cell] : spots.map((_, index) => index + 1);
    const [digit = 0] = digits.toSorted((a, b) => from(spots[a - 1]) - from(spots[b - 1]));
    return { cell, digit, fromDigit: digit ? from(spots[digit - 1]) : 1, fromMiddle: from([0.5, 0.5]) };
  }
}

/** Only the parts that differ, as text is slow to lay out. @param {Element} shown @param {Element} wanted */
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

/** Only what has changed, as each write restyles. @param {Element} cell @param {Record<string, string>} attributes */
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
