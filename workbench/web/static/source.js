// Where the puzzle in Study came from: the other puzzles of its file, its photo, and the reader's note on it.

import { box, element, fill, menu, paragraphs, reveal } from "./dom.js";
import { say } from "./setup.js";
import { shelfNamed, studyEntry } from "./shelf.js";

export class Source {
  entries = box("entries");
  photo = element("div", { className: "photo", tabIndex: 0, role: "group", ariaLabel: say("study.photo") });
  note = box("reply note");
  #spot = box("spot");

  /** @param {import("./address.js").Fields} fields */
  show({ shelf: name, entry }) {
    const [shelf, index] = [shelfNamed(name), Number(entry) - 1];
    const { photo, isStraight, note = "" } = shelf.entries[index] ?? {};
    const entries = menu(
      say("study.entries"),
      shelf.entries.map(({ line, sheet }, place) => [
        String(place),
        `${say(sheet ? "study.entry" : "study.bad-entry", { number: place + 1, line })} ${sheet?.title ?? ""}`,
      ]),
      String(index),
    );
    if (shelf.hasMore) entries.append(element("option", { disabled: true }, say("study.more-entries")));
    entries.onchange = () => studyEntry(name, Number(entries.value));
    fill(this.entries, index in shelf.entries && shelf.entries.length > 1 && entries);
    fill(this.note, ...paragraphs([photo && note ? say("study.refused", { cause: note }) : note]));
    if (this.photo.querySelector("img")?.src === photo) return;
    fill(
      this.photo,
      photo && box("print", element("img", { src: photo, alt: "" }), isStraight && this.#spot),
    );
  }

  /** Frame the board's selected cell in the photo. @param {import("./board.js").Board} board */
  pointAt(board) {
    const [{ selected }, [row, column]] = [board, board.placeOf()];
    this.#spot.hidden = !selected.size;
    this.#spot.style.translate = `${column * 100}% ${row * 100}%`;
    if (selected.size && this.#spot.isConnected) reveal(this.photo, this.#spot);
  }
}
