// @ts-nocheck: excluded in tsconfig.json, but a checked file imports it.
// Parts that the shell and the games' pages share.

import { send } from "./api.js";
import { app, redraw, t } from "./app.js";
import { h } from "./dom.js";

export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, index) => low + index);

/** A line drawing on a grid of 24. */
export const icon = (d) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));

/** Unlike a disabled button, one that is `off` keeps the focus. */
export function button({ off = false, onclick, ...props }, ...children) {
  const act = (event) => {
    onclick(event);
    redraw();
  };
  return h("button", { type: "button", "aria-disabled": off ? true : null, onclick: !off && act, ...props }, children);
}

/** A button that sends a command. */
export function tap(command, { off = false, asSeen = false, ...props }, ...children) {
  return button({ off: off || !app.online, onclick: () => send(command, { asSeen }), ...props }, children);
}

export const card = (title, ...children) => h("section.card", h("h2", title), children);

export const list = (tag, lines) => h(`${tag}.lines`, lines.map((line) => h("li", line)));

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target);
  };
  return h("form.stack", { onsubmit }, children);
}

/** One of a few: `options` are [value, label] pairs. */
export function choice(label, options, chosen, choose) {
  return h("fieldset", h("legend", label), h("div.row", options.map(([value, text]) =>
    button({ "aria-pressed": value === chosen, onclick: () => choose(value) }, text))));
}

/** A whole number, typed or stepped. `change` may get a half-typed one, which its form won't submit. */
export function stepper(label, value, min, max, change) {
  const step = (by, sign, id) => button({
    "aria-label": t(id, { what: label }),
    onclick: () => change(Math.max(min, Math.min(max, Number(value) + by))),
  }, sign);
  const oninput = (event) => {
    change(event.target.value);
    redraw();
  };
  return h("div.stepper", h("span", label), step(-1, "−", "web.less"),
    h("input", { type: "number", required: true, min, max, value, "aria-label": label, oninput }),
    step(1, "+", "web.more"));
}
