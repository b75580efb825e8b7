// What the page says over any view: that it waits, that something was refused, or that the server is gone.

import { box, button, element, fill, iconButton } from "./dom.js";
import { say } from "./setup.js";

const NOTICE_MILLISECONDS = 4000;

const waiting = element("div", { className: "notice", role: "status" });
const message = element("div", { className: "notice", role: "alert" });
const loss = element("div", { className: "notice bad", role: "alert" });
export const notices = box("notices", loss, message, waiting);

let timer = 0;

/** An error stays until it is closed or outdated. @param {string} text */
export function tell(text, { isError = false } = {}) {
  clearTimeout(timer);
  message.classList.toggle("bad", isError);
  fill(
    message,
    text && element("p", {}, text),
    text && isError && iconButton("close", say("close"), () => tell("")),
  );
  if (!isError) timer = setTimeout(() => fill(message), NOTICE_MILLISECONDS);
}

/** @param {"thinking" | "compiling" | null} kind @param {() => void} stop */
export function showWaiting(kind, stop) {
  if (waiting.dataset.kind === String(kind)) return;
  waiting.dataset.kind = String(kind);
  fill(waiting, kind && element("p", {}, say(kind)), kind === "thinking" && button(say("stop"), stop));
}

/** @param {boolean} isLost */
export function showLoss(isLost) {
  if (isLost !== loss.hasChildNodes()) fill(loss, isLost && element("p", {}, say("lost")));
}
