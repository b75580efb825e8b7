// A draft: its changes, in order and each on the disk before it shows, and the way back and forth through them.

import { isSameSheet, sheetIn } from "./address.js";
import { element, fill, write } from "./dom.js";
import { tell } from "./notices.js";
import { ask, post, Turns } from "./server.js";
import { say, thisTab } from "./setup.js";

/** @typedef {import("./address.js").Fields} Fields */
/** @typedef {import("./answers.js").Look} Look */

const MOST_UNDOS_STORED = 200;
const FOLLOWING_MILLISECONDS = 1500; // between two looks at what another window has saved

export class Draft {
  /** @type {Fields[]} before each change */
  #earlier = [];
  /** @type {Fields[]} after each that was undone */
  #later = [];
  #run = ""; // names the last change, if the next of that name is undone together with it
  #queue = Promise.resolve();
  #visits = new Turns();
  #isHere = () => false;
  #timer = 0;
  #isCopy = false; // whether it has parted from the draft that was opened
  #host;
  note = element("small");
  warning = element("div", { className: "warning", role: "alert" });

  /** @param {{fields: () => Fields, plain: (sheet: Fields) => Fields, go: (fields: Fields, look?: Look) => void}} host */
  constructor(host) {
    this.#host = host;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  get sheet() {
    return sheetIn(this.#host.fields());
  }

  /** The way back is stored, so that it outlasts a reload. */
  open() {
    this.close();
    const edits = thisTab.get("edits");
    const isOurs = edits?.sheet === JSON.stringify(this.sheet);
    [this.#earlier, this.#later, this.#run] = isOurs ? [edits.earlier, edits.later ?? [], ""] : [[], [], ""];
    this.#isHere = this.#visits.take();
    [this.#isCopy, this.warning.textContent] = [false, ""];
    this.#showNote();
    this.#follow();
    this.#timer = setInterval(() => document.hidden || this.#follow(), FOLLOWING_MILLISECONDS);
  }

  close() {
    this.#visits.take();
    clearInterval(this.#timer);
  }

  /** Each action works on what the one before has left, unless the page has gone elsewhere. @param {() => unknown} action */
  inTurn(action) {
    const isHere = this.#isHere;
    this.#queue = this.#queue.then(async () => void (isHere() && (await action()))).catch(reportError);
    return true;
  }

  /**
   * Make a change, or go on with another sheet. Call it `inTurn`.
   * @param {object} change
   * @param {{sheet?: Fields, run?: string, joins?: boolean}} options
   */
  async change(change, { sheet = this.sheet, run = "", joins = true } = {}) {
    const before = this.#host.fields();
    return this.#save(sheet, change, (look) => {
      tell("");
      if (isSameSheet(look.sheet, before)) return before;
      if (!(run && joins && run === this.#run)) this.#earlier.push(before);
      [this.#later, this.#run] = [[], run];
      return { ...this.#host.plain(look.sheet), edit: "1" };
    });
  }

  undo() {
    return this.inTurn(() => this.#travel(this.#earlier, this.#later));
  }

  redo() {
    return this.inTurn(() => this.#travel(this.#later, this.#earlier));
  }

  /** @param {Fields[]} from @param {Fields[]} to */
  async #travel(from, to) {
    const [fields, before] = [from.at(-1), this.#host.fields()];
    if (!fields) return;
    await this.#save(sheetIn(fields), {}, () => {
      to.push(before);
      this.#run = "";
      return { ...from.pop(), edit: "1" };
    });
  }

  /** @param {Fields} sheet @param {object} change @param {(look: Look) => Fields} arrive gives the fields to show */
  async #save(sheet, change, arrive) {
    const [{ draft = "", revision = "" }, isHere] = [this.#host.fields(), this.#isHere];
    const saved = await ask("editor.change", { ...change, sheet, draft, revision });
    if (!saved || !isHere()) return null;
    this.#isCopy ||= Boolean(draft) && saved.draft !== draft;
    write(this.warning, saved.unsaved || (this.#isCopy ? say("editor.copied") : ""));
    const kept = { draft: saved.draft, revision: saved.revision, unsaved: saved.unsaved && "1" };
    this.#go({ ...arrive(saved), ...kept }, saved);
    return saved;
  }

  /** @param {Fields} fields @param {Look} [look] */
  #go(fields, look) {
    this.#host.go(fields, look);
    this.#showNote();
    const [earlier, later] = [this.#earlier, this.#later].map((each) => each.slice(-MOST_UNDOS_STORED));
    thisTab.set("edits", { sheet: JSON.stringify(this.sheet), earlier, later });
  }

  #showNote() {
    const { draft, unsaved } = this.#host.fields();
    fill(this.note, draft && !unsaved && say("editor.saved", { name: draft }));
  }

  /** Save what could not be saved, or else take up what another window has made of the draft. */
  async #follow() {
    const [{ draft, revision, unsaved }, sheet] = [this.#host.fields(), this.sheet];
    if (unsaved) return this.inTurn(() => this.#save(this.sheet, {}, this.#host.fields));
    const latest = draft && (await post("editor.latest", { sheet, draft, revision }));
    if (!latest?.newer) return;
    return this.inTurn(() => {
      const before = this.#host.fields();
      if (before.draft !== draft || before.revision !== revision || before.unsaved) return;
      this.#earlier.push(before);
      [this.#later, this.#run] = [[], ""];
      this.#go({ ...this.#host.plain(latest.newer), revision: latest.revision, edit: before.edit });
      tell(say("editor.followed"));
    });
  }
}
