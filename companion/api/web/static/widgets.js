// Parts that the shell and the games' pages share.

import { send } from "./api.js";
import { app, redraw, t } from "./app.js";
import { h } from "./dom.js";
import { once } from "./double-taps.js";

/** @typedef {import("./dom.js").Props} Props */
/** @typedef {import("./dom.js").View} View */

/** @type {(low: number, high: number) => number[]} */
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, index) => low + index);

/**
 * A line drawing on a grid of 24.
 * @param {string} d
 */
export const icon = (d) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));

/**
 * Unlike a disabled button, one that is `off` keeps the focus. If it sends a command, a second tap within
 * `doubleTapMs` is ignored.
 * @param {Props} props
 * @param {...View} children
 */
export function button({ off = false, doubleTapMs, onclick, ...props }, ...children) {
  /** @param {MouseEvent} event */
  const act = (event) => {
    once(event, () => onclick(event), doubleTapMs);
    redraw();
  };
  return h("button", { type: "button", "aria-disabled": off ? true : null, onclick: !off && act, ...props }, children);
}

/**
 * A button that sends a command.
 * @param {string} command
 * @param {Props} props Those of `button`, and the conditions of `send`.
 * @param {...View} children
 */
export function tap(command, { off = false, asSeen, exceptOwn, phases, ...props }, ...children) {
  const onclick = () => send(command, { asSeen, exceptOwn, phases });
  return button({ off: off || !app.online, onclick, ...props }, children);
}

/** @type {(title: View, ...children: View[]) => View} */
export const card = (title, ...children) => h("section.card", h("h2", title), children);

/** @type {(tag: string, lines: View[]) => View} */
export const list = (tag, lines) => h(`${tag}.lines`, lines.map((line) => h("li", line)));

/**
 * @param {(form: any) => unknown} submit It finds each field under its name.
 * @param {...View} children
 */
export function form(submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    once(event, () => submit(event.target));
  };
  return h("form.stack", { onsubmit }, children);
}

/**
 * One of a few.
 * @param {string} label
 * @param {any[][]} options Pairs of a value and its label.
 * @param {unknown} chosen
 * @param {(value: any) => unknown} choose
 */
export function choice(label, options, chosen, choose) {
  return h("fieldset", h("legend", label), h("div.row", options.map(([value, text]) =>
    button({ "aria-pressed": value === chosen, onclick: () => choose(value) }, text))));
}

/**
 * A whole number, typed or stepped.
 * @param {string} label
 * @param {number | string} value
 * @param {number} min
 * @param {number} max
 * @param {(value: number | string) => unknown} change It may get a half-typed one, which its form won't submit.
 */
export function stepper(label, value, min, max, change) {
  /** @type {(by: number, sign: string, id: string) => View} */
  const step = (by, sign, id) => button({
    "aria-label": t(id, { what: label }),
    doubleTapMs: 0,
    onclick: () => change(Math.max(min, Math.min(max, Number(value) + by))),
  }, sign);
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    change(target.value);
    redraw();
  };
  return h("div.stepper", h("span", label), step(-1, "−", "web.less"),
    h("input", { type: "number", required: true, min, max, value, "aria-label": label, oninput }),
    step(1, "+", "web.more"));
}
