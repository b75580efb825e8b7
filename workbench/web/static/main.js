// The page: its header, and whichever view the address names.

import { addressOf, readAddress, visit } from "./address.js";
import { dialog, showKeys } from "./dialogs.js";
import { box, button, element, fill, iconButton, reveal, signButton } from "./dom.js";
import { strokeOf } from "./keys.js";
import { notices, tell } from "./notices.js";
import { Play } from "./play.js";
import { Practice } from "./practice.js";
import { preferences, say, setup } from "./setup.js";
import { shelve, takeDropsAndPastes } from "./shelf.js";
import { Study } from "./study.js";

/** @type {Record<string, Play | Practice | Study>} */
const views = { play: new Play(), practice: new Practice(), study: new Study() };
const main = element("main");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let current = "";

const links = Object.keys(views).map((name) => {
  const link = element("a", { href: `#${name}` }, say(`${name}.title`));
  link.onclick = (event) => {
    link.href = addressOf(name);
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    visit(name);
  };
  return link;
});

function showView() {
  const { view, fields } = readAddress();
  const [previous, name] = [current, Object.hasOwn(views, view) ? view : "play"];
  if (name !== view) history.replaceState(null, "", `#${name}`);
  if (name !== previous) {
    current = name;
    fill(main, views[name].element);
    views[previous]?.leave();
  }
  tell("");
  scrollTo(0, 0);
  for (const link of links) link.ariaCurrent = link.hash.startsWith(`#${name}`) ? "page" : null;
  document.title = `${say(`${name}.title`)} · Sudoku Workbench`;
  views[name].enter(fields);
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const { target } = event;
  const stroke = strokeOf(event);
  const isControl = target instanceof Element && target.matches("button, a, input, select, summary");
  if (dialog.open || !stroke || (isControl && [" ", "Enter"].includes(stroke.key))) return;
  if (stroke.key === "?") showKeys(current);
  else if (views[current].takeKey(stroke)) event.preventDefault(); // or a closed menu would take it as well
}

function switchZoom() {
  zoom.ariaPressed = String(main.classList.toggle("zoomed"));
  for (const stage of main.querySelectorAll(".stage"))
    reveal(stage, stage.querySelector("[aria-selected=true]"));
}

function showTheme() {
  document.documentElement.dataset.theme =
    preferences.get("theme") ?? (systemIsDark.matches ? "dark" : "light");
}

/** Back at the system's theme, the page follows the system again. */
function switchTheme() {
  const isDark = document.documentElement.dataset.theme !== "dark";
  preferences.set("theme", isDark === systemIsDark.matches ? null : isDark ? "dark" : "light");
  showTheme();
}

function switchLanguage() {
  preferences.set("lang", setup.lang === "en" ? "zh" : "en");
  location.reload();
}

const keys = signButton("?", say("keys"), () => showKeys(current));
keys.classList.add("for-keyboards");
const zoom = iconButton("zoom", say("zoom"), switchZoom);
zoom.classList.add("for-phones");
zoom.ariaPressed = "false";
const language = button(say("other-language"), switchLanguage, "plain");
const settings = box("settings", zoom, language, iconButton("theme", say("theme"), switchTheme), keys);
const title = element("h1", {}, "Sudoku Workbench");
const header = element("header", {}, title, element("nav", {}, ...links), settings);
document.documentElement.lang = setup.lang;
showTheme();
systemIsDark.onchange = showTheme;
fill(document.body, header, main, notices, dialog);
addEventListener("popstate", showView);
addEventListener("keydown", takeKey);
main.onchange = ({ target }) => target instanceof HTMLSelectElement && target.blur(); // Enter is the view's again
takeDropsAndPastes();
if (setup.opening && !location.hash) shelve(setup.opening, { toPlay: true });
else showView();
