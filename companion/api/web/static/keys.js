// What presses, holds and chords on the page's fifteen keys send to the box.

import { send } from "./api.js";
import { app, redraw } from "./app.js";

const HOLD_MS = 1000;
const CLICK_FOLLOWS_RELEASE_MS = 500;

/** @type {Map<string, {done: boolean, holdTimer?: number}>} The keys under a finger. One that is done has been sent. */
export const keysDown = new Map();

export const chord = {
  /** Stands for the shift key, for a hand that can't hold one key and press another. */
  latched: false,
  /** The keys that have begun a chord. The box gets them together with the key that completes it. */
  keys: /** @type {string[]} */ ([]),
};

/** @type {{key: string, at: number} | null} */
let lastRelease = null;

/** The key that turns presses into a chord while it is down, if the game has one. */
export const shiftKey = () => (app.table?.legend.chord ? app.table.game?.shift_key : null);

export function toggleLatch() {
  chord.latched = !chord.latched && Boolean(shiftKey());
  chord.keys = [];
}

/** @param {string} key */
export function press(key) {
  const white3 = keysDown.get("white3");
  if (key === "undo" && white3 && !white3.done) {
    clearTimeout(white3.holdTimer);
    keysDown.delete("white3"); // as on the box, it may stay down and makes no chord of the right key
    send("key white3+undo");
    return;
  }
  const { blue, red } = app.catalogue.keys;
  const shift = shiftKey();
  const shiftFinger = shift && keysDown.get(shift);
  const isWhite = key.startsWith("white") && key !== shift;
  const joins = isWhite || red.includes(key) || (blue.includes(key) && (chord.keys.length > 0 || chord.latched));
  if (!joins || !(shiftFinger || chord.latched)) {
    chord.latched = false;
    send(`key ${key}`);
    return;
  }
  if (shiftFinger) shiftFinger.done = true;
  const row = chord.keys.filter((earlier) => red.includes(earlier));
  const beganWhite = chord.keys.length > row.length && !row.length;
  if (isWhite) chord.keys = [...row, key];
  else if (red.includes(key) && !beganWhite) chord.keys = [key];
  else if (chord.keys.length) {
    send(`key ${[shift, ...chord.keys, key].join("+")}`);
    chord.keys = row; // a finger that stays down can go on in this row
    chord.latched = false;
  }
}

/** The keys that wait for the rest of their chord, or null if none is being played. */
export const chordSoFar = () => (chord.latched || keysDown.has(shiftKey() ?? "") ? chord.keys : null);

/**
 * Blue and red keys count as they go down. The bottom row's can be held, so they count as they come up.
 * @param {string} key
 * @param {PointerEvent & {currentTarget: Element}} event
 */
export function onPointerDown(key, event) {
  if (event.button || keysDown.has(key)) return;
  event.currentTarget.setPointerCapture(event.pointerId);
  const finger = { done: !app.catalogue.keys.bottom.includes(key), holdTimer: 0 };
  const hold = () => {
    finger.done = true;
    send(`hold ${key}`);
  };
  if (finger.done) press(key);
  else if (key === shiftKey()) chord.keys = [];
  else finger.holdTimer = setTimeout(hold, HOLD_MS);
  keysDown.set(key, finger);
  redraw();
}

/**
 * @param {string} key
 * @param {PointerEvent} event `pointerup` or `pointercancel`.
 */
export function onPointerEnd(key, event) {
  const finger = keysDown.get(key);
  if (event.type === "pointerup") lastRelease = { key, at: event.timeStamp };
  if (!finger) return;
  keysDown.delete(key);
  clearTimeout(finger.holdTimer);
  if (!finger.done && event.type === "pointerup") press(key);
  redraw();
}

/**
 * A click that no pointer began comes from a keyboard or a screen reader.
 * @param {string} key
 * @param {MouseEvent} event
 */
export function onClick(key, event) {
  if (lastRelease?.key !== key || event.timeStamp - lastRelease.at > CLICK_FOLLOWS_RELEASE_MS) press(key);
  lastRelease = null;
}

/** Keys that have left the page get no `pointerup`, and would stay down for ever. */
function releaseAll() {
  if (document.querySelector(".keys")) return;
  for (const { holdTimer } of keysDown.values()) clearTimeout(holdTimer);
  keysDown.clear();
}

for (const type of ["pointerup", "pointercancel"]) addEventListener(type, releaseAll);
