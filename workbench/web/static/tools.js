// The editor's tools: one for each form of clue, with the kinds of that form to choose from.

import { box, button, drawn, element, fill, icon, reveal, Switch, withoutFocus } from "./dom.js";
import { say } from "./setup.js";

/** @typedef {import("./answers.js").Kind} Kind */

const FORMS = /** @type {const} */ (["digit", "line", "cage", "edge", "corner", "cell", "outside", "region"]);

export class Tools {
  /** @type {Kind[]} */
  #kinds = [];
  /** @type {Record<string, number>} for each form, the place of the kind that was chosen last */
  #chosen = {};
  #onChange;
  #forms = new Switch(
    say("editor.tools"),
    Object.fromEntries(FORMS.map((form) => [form, say(`editor.tool.${form}`)])),
    (form) => this.choose(form),
  );
  #list = element("div", { className: "kinds", role: "group", ariaLabel: say("editor.kinds") });
  element = withoutFocus(box("tools", this.#forms.element, this.#list));

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const form of FORMS) this.#forms.buttons.get(form)?.prepend(icon(form));
  }

  get form() {
    return this.#forms.value;
  }

  /** @returns {Kind | undefined} */
  get kind() {
    return this.#ofForm[this.#chosen[this.form] ?? 0];
  }

  get #ofForm() {
    return this.#kinds.filter((kind) => kind.form === this.form);
  }

  /** @param {Kind[]} kinds */
  offer(kinds) {
    if (kinds.length !== this.#kinds.length) this.#chosen = {};
    this.#kinds = kinds;
    this.#show();
  }

  /** The kind that would draw a clue again, if one would. @param {import("./answers.js").Clue} clue */
  kindOf({ kind, form, written }) {
    const alike = this.#kinds.filter((each) => each.name === kind && each.form === form);
    return alike.find((each) => each.sign === written) ?? alike.at(0);
  }

  /** @param {string} form @param {Kind} [kind] */
  set(form, kind) {
    this.#forms.set(form);
    if (kind) this.#chosen[form] = this.#ofForm.indexOf(kind);
    this.#show();
  }

  /** @param {string} form @param {Kind} [kind] */
  choose(form, kind) {
    this.set(form, kind);
    this.#onChange();
  }

  /** @param {string} key */
  takeKey(key) {
    const next = (/** @type {readonly any[]} */ all, /** @type {unknown} */ one, /** @type {number} */ by) =>
      all.at((all.indexOf(one) + by) % all.length);
    const [tool, kind] = [{ t: 1, T: -1 }[key], { "]": 1, "[": -1 }[key]];
    if (tool) this.choose(next(FORMS, this.form, tool));
    if (kind) this.choose(this.form, next(this.#ofForm, this.kind, kind));
    return Boolean(tool || kind);
  }

  #show() {
    const hadFocus = this.#list.contains(document.activeElement);
    const buttons = this.#ofForm.map((kind) => {
      const made = button(drawn("ink", kind.picture), () => this.choose(kind.form, kind));
      made.append(kind.label);
      return Object.assign(made, { title: kind.rule, ariaPressed: String(kind === this.kind) });
    });
    const scrolled = this.#list.scrollLeft;
    fill(this.#list, ...buttons).scrollLeft = scrolled;
    const pressed = buttons.find((each) => each.ariaPressed === "true");
    reveal(this.#list, pressed);
    if (hadFocus) pressed?.focus();
  }
}
