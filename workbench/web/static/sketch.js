// Drawing on the board: where a pointer goes, and what the editor lays over the picture.

import { pointsBetween } from "./board.js";
import { box, button, drawn, fill, withoutFocus } from "./dom.js";
import { say } from "./setup.js";

/** @typedef {import("./board.js").Point} Point */
/** @typedef {{form: string, cells: number[]}} Figure */
/** @typedef {{cell: number, x: number, y: number}} Spot a cell, and how far from its middle, in cells */

const MIDDLE = 0.42; // of a cell: a drag counts the cells whose middle it comes so near to, and can cut corners
const HEADINGS = { "↓": [1, 0], "→": [0, 1], "←": [0, -1], "↑": [-1, 0] };
const DIAGONALS = { "↘": [1, 1], "↙": [1, -1], "↗": [-1, 1], "↖": [-1, -1] };

/** Go on to a cell. A line that turns back loses its end. @param {number[]} path @param {number} cell @param {string} form */
export function extended(path, cell, form) {
  if (form !== "line") return path.includes(cell) ? path : [...path, cell];
  return cell === path.at(-1) ? path : cell === path.at(-2) ? path.slice(0, -1) : [...path, cell];
}

export class Sketch {
  /** @type {(spot: Spot) => void} */
  onTap = () => {};
  /** @type {(cells: number[]) => void} */
  onDrag = () => {};
  /** A press outside the grid, with the cells that it looks along. @type {(cells: number[]) => void} */
  onRay = () => {};

