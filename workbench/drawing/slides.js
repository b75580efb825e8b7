const slides = [...document.querySelectorAll("section")];
const menu = document.querySelector("select");
const previous = document.querySelector("#previous");
const next = document.querySelector("#next");
let current = 0;

function show(index) {
  current = Math.max(0, Math.min(slides.length - 1, index));
  slides.forEach((slide, number) => (slide.hidden = number !== current));
  menu.selectedIndex = current;
  previous.disabled = current === 0;
  next.disabled = current === slides.length - 1;
  scrollTo(0, 0);
  try {
    history.replaceState(null, "", `#${current + 1}`);
  } catch {
    // Sandboxed frames have no history, and some browsers limit how fast it may change.
  }
}

function move(direction, skipSingles) {
  let index = current + direction;
  while (skipSingles && menu.options[index]?.className === "single") index += direction;
  show(index);
}

const showLinked = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);

addEventListener("keydown", (event) => {
  const action = {
    ArrowLeft: () => move(-1, event.shiftKey),
    ArrowRight: () => move(1, event.shiftKey),
    Home: () => show(0),
    End: () => show(slides.length),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", showLinked);
previous.onclick = (event) => move(-1, event.shiftKey);
next.onclick = (event) => move(1, event.shiftKey);
menu.onchange = () => show(menu.selectedIndex);
showLinked();
