// A computer's keyboard works the keys wherever they are shown. The catalogue has the map, which is the terminal's.

import { send } from "./api.js";
import { app, redraw } from "./app.js";
import { chord, press, toggleLatch } from "./keys.js";

const keysAreShown = () => Boolean(document.querySelector(".keys")?.getClientRects().length);

/**
 * What a character does, if anything.
 * @param {string} character In lower case, so that Caps Lock makes no holds.
 * @param {boolean} shifted
 */
function actionFor(character, shifted) {
  const { keyboard, keys } = app.catalogue;
  if (character === keyboard.command) return () => document.getElementsByName("line")[0].focus();
  if (character === keyboard.chord) return toggleLatch;
  if (keyboard.commands[character]) return () => send(keyboard.commands[character]);
  const key = keyboard.presses[character];
  const held = shifted && keys.bottom.includes(key) ? key : keyboard.holds[character];
  if (held) return () => send(`hold ${held}`);
  // Digits do for a chord's red key too.
  const asRow = chord.latched && !chord.keys.length && keys.red[keys.blue.indexOf(key)];
  return key ? () => press(asRow || key) : null;
}

addEventListener("keydown", (event) => {
  if (!keysAreShown() || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Escape") {
    chord.latched = false;
    if (target.matches("input")) target.blur();
  } else if (!target.matches("input") && !(event.key === " " && target.matches("button"))) {
    const action = actionFor(event.key.toLowerCase(), event.shiftKey);
    if (action) event.preventDefault();
    if (!event.repeat) action?.();
  }
  redraw();
});

// After a click, the space bar must still be start and not that button again.
addEventListener("click", ({ detail, target }) => {
  if (detail && keysAreShown()) /** @type {Element} */ (target).closest("button")?.blur();
});
