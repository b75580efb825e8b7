// Puzzles that come in: typed, pasted, dropped or photographed. The shelf has those of the latest source.

import { readAddress, visit } from "./address.js";
import { choice, dialog, showDialog } from "./dialogs.js";
import { box, button, element } from "./dom.js";
import { tell } from "./notices.js";
import { ask } from "./server.js";
import { say, setup, thisTab } from "./setup.js";

/** @type {import("./answers.js").Shelf} */
export let shelf = thisTab.get("shelf") ?? { entries: [], hasMore: false };

const megabytes = setup.mostUploadBytes / 2 ** 20;

export function showOpenDialog() {
  const area = element("textarea", {
    rows: 6,
    autofocus: true,
    spellcheck: false,
    ariaLabel: say("open.text"),
  });
  area.placeholder = say("open.text");
  const picker = (/** @type {string} */ label, /** @type {Record<string, string>} */ attributes) => {
    const input = element("input", { type: "file", hidden: true, onchange: () => takeIn(input.files?.[0]) });
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
    return [input, button(label, () => input.click())];
  };
  showDialog(
    say("open.title"),
    area,
    box(
      "row",
      button(say("open.read"), () => takeIn(area.value), "main"),
      ...picker(say("open.file"), {}),
      ...picker(say("open.camera"), { accept: "image/*", capture: "environment" }),
      choice(say("open.blank"), () => visit("study", { edit: "1" })),
    ),
    element("p", { className: "faint" }, say("open.note", { megabytes })),
  );
}

/** @param {Blob | string | undefined} content */
async function takeIn(content) {
  if (!content || (typeof content === "string" && !content.trim())) return;
  dialog.close();
  const upload = new Blob([content]);
  if (upload.size > setup.mostUploadBytes)
    return tell(say("open.too-large", { megabytes }), { isError: true });
  const readable = await upload.arrayBuffer().catch(() => null); // a folder is not
  if (!readable) return tell(say("open.unreadable"), { isError: true });
  const found = await ask("read", new Blob([readable]));
  if (found) shelve(found, { toPlay: readAddress().view === "play" });
}

/** A photo is always compared with its reading first. @param {import("./answers.js").Shelf} found */
export function shelve(found, { toPlay = false } = {}) {
  shelf = found;
  thisTab.set("shelf", found);
  tell("");
  if (toPlay && !found.entries.some((entry) => entry.photo)) visit("play", { shelf: "1" });
  else studyEntry();
}

export function studyEntry(index = shelf.entries.findIndex((entry) => entry.sheet)) {
  const { sheet, photo, error = "" } = shelf.entries[index] ?? {};
  if (sheet) visit("study", { ...sheet, entry: String(index + 1), edit: photo ? "1" : "" });
  else tell(error, { isError: true });
}

export function takeDropsAndPastes() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeIn(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && event.target instanceof HTMLTextAreaElement) return;
    takeIn(text?.trim() ? text : event.clipboardData?.files[0]); // a spreadsheet copies a picture too
  });
}
