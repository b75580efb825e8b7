// The digits as buttons.

import { button, element, fill, withoutFocus } from "./dom.js";
import { say } from "./setup.js";

export const COLOURS = 6;

export class Pad {
  element = withoutFocus(element("div", { className: "pad", role: "group", ariaLabel: say("pad") }));
  #symbols = "";
  /** @type {HTMLButtonElement[]} */
  #keys = [];
  #onPress;

  /** @param {(digit: number) => unknown} onPress */
  constructor(onPress) {
    this.#onPress = onPress;
  }

  /**
   * A digit that is placed as often as it can be is faded, and the marks of a cell are underlined.
   * @param {import("./answers.js").Drawing} drawing
   */
  show({ symbols, complete, candidates }, { asColours = false, pressed = [0], cell = -1 } = {}) {
    if (symbols !== this.#symbols) {
      this.#symbols = symbols;
      const size = symbols.length;
      this.#keys = [...symbols].map((symbol, index) =>
        button(symbol, () => this.#onPress(index + 1), "", { repeats: true }),
      );
      fill(this.element, ...this.#keys);
      this.element.classList.toggle("long", size > 9);
      this.element.style.setProperty("--keys", String(Math.ceil(size / Math.ceil(size / 9))));
    }
    this.#keys.forEach((key, index) => {
      const digit = index + 1;
      key.disabled = asColours && digit > COLOURS;
      key.dataset.colour = asColours && digit <= COLOURS ? String(digit) : "";
      key.classList.toggle("done", !asColours && complete.includes(digit));
      key.classList.toggle("marked", !asColours && Boolean(candidates[cell]?.includes(digit)));
      key.ariaPressed = pressed.includes(digit) ? "true" : null;
    });
  }
}
