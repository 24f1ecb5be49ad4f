// Secrets are covered, except while a finger or a key is held on their button.

import { h, redraw } from "/shell.js";

/** @typedef {Record<string, any>} Json */

const LONGEST_LOOK_MS = 5000;
const HOLD_KEYS = [" ", "Enter"];

/** @typedef {{seat: number, cash?: string}} Look A shared device notes the cash here once it has fetched it. */

/** @type {Look | null} */
let look = null;
let timer = 0;

/** @param {number | null} seat */
export const lookAt = (seat) => (look?.seat === seat ? look : null);

function cover() {
  if (!look) return;
  look = null;
  clearTimeout(timer);
  redraw();
}

// On the window, since the button may be gone or have lost the finger by then.
for (const event of ["pointerup", "pointercancel", "keyup", "blur", "pagehide"]) addEventListener(event, cover);
document.addEventListener("visibilitychange", cover);

/**
 * @param {number} seat
 * @param {{label: string, onLook?: (look: Look) => void}} options
 * @param {...any} children
 */
export function holdToSee(seat, { label, onLook }, ...children) {
  function uncover() {
    clearTimeout(timer);
    timer = setTimeout(cover, LONGEST_LOOK_MS);
    look = { seat };
    onLook?.(look);
    redraw();
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!HOLD_KEYS.includes(event.key)) return;
    event.preventDefault(); // or a click would follow
    if (event.type === "keydown" && !event.repeat) uncover();
  }
  return h("button.peek", {
    type: "button",
    "aria-label": label,
    onpointerdown: uncover,
    onpointerleave: cover,
    onkeydown: onKey,
    onkeyup: onKey,
    // A screen reader can't hold: its click has no pointer, and the look ends by the timer.
    onclick: (/** @type {PointerEvent} */ { detail, pointerType }) => void (!detail && !pointerType && uncover()),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
  }, children);
}

/**
 * The table as the views get it. While it is covered, nothing in it depends on this seat's cash or bid, so no
 * view can give them away. `uncovered` is for checking an entry as it is made, and never for drawing.
 * @param {Json} table
 */
export function covered(table) {
  const { seat, players, details, game } = table;
  if (!seat || lookAt(seat)) return { ...table, uncovered: table };
  const own = { seat };
  if (game.options.cash === "open") return { ...table, uncovered: table, details: { ...details, own } };
  return {
    ...table,
    uncovered: table,
    players: players.map((/** @type {Json} */ player) => ({ ...player, cash: null })),
    details: { ...details, own, turn: details.turn && solvent(details.turn) },
  };
}

/**
 * The turn's offers as another seat's phone gets them.
 * @param {Json} turn
 */
function solvent(turn) {
  const parts = { ...turn.parts };
  for (const name of ["hotel", "factory"]) {
    const choices = parts[name].choices.map((/** @type {Json} */ choice) => ({ ...choice, short: 0 }));
    if (choices.length) parts[name] = { possible: true, why: null, choices };
  }
  return { ...turn, parts };
}
