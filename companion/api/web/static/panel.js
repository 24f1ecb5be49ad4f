// The box itself: its strip, its fifteen keys, and a field for commands.

import { send } from "./api.js";
import { app, t } from "./app.js";
import { ICONS } from "./dock.js";
import { h } from "./dom.js";
import { chordName, keyName, kindOf } from "./key-names.js";
import { chord, chordSoFar, keysDown, onClick, onPointerDown, onPointerEnd, shiftKey, toggleLatch } from "./keys.js";
import { strip } from "./strip.js";
import { button, form, icon, tap } from "./widgets.js";

/** @typedef {import("./app.js").Snapshot} Snapshot */

export const PLAIN_TEXT = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** @param {string} key */
function characterFor(key) {
  const { presses } = app.catalogue.keyboard;
  const character = Object.keys(presses).find((typed) => presses[typed] === key);
  return character === " " ? t("label.space") : character;
}

/**
 * @param {string} key
 * @param {Snapshot} table
 */
function keyButton(key, { legend, running, counting_in, state }) {
  const resumes = key === "start" && state.phase === "paused" && !counting_in;
  const label = resumes ? t("web.resume") : legend[key]; // the name that the notices use
  const meaning = label ?? legend[kindOf(key)];
  const drawing = /** @type {Record<string, string>} */ (ICONS)[key === "start" && running ? "pause" : key];
  const isDown = keysDown.has(key) || chordSoFar()?.includes(key);
  const props = {
    class: ["key", kindOf(key), isDown && "down", !meaning && "idle", legend[`hold ${key}`] && "holds"],
    "aria-label": meaning ? `${keyName(key)}: ${meaning}` : keyName(key),
    onpointerdown: onPointerDown.bind(null, key),
    onpointerup: onPointerEnd.bind(null, key),
    onpointercancel: onPointerEnd.bind(null, key),
    onclick: onClick.bind(null, key),
    oncontextmenu: () => false,
    doubleTapMs: 0, // the box judges its keys
  };
  return button(props, h("kbd", characterFor(key)), h("b", drawing ? icon(drawing) : key.slice(-1)), h("small", label));
}

/**
 * The keys, and a button for each thing that a hold or a chord does.
 * @param {Snapshot} table
 */
export function keypad(table) {
  const { legend } = table;
  const { blue, red, bottom } = app.catalogue.keys;
  const shift = shiftKey();
  const rows = Object.entries({ blue, red, white: bottom }).map(([colour, keys]) =>
    [h(`p.eyebrow.${colour}`, legend[colour]), keys.map((key) => keyButton(key, table))]);
  const holds = bottom.map((key) => legend[`hold ${key}`] &&
    tap(`hold ${key}`, key === "undo" ? { doubleTapMs: 0 } : {},
      h("small", t("web.key.hold", { key: keyName(key) })), legend[`hold ${key}`]));
  const latch = shift && legend.chord && button({ "aria-pressed": chord.latched, onclick: toggleLatch },
    h("small", t("web.key.chord", { key: keyName(shift) })), legend.chord);
  const chords = Object.keys(legend).filter((name) => shift && name.startsWith("chord ")).map((name) =>
    h("p.note", h("b", chordName(shift ?? "", name)), " … ", legend[name]));
  return [h("div.keys", rows), h("div.seconds", holds, latch), chords.length > 0 && h("div", chords)];
}

/**
 * The field is free for the next command at once. A refused one comes back, to be corrected.
 * @param {{line: HTMLInputElement}} fields
 */
async function sendLine({ line }) {
  const command = line.value;
  line.value = "";
  if (!(await send(command))) line.value ||= command;
}

/**
 * @param {string} label
 * @param {import("./dom.js").View} [submitButton]
 */
export function commandField(label, submitButton) {
  const field = h("input", { name: "line", placeholder: label, "aria-label": label, enterkeyhint: "send", ...PLAIN_TEXT });
  return form(sendLine, h("div.command", field, submitButton));
}

/** @param {Snapshot} table */
export function panel(table) {
  return h("div.panel.stack",
    h("h1.eyebrow", `${table.title} · ${table.phase}`),
    strip(),
    keypad(table),
    h("div.typed",
      commandField(`${app.catalogue.keyboard.command} ${t("label.command")}`),
      h("p.note", t("web.key.keyboard"))));
}
