// A double tap counts once. It is judged here, by the finger's own times, because the network distorts them.

import { t, tell } from "./app.js";

/** As for the panel's blue keys. */
const DOUBLE_TAP_MS = 700;
/** For moves that come in runs, which the panel always counts. Nobody taps this fast on purpose. */
export const BOUNCE_MS = 100;
const SHIELD_MS = 300;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{control: Element, name: string | null, at: number, point: Point | null, sent: boolean}} Tap */

/** @type {Tap | null} */
let last = null;
/** @type {Tap | null} The one whose handler is running. */
let current = null;
/** @type {Point | null} Null for the keyboard. */
let point = null;

addEventListener("click", ({ detail, clientX, clientY }) => (point = detail ? { x: clientX, y: clientY } : null), true);
addEventListener("input", () => (last = null), true); // what was typed since is a new entry

/** @param {Element} control */
const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

/**
 * Runs a button's or a form's handler, unless the same one has only just sent a command.
 * @param {Event} event
 * @param {() => void} handle
 * @param {number} withinMs
 */
export function once(event, handle, withinMs = DOUBLE_TAP_MS) {
  const control = /** @type {Element} */ (event.currentTarget);
  const name = nameOf(control);
  if (last?.sent && last.control === control && event.timeStamp - last.at < withinMs && last.name === name) {
    return tell([t("web.counted_once")]);
  }
  last = current = { control, name, at: event.timeStamp, point, sent: false };
  handle();
  if (withinMs < DOUBLE_TAP_MS) current.point = null; // it stays in its place, and may be tapped again
  current = null;
}

/** @param {Promise<boolean>} accepted */
export function noteCommand(accepted) {
  const tap = current;
  if (!tap) return;
  tap.sent = true;
  accepted.then((agreed) => (tap.sent = agreed));
}

/** After each draw. If a tap has put something else under the finger, a second tap must not reach that. */
export function shieldFinger() {
  if (!last?.point) return;
  const { control, name, at, sent, point: { x, y } } = last;
  const left = at + SHIELD_MS - performance.now();
  if (left <= 0) return;
  if (control.contains(document.elementFromPoint(x, y)) && !(sent && name !== nameOf(control))) return;
  last.point = null;
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  shield.onmousedown = (event) => event.preventDefault(); // the focus stays where it is
  document.body.append(shield);
  setTimeout(() => shield.remove(), left);
}