  #board;
  #form = ""; // of what is being drawn; none leaves the pointer to the board
  #ringKey = "";
  /** @type {(Spot & {trail: number[], hasMoved: boolean, last: Point}) | null} */
  #press = null;
  #marks = box("sketch");
  #live = box("sketch");
  #ring = box("sketch ring");

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    const surface = board.element;
    surface.append(this.#marks, this.#live, this.#ring);
    surface.addEventListener("pointerdown", (event) => {
      const isOnCell = event.target instanceof Element && event.target.closest(".cells");
      const spot = this.#form && isOnCell && event.isPrimary && !event.button && this.#spotAt(event);
      this.#press = spot ? { ...spot, trail: [spot.cell], hasMoved: false, last: event } : null;
      if (spot) event.target.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", () => {
      const press = this.#release();
      if (press && !press.hasMoved) this.onTap(press);
      else if (press && press.trail.length > 1) this.onDrag(press.trail);
    });
    surface.addEventListener("pointercancel", () => this.#release());
    surface.addEventListener("pointerleave", () => this.#press || fill(this.#live));
    surface.addEventListener("click", () => this.#form && board.select(null));
  }

  /** Take the pointer for a form of clue, or leave it. The rays that are `taken` have a clue. @param {string} form */
  use(form, { isDiagonal = false, taken = [""] } = {}) {
    const { element, drawing } = this.#board;
    this.#form = element.dataset.form = form;
    if (!drawing) return;
    const cell = drawing.width / drawing.size;
    const needsRoom = form === "outside" && drawing.corner < cell; // as the first such clue will
    element.classList.toggle("shrunk", needsRoom);
    element.style.setProperty("--shrunk", String(1 / (1 + 2 * cell)));
    const key = form === "outside" ? String([isDiagonal, drawing.layout]) : "";
    if (key !== this.#ringKey) fill(this.#ring, ...(key ? this.#ringButtons(isDiagonal) : []));
    this.#ringKey = key;
    for (const each of this.#ring.querySelectorAll("button"))
      each.className = taken.includes(each.value) ? "taken" : "";
  }

  /** Lay figures over the board. Each key is the class of some. @param {Record<string, Figure[]>} figures */
  show(figures) {
    this.#draw(this.#marks, figures);
  }

  /** The cells from the grid's edge, through one cell and on through a neighbour. @param {number[]} cells */
  rayThrough([first, second], isDiagonal = false) {
    const [down, right] = this.#stepBetween(first, second);
    const known = Object.values(isDiagonal ? DIAGONALS : HEADINGS).some(
      ([a, b]) => a === down && b === right,
    );
    return known ? this.#ray(this.#ray(first, -down, -right).at(-1) ?? first, down, right) : [];
  }

  /** The cells of the edge or the corner that is nearest to a spot, or else its cell. @param {Spot} spot */
  cellsAt({ cell, x, y }, form = this.#form) {
    const [row, column] = this.#board.placeOf(cell);
    /** @type {number[][][]} */
    const ways =
      form === "edge"
        ? Object.values(HEADINGS).map((way) => [way])
        : Object.values(DIAGONALS).map(([down, right]) => [
            [down, right],
            [down, 0],
            [0, right],
          ]);
    const places = ways
      .toSorted(([a], [b]) => (b[0] - a[0]) * y + (b[1] - a[1]) * x)
      .map((steps) => steps.map(([down, right]) => this.#board.cellAt(row + down, column + right)));
    const others = ["edge", "corner"].includes(form) && places.find((cells) => !cells.includes(null));
    return [cell, .../** @type {number[]} */ (others || [])];
  }

  /** @param {number[]} cells */
  shareAnEdge([first, second]) {
    return Math.hypot(...this.#stepBetween(first, second)) === 1;
  }

  #release() {
    const press = this.#press;
    this.#press = null;
    fill(this.#live);
    return press;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, form] = [this.#press, this.#form];
    if (!form || !event.isPrimary) return;
    if (!press) {
      const spot = ["edge", "corner"].includes(form) && event.pointerType === "mouse" && this.#spotAt(event);
      return this.#draw(this.#live, { aimed: spot ? [{ form, cells: this.cellsAt(spot) }] : [] });
    }
    for (const point of pointsBetween(press.last, event, 4)) {
      const spot = this.#spotAt(point);
      const isThere =
        spot && Math.hypot(spot.x, spot.y) < (form === "line" || form === "outside" ? MIDDLE : 0.48);
      // A finger slips, and one that begins near an edge is soon over it.
      if (!isThere || (!press.hasMoved && this.#distance(press, spot) < 0.5)) continue;
      press.trail = extended(press.trail, spot.cell, form);
      press.hasMoved ||= press.trail.length > 1;
    }
    press.last = event;
    const figure = { form: form === "line" ? form : "cage", cells: press.trail };
    if (press.hasMoved) this.#draw(this.#live, { begun: [figure] });
  }

  /** @param {Spot} one @param {Spot} other */
  #distance(one, other) {
    const [down, right] = this.#stepBetween(one.cell, other.cell);
    return Math.hypot(right + other.x - one.x, down + other.y - one.y);
  }

  /** How many rows down and columns right one cell is from another. @param {number} from @param {number} to */
  #stepBetween(from, to) {
    const [[row, column], [toRow, toColumn]] = [from, to].map((cell) => this.#board.placeOf(cell));
    return [toRow - row, toColumn - column];
  }

  /** @param {Point} point @returns {Spot | null} */
  #spotAt(point) {
    const [x, y] = this.#board.locate(point);
    const cell = this.#board.cellAt(Math.floor(y), Math.floor(x));
    return cell === null ? null : { cell, x: (x % 1) - 0.5, y: (y % 1) - 0.5 };
  }

  /** @param {number} cell @param {number} down @param {number} right @returns {number[]} */
  #ray(cell, down, right) {
    const [row, column] = this.#board.placeOf(cell);
    const next = this.#board.cellAt(row + down, column + right);
    return next === null ? [cell] : [cell, ...this.#ray(next, down, right)];
  }

  /** Keys have their own way to these places, so Tab passes them by. @param {boolean} isDiagonal */
  #ringButtons(isDiagonal) {
    const { layout = [], names = [] } = this.#board.drawing ?? {};
    return layout.flatMap((cell) =>
      Object.entries(isDiagonal ? DIAGONALS : HEADINGS).flatMap(([sign, [down, right]]) => {
        if (cell === null) return [];
        const [[row, column], ray] = [this.#board.placeOf(cell), this.#ray(cell, down, right)];
        if (this.#board.cellAt(row - down, column - right) !== null || ray.length < 2) return [];
        const made = button(sign, () => this.onRay(ray), "", { repeats: true });
        const [side, back] = isDiagonal ? [0.5, 0.75] : [0.9, 1];
        const lengths = {
          top: row + 0.5 - back * down,
          left: column + 0.5 - back * right,
          width: side,
          height: side,
        };
        for (const [name, length] of Object.entries(lengths))
          made.style.setProperty(name, `${(100 * length) / this.#board.size}%`);
        const ariaLabel = say("editor.ray", { first: names[cell], last: names[ray.at(-1) ?? cell] });
        return [Object.assign(withoutFocus(made), { ariaLabel, tabIndex: -1, value: String(ray) })];
      }),
    );
  }

  /** @param {Element} layer @param {Record<string, Figure[]>} figures */
  #draw(layer, figures) {
    const { size } = this.#board;
    const shapes = Object.entries(figures).flatMap(([name, some]) =>
      some.filter(({ cells }) => cells.length).map((each) => `<g class="${name}">${this.#shapeOf(each)}</g>`),
    );
    const svg = `<svg aria-hidden="true" viewBox="0 0 ${size} ${size}">${shapes.join("")}</svg>`;
    fill(layer, shapes.length > 0 && drawn("", svg));
  }

  /** @param {Figure} figure */
  #shapeOf({ form, cells }) {
    const points = cells
      .map((cell) => this.#board.placeOf(cell))
      .map(([row, column]) => [column + 0.5, row + 0.5]);
    const ring = (/** @type {number[]} */ [x, y], radius = 0) =>
      `<circle cx="${x}" cy="${y}" r="${radius}"/>`;
    const [first, second = first] = points;
    if (form === "line") return `<path d="M${first}L${points.join("L")}"/>`;
    if (form === "outside") return ring([2 * first[0] - second[0], 2 * first[1] - second[1]], 0.45);
    if (form === "edge" || form === "corner") {
      const mean = (axis = 0) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
      return ring([mean(0), mean(1)], form === "edge" ? 0.26 : 0.38);
    }
    return points.map(([x, y]) => `<rect x="${x - 0.5}" y="${y - 0.5}" width="1" height="1"/>`).join("");
  }
}
