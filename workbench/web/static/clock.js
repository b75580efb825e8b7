// The game's clock. It runs only while the player can see the board.

import { element, write } from "./dom.js";

const LONGEST_TICK = 5; // seconds; after more, the computer has been asleep

export class Clock {
  element = element("span", { className: "clock", role: "timer" });
  #seconds = 0; // as the server last knew
  #unreported = 0;
  #since = performance.now();
  #isRunning = false;

  constructor() {
    setInterval(() => this.#tick(), 250);
  }

  get unreported() {
    return this.#unreported;
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    this.#tick();
    this.#isRunning = isRunning;
  }

  /** @param {number} seconds */
  set(seconds) {
    this.#seconds = seconds;
    this.#tick();
  }

  /** The seconds since the last report. */
  report() {
    this.#tick();
    const spent = this.#unreported;
    this.#seconds += spent;
    this.#unreported = 0;
    return spent;
  }

  #tick() {
    const now = performance.now();
    if (this.#isRunning) this.#unreported += Math.min((now - this.#since) / 1000, LONGEST_TICK);
    this.#since = now;
    const whole = Math.floor(this.#seconds + this.#unreported);
    const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
    const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
    write(this.element, parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":"));
  }
}
