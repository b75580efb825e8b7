// A step's proof, link by link. The board, the graph and the sentence are lit together.

import { light } from "./board.js";
import { box, button, drawn, element, fill, iconButton, reveal } from "./dom.js";
import { say } from "./setup.js";

/** @typedef {import("./answers.js").Proof} Proof */
/** @typedef {Map<string, "reached" | "cause" | "lit">} Lighting by the names of marks */
/**
 * A chain that is open. Before its first frame and after its last, the whole of it shows.
 * @typedef {{proof: Proof, frame: number, list: HTMLElement, items: HTMLElement[]}} OpenChain
 */

export class Walk {
  element = box("walk");
  #board;
  /** @type {OpenChain[]} the outermost first */
  #chains = [];
  /** @type {(inner: number) => Promise<Proof | null>} */
  #loadInner = async () => null;
  #counter = element("span", { className: "counter", role: "status" });
  #previous = iconButton("previous", say("walk.previous"), () => this.move(-1));
  #next = iconButton("next", say("walk.next"), () => this.move(1));
  #whole = button(say("walk.whole"), () => this.#go(this.#chains.length - 1, -1));
  #stepper = box("stepper", this.#previous, this.#counter, this.#next, this.#whole);
  #lines = element("div", { className: "lines", tabIndex: 0, role: "region", ariaLabel: say("walk.lines") });
  #graph = element("div", { className: "graph", tabIndex: 0, role: "img", ariaLabel: say("walk.graph") });
  #legend = box("legend");
  #drawnGraph = "";

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {Proof} proof @param {(inner: number) => Promise<Proof | null>} loadInner */
  show(proof, loadInner) {
    this.#loadInner = loadInner;
    this.#chains = [this.#opened(proof, 0)];
    const isChain = proof.frames.length > 0;
    this.element.classList.toggle("chain", isChain);
    fill(
      this.element,
      isChain && this.#stepper,
      fill(this.#lines, this.#chains[0].list),
      proof.graphs.length > 0 && this.#graph,
      proof.eureka && element("p", { className: "eureka" }, proof.eureka),
      this.#legend,
      proof.note && element("p", { className: "faint" }, proof.note),
    );
    this.#lines.scrollTop = 0;
    this.redraw();
  }

  clear() {
    this.#chains = [];
    fill(this.element);
  }

  /** Past either end of an inner chain, the outer one goes on. Whether there was a link to go to. */
  move(/** @type {number} */ by) {
    const depth = this.#chains.length - 1;
    if (!this.#chains[0]?.proof.frames.length) return false;
    const { proof, frame } = this.#chains[depth];
    if (frame + by >= -1 && frame + by <= proof.frames.length) this.#go(depth, frame + by);
    else if (depth) this.#go(depth - 1, this.#chains[depth - 1].frame);
    else return false;
    return true;
  }

  redraw() {
    const chain = this.#chains.at(-1);
    if (!chain) return;
    const { proof, frame, items } = chain;
    const now = proof.frames[frame];
    const lighting = now ? lightingOf(proof, frame) : null;
    this.#board.show(proof.boards[now ? now.branch + 1 : 0]);
    this.#board.light(lighting);
    const graph = now ? proof.graphs[now.branch] : proof.graphs.join("");
    if (graph !== this.#drawnGraph) fill(this.#graph, drawn("ink", graph));
    this.#drawnGraph = graph;
    light(this.#graph, lighting);
    reveal(this.#graph, this.#graph.querySelector(".lit:has(rect)"));
    const lit = now ? items[now.line] : frame < 0 ? null : items.at(-1);
    for (const item of this.#lines.querySelectorAll("li")) item.ariaCurrent = item === lit ? "step" : null;
    reveal(this.#lines, lit?.firstElementChild);
    const count = proof.frames.length;
    const place = now ? say("walk.link", { number: frame + 1, count }) : say("walk.links", { count });
    fill(this.#counter, place, this.#chains.length > 1 && element("small", {}, proof.name));
    this.#previous.ariaDisabled = String(frame < 0 && this.#chains.length === 1);
    this.#next.ariaDisabled = String(frame === count && this.#chains.length === 1);
    this.#whole.ariaDisabled = String(!now);
    fill(this.#legend, drawn("ink", proof.legend ?? ""));
  }

  /** Any chains within the one at that depth close. @param {number} depth @param {number} frame */
  #go(depth, frame) {
    for (const inner of this.#chains.splice(depth + 1)) inner.list.remove();
    this.#chains[depth].frame = frame;
    for (const opener of this.#chains[depth].list.querySelectorAll("[aria-expanded]"))
      opener.ariaExpanded = "false";
    this.redraw();
  }

  /** @param {Proof} proof @param {number} depth @returns {OpenChain} */
  #opened(proof, depth) {
    const items = proof.lines.map(({ text, isIndented, inner }, line) => {
      const frame = proof.frames.findLastIndex((each) => each.line === line);
      const sentence =
        frame < 0 ? element("p", {}, text) : button(text, () => this.#go(depth, frame), "sentence");
      const item = element("li", { className: isIndented ? "indented" : "" }, sentence);
      if (inner) item.append(this.#opener(inner, item, depth, frame));
      return item;
    });
    return { proof, frame: -1, items, list: element("ol", {}, ...items) };
  }

  /** @param {number} inner @param {HTMLElement} item @param {number} depth @param {number} frame */
  #opener(inner, item, depth, frame) {
    const opener = button(say("walk.inner", { number: inner }), async () => {
      const wasOpen = opener.ariaExpanded === "true";
      const proof = wasOpen ? null : await this.#loadInner(inner);
      if (!item.isConnected) return;
      this.#go(depth, frame);
      if (!proof) return;
      const chain = this.#opened(proof, depth + 1);
      this.#chains.push(chain);
      item.append(chain.list);
      opener.ariaExpanded = "true";
      this.#go(depth + 1, 0);
    });
    return Object.assign(opener, { className: "opener", ariaExpanded: "false" });
  }
}

/** @param {Proof} proof @param {number} frame @returns {Lighting} */
function lightingOf({ frames, context = [] }, frame) {
  const now = frames[frame];
  const before = frames.slice(0, frame).filter((each) => each.branch === now.branch);
  /** @type {Lighting} */
  const lighting = new Map();
  for (const name of [...context, ...before.flatMap((each) => each.marks)]) lighting.set(name, "reached");
  for (const name of now.causes) lighting.set(name, "cause");
  for (const name of now.marks) lighting.set(name, "lit");
  return lighting;
}
