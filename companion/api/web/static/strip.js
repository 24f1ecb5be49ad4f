// @ts-nocheck: excluded in tsconfig.json, but a checked file imports it.
// The LED strip, pixel for pixel.

import { app, redraw, t } from "./app.js";
import { h } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let shown = { rgb: "", marks: {} };
let latest, resting;

export function showFrame(frame) {
  latest = frame;
  if (resting) return;
  shown = frame;
  redraw();
  // With reduced motion, a still a second.
  resting = calm.matches && setTimeout(() => {
    resting = false;
    if (latest !== shown) showFrame(latest);
  }, 1000);
}

export function strip() {
  const leds = shown.rgb.match(/.{6}/g) ?? [];
  return h("div.strip", { role: "img", "aria-label": `${t("device.strip")}: ${app.table.standing.join(" ")}` },
    leds.map((colour, led) => h("i", { "--led": `#${colour}` }, shown.marks[led])));
}
