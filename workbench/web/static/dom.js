// Making elements. Text stays text: only `drawn` takes markup, which is the server's own SVG.

/** @typedef {Node | string | false | null | undefined} Child */

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  select: "M4 4h7v7H4zM13 13h7v7h-7zM16.5 4v7M13 7.5h7",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  more: "M4 7h16M4 12h16M4 17h16",
  pause: "M9 6v12M15 6v12",
  previous: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  zoom: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M14.5 14.5 20 20M7.5 10h5M10 7.5v5",
  digit: "M15.5 6h-6l-.5 5.2c4-1.7 7 .3 7 3.3s-3.5 4.8-7.5 2.5",
  line: "M5 19v-7l7-7h7",
  cage: "M5 8V5h3M11 5h2M16 5h3v3M19 11v2M19 16v3h-3M13 19h-2M8 19H5v-3M5 13v-2",
  edge: "M12 3v6M12 15v6M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  corner: "M12 3v5M12 16v5M3 12h5M16 12h5M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0",
  cell: "M4 4h16v16H4zM8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0",
  outside: "M2 12h7M6 9l3 3-3 3M22 5h-9v14h9M13 12h9",
  region: "M4 4h16v8h-8v8H4z",
  theme: "M20 14A8.3 8.3 0 1 1 10 4a7 7 0 0 0 10 10z",
};

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Name]>>} properties
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Name]>}
 */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  return fill(made, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** A live region is read aloud at each write, so an equal text is left alone. @param {Element} part @param {string} text */
export function write(part, text) {
  if (part.textContent !== text) part.textContent = text;
}

/** A press on this part leaves the keyboard with the board. @template {HTMLElement} Part @param {Part} part */
export function withoutFocus(part) {
  part.onmousedown = (event) => event.preventDefault();
  return part;
}

/** @param {string} className @param {Child[]} children */
export const box = (className, ...children) => element("div", { className }, ...children);

/** Make a paragraph for each line, indented as it is. @param {string[]} texts */
export function paragraphs(texts) {
  const lines = texts.flatMap((text) => text.split("\n")).filter(Boolean);
  return lines.map((line) => {
    const paragraph = element("p", {}, line.trim());
    paragraph.style.marginLeft = `${0.4 * (line.length - line.trimStart().length)}em`;
    return paragraph;
  });
}

/** @type {MouseEvent | undefined} */
let lastClick;
addEventListener("click", (event) => (lastClick = event));

/**
 * The second click of a double click would act on whatever the first has brought up, unseen.
 * So it counts only on a button that `repeats`, such as Undo, and only if that had the first click too.
 * Phones also count quick taps on neighbouring buttons as double, so the place must be the same.
 * @param {Child} label
 * @param {() => unknown} action
 */
export function button(label, action, className = "", { repeats = false } = {}) {
  const made = element("button", { type: "button", className }, label);
  made.onclick = ({ detail }) => {
    const { clientX = -1, clientY = -1, target } = lastClick ?? {};
    const isDouble = detail > 1 && made.contains(document.elementFromPoint(clientX, clientY));
    if (!isDouble || (repeats && target instanceof Node && made.contains(target))) action();
  };
  return made;
}

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  drawn("icon", `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`);

/** A button that shows only a sign, and has its label for a tooltip. @param {Child} sign @param {string} label @param {() => unknown} action */
export const signButton = (sign, label, action, options = {}) =>
  Object.assign(button(sign, action, "plain", options), { ariaLabel: label, title: label });

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} action */
export const iconButton = (name, label, action) => signButton(icon(name), label, action, { repeats: true });

/** A button with its label under its icon. @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} action */
export const actionButton = (name, label, action) =>
  fill(button(null, action, "labelled", { repeats: true }), icon(name), label);

/** @param {string} className @param {string} svg */
export function drawn(className, svg) {
  const holder = element("span", { className });
  holder.innerHTML = svg;
  return holder;
}

/** @param {string} label @param {[string, string][]} options each a value and its words */
export function menu(label, options, value = "") {
  const listed = options.map(([key, text]) =>
    element("option", { value: key, selected: key === value }, text),
  );
  return element("select", { ariaLabel: label }, ...listed);
}

/** Buttons of which one is pressed. */
export class Switch {
  /** @param {string} label @param {Record<string, string>} options @param {(value: string) => unknown} onPress */
  constructor(label, options, onPress) {
    const press = (/** @type {string} */ value) => {
      this.set(value);
      onPress(value);
    };
    this.buttons = new Map(
      Object.entries(options).map(([key, text]) => [key, button(text, () => press(key))]),
    );
    this.element = element(
      "div",
      { className: "switch", role: "group", ariaLabel: label },
      ...this.buttons.values(),
    );
    this.value = Object.keys(options)[0];
    this.set(this.value);
  }

  /** @param {string} value */
  set(value) {
    this.value = value;
    for (const [key, each] of this.buttons) each.ariaPressed = String(key === value);
  }
}

/**
 * Scroll a box, and not the page, until a part of it shows.
 * @param {Element} container
 * @param {Element | null | undefined} part
 */
export function reveal(container, part) {
  if (!part) return;
  const [outer, inner] = [container.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    container.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) / 2);
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    container.scrollLeft += inner.left - outer.left - Math.max(0, (outer.width - inner.width) / 2);
  }
}
