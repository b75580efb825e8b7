// The editor's dialogs: a new draft or a saved one, a draft's title and rules, and a clue as text.

import { visit } from "./address.js";
import { choice, dialog, savedRow, showDialog } from "./dialogs.js";
import { box, button, element, menu, paragraphs } from "./dom.js";
import { ask } from "./server.js";
import { say } from "./setup.js";

const SIZES = [...Array(22).keys()].map((index) => index + 4);
const USUAL_SIZES = [4, 6, 8, 9];
const TYPING_MILLISECONDS = 300; // of quiet, before a text is saved

export async function showDrafts() {
  const found = await ask("editor.drafts");
  if (!found) return;
  const fromZero = element("input", { type: "checkbox" });
  const begin = async (/** @type {object} */ grid) => {
    const blank = await ask("editor.blank", { ...grid, lowest: Number(!fromZero.checked) });
    if (blank) visit("study", { ...blank.sheet, edit: "1" });
  };
  const grids = SIZES.flatMap((size) => {
    const heights = [...Array(size).keys()].filter((height) => height > 1 && size % height === 0);
    const boxed = heights.map((height) => ({
      label: say("drafts.boxed", { size, height, width: size / height }),
      grid: { size, box: [height, size / height] },
    }));
    return boxed.length ? boxed : [{ label: `${size}×${size}`, grid: { size } }];
  });
  const others = [...grids, { label: say("drafts.samurai"), grid: { size: 9, is_samurai: true } }];
  const other = menu(
    say("new.size"),
    others.map(({ label }, index) => [String(index), label]),
  );
  const rows = found.drafts.map((row) => savedRow(row, () => visit("study", { ...row.fields, edit: "1" })));
  showDialog(
    say("drafts.title"),
    element("h3", {}, say("drafts.new")),
    box("row sizes", ...USUAL_SIZES.map((size) => choice(`${size}×${size}`, () => begin({ size }), "main"))),
    box(
      "row",
      other,
      choice(say("drafts.begin"), () => begin(others[Number(other.value)].grid)),
      element("label", {}, fromZero, say("drafts.from-zero")),
    ),
    element("h3", {}, say("drafts.saved")),
    box("saved", ...rows),
    ...paragraphs(found.damage),
    element("p", { className: "faint" }, say("drafts.folder", { folder: found.folder })),
  );
}

/** @param {import("./draft.js").Draft} draft */
export async function showRules(draft) {
  const { title = "", author = "", prose = "" } = draft.sheet;
  const found = await ask("editor.switches", { sheet: draft.sheet });
  if (!found) return;
  const texts = {
    title: element("input", { value: title, autofocus: true }),
    author: element("input", { value: author }),
    prose: element("textarea", { value: prose, rows: 3 }),
  };
  let timer = 0;
  const save = () => {
    clearTimeout(timer);
    const about = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, text.value]));
    draft.inTurn(() => draft.change({ about }, { run: "about" }));
  };
  const fields = Object.entries(texts).map(([name, text]) => {
    text.onchange = save;
    text.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(save, TYPING_MILLISECONDS);
    };
    return element("label", { className: "field" }, say(`editor.about.${name}`), text);
  });
  const ticks = found.switches.map(({ name, label, isOn }) => {
    const tick = element("input", { type: "checkbox", checked: isOn });
    tick.onchange = () => {
      const is_on = tick.checked;
      draft.inTurn(async () => {
        if (!(await draft.change({ switch: name, is_on }))) tick.checked = !is_on;
      });
    };
    return element("label", {}, tick, label);
  });
  const done = button(say("editor.done"), () => dialog.close(), "main");
  showDialog(
    say("editor.details"),
    ...fields,
    element("h3", {}, say("editor.whole-grid")),
    box("ticks", ...ticks),
    box("row", done),
  );
}

/** The dialog stays open until its text is taken. @param {string} value @param {(text: string) => Promise<unknown>} take */
export function showClueText(value, take) {
  const area = element("textarea", { value, rows: 3, autofocus: true, spellcheck: false });
  area.ariaLabel = say("editor.as-text");
  const done = button(say("editor.done"), async () => (await take(area.value)) && dialog.close(), "main");
  showDialog(say("editor.as-text"), element("p", {}, say("editor.text-note")), area, box("row", done));
}
