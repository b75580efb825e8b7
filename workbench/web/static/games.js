// The dialogs that lead to another game.

import { choice, savedRow, showDialog } from "./dialogs.js";
import { box, button, element, menu, paragraphs } from "./dom.js";
import { ask } from "./server.js";
import { preferences, say, setup } from "./setup.js";
import { showOpenDialog } from "./shelf.js";

/** @param {(line: string) => unknown} command */
export function showNewGame(command) {
  const last = preferences.get("kind") ?? { size: "9", variants: [] };
  const size = menu(
    say("new.size"),
    setup.sizes.map((each) => [String(each), `${each}×${each}`]),
    last.size,
  );
  const ticks = setup.variants.map((value) =>
    element("input", { type: "checkbox", value, checked: last.variants.includes(value) }),
  );
  const start = (/** @type {string} */ level) => {
    const variants = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    preferences.set("kind", { size: size.value, variants });
    command(`new ${level} ${size.value} ${variants.join(",")}`);
  };
  const levels = setup.levels.map((level) => choice(say(`level.${level}`), () => start(level), "main"));
  levels[0].autofocus = true;
  showDialog(
    say("new.title"),
    element(
      "details",
      { open: last.size !== "9" || last.variants.length > 0 },
      element("summary", {}, say("new.kind")),
      box(
        "ticks",
        size,
        ...ticks.map((tick) => element("label", {}, tick, say(`play.variant.${tick.value}`))),
      ),
    ),
    box("choices", ...levels),
    box(
      "choices",
      button(say("open.title"), showOpenDialog),
      button(say("saved.title"), () => showSavedGames(command)),
    ),
  );
}

/** @param {(line: string) => unknown} command */
export async function showSavedGames(command) {
  const found = await ask("play.games");
  if (!found) return;
  const games = found.games.map((saved) => savedRow(saved, () => command(`resume ${saved.game}`)));
  const notes = games.length ? found.damage : [say("saved.none"), ...found.damage];
  showDialog(say("saved.title"), box("saved", ...games), ...paragraphs(notes));
}
