// Labelled pictures of the strip and the keys, from what the box really shows and takes.

import { app, t } from "./app.js";
import { h } from "./dom.js";
import { chordName, keyName, kindOf } from "./key-names.js";

/** @typedef {{rgb: string, labels: {text: string, leds: number[]}[]}} Strip */

/**
 * The whole strip, and then once more for each label, with only that label's LEDs standing out.
 * @param {Strip} strip
 */
export function stripPicture({ rgb, labels }) {
  const colours = rgb.match(/.{6}/g) ?? [];
  /** @param {number[]} [meant] */
  const row = (meant) => h("div.leds", { "aria-hidden": true, class: meant && "part" },
    colours.map((colour, led) => h("i", { "--led": `#${colour}`, class: meant?.includes(led) && "meant" })));
  return h("div.strip-picture", row(), labels.map(({ text, leds }) => h("figure", row(leds), h("figcaption", text))));
}

/**
 * @param {Record<string, string[]>} legend
 * @param {string | null} shiftKey
 */
export function keysPicture(legend, shiftKey) {
  const { blue, red, bottom } = app.catalogue.keys;
  const meaning = (/** @type {string} */ name) => legend[name]?.join(" / ");
  const cap = (/** @type {string} */ key) => h("figure",
    h("b", { class: [kindOf(key), !(legend[key] ?? legend[kindOf(key)] ?? legend[`hold ${key}`]) && "idle"], role: "img", "aria-label": keyName(key) },
      /\d$/.test(key) ? key.slice(-1) : keyName(key)),
    h("figcaption", meaning(key)));
  const rows = Object.entries({ blue, red, white: bottom }).map(([colour, keys]) =>
    [h("div.row", keys.map(cap)), legend[colour] && h("p.whole-row", { class: colour }, meaning(colour))]);
  const gestures = bottom.map((key) => `hold ${key}`).filter(meaning).map((name) => [keyName(name), meaning(name)]);
  if (shiftKey && legend.chord) gestures.push([t("web.key.chord", { key: keyName(shiftKey) }), meaning("chord")]);
  for (const name of Object.keys(legend)) {
    if (shiftKey && name.startsWith("chord ")) gestures.push([chordName(shiftKey, name), meaning(name)]);
  }
  return h("div.keys-picture", rows, h("dl", gestures.map(([name, what]) => [h("dt", name), h("dd", what)])));
}
