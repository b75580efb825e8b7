// One dialog at a time.

import { box, button, element, fill, iconButton } from "./dom.js";
import { notices } from "./notices.js";
import { say } from "./setup.js";

export const dialog = element("dialog");
dialog.setAttribute("aria-labelledby", "dialog-title");
dialog.onmousedown = (event) => {
  if (event.target === dialog && event.detail < 2) dialog.close();
};
dialog.onclose = () => dialog.open || dialog.before(notices);

/** @param {string} title @param {import("./dom.js").Child[]} content */
export function showDialog(title, ...content) {
  const close = iconButton("close", say("close"), () => dialog.close());
  dialog.close();
  fill(
    dialog,
    box("dialog-body", box("bar", element("h2", { id: "dialog-title" }, title), close), ...content),
    notices, // all that is outside a dialog is dimmed and dead
  );
  dialog.showModal();
}

/** A button that closes the dialog first. @param {string} label @param {() => unknown} action */
export function choice(label, action, className = "") {
  const choose = () => {
    dialog.close();
    action();
  };
  return button(label, choose, className);
}

/** A choice in a list of saved games or drafts. @param {{title: string, details: string}} saved @param {() => unknown} action */
export const savedRow = ({ title, details }, action) =>
  fill(choice(title, action), title, element("small", {}, details));

/** The text is shown as well, as a page from another machine may not use the clipboard. */
export function showText(/** @type {string} */ title, /** @type {string} */ text, note = "") {
  const area = element("textarea", { value: text, readOnly: true, rows: 10, ariaLabel: title });
  const copy = button(say("copy"), async () => {
    area.select();
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = say("copied");
    } catch {
      copy.textContent = say("copy-by-hand");
    }
  });
  copy.className = "main";
  copy.autofocus = true;
  showDialog(title, note && element("p", {}, note), area, box("row", copy));
}

/** @param {string} view */
export function showKeys(view) {
  const rows = say(`${view}.keys`)
    .split("\n")
    .map((line) => line.split(" | "))
    .flatMap(([keys, meaning]) => [element("dt", {}, keys), element("dd", {}, meaning)]);
  showDialog(say("keys"), element("dl", { className: "keys", tabIndex: 0 }, ...rows));
}
