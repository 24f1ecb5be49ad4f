// The box's keys, as players call them.

import { t } from "./app.js";

/** @param {string} key "blue" for blue3, and "undo" for undo. */
export const kindOf = (key) => key.replace(/\d/, "");

/**
 * @param {string} key As in a legend: `blue3`, or `hold white2`.
 * @returns {string}
 */
export function keyName(key) {
  if (key.startsWith("hold ")) return t("web.key.hold", { key: keyName(key.slice("hold ".length)) });
  return t(`web.key.${kindOf(key)}`, { number: key.slice(-1) });
}

/**
 * @param {string} shiftKey
 * @param {string} chord As in a legend: `chord white1`, or `chord red white2`.
 */
export function chordName(shiftKey, chord) {
  const keys = [shiftKey, ...chord.split(" ").slice(1)];
  return keys.map((key) => (key === "red" ? t("web.key.any_red") : keyName(key))).join(" + ");
}
