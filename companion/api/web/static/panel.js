// The box itself: its strip and fifteen keys, by touch, mouse or keyboard.

import { send } from "./api.js";
import { app, redraw, t } from "./app.js";
import { ICONS } from "./dock.js";
import { h } from "./dom.js";
import { strip } from "./strip.js";
import { button, form, icon, range, tap } from "./widgets.js";

const HOLD = 1000;
const [BLUE, RED] = ["blue", "red"].map((colour) => range(1, 5).map((number) => colour + number));
const BOTTOM = ["white1", "white2", "white3", "undo", "start"];
const KEYS = [...BLUE, ...RED, ...BOTTOM];

const down = new Map(); // key → its hold timer, and whether it has done its work
let latched = false; // the shift key, for a hand that can't hold one key and press another
let row, released;

const shiftKey = () => !app.table.at_menu && app.table.game.shift_key;
const capOf = (key) => Object.entries(app.catalogue.keyboard.presses).find(([, one]) => one === key)[0];
const nameOf = (key) => t(`web.key.${key.replace(/\d/, "")}`, { number: key.slice(-1) });

function press(key) {
  const shift = down.get(shiftKey());
  if (BOTTOM.includes(key) || !shiftKey() || !(shift || latched)) {
    latched = false;
    return send(`key ${key}`);
  }
  if (shift) shift.done = true;
  if (RED.includes(key)) row = key;
  else latched = false;
  send(`key ${[...new Set([shiftKey(), row ?? key, key])].join("+")}`);
}

function latch() {
  [latched, row] = [!latched && Boolean(shiftKey()), null];
}

function keyDown(key, event) {
  if (event.button || down.has(key)) return;
  event.currentTarget.setPointerCapture(event.pointerId);
  const state = { done: !BOTTOM.includes(key) };
  if (state.done) press(key);
  else if (key === shiftKey()) row = null;
  else state.timer = setTimeout(() => (state.done = send(`hold ${key}`)), HOLD);
  down.set(key, state);
  redraw();
}

function keyUp(key, event) {
  const state = down.get(key);
  if (!state) return;
  down.delete(key);
  clearTimeout(state.timer);
  if (!state.done && event.type === "pointerup") press(key);
  released = { key, at: event.timeStamp };
  redraw();
}

function keyButton(key) {
  const { legend } = app.table;
  const colour = key.replace(/\d/, "");
  const label = legend[key];
  const drawing = ICONS[key === "start" && app.table.running ? "pause" : key];
  const up = (event) => keyUp(key, event);
  return button({
    class: ["key", colour, down.has(key) && "down", !(label ?? legend[colour]) && "idle", legend[`hold ${key}`] && "holds"],
    "aria-label": [nameOf(key), label ?? legend[colour]].filter(Boolean).join(": "),
    onpointerdown: (event) => keyDown(key, event),
    onpointerup: up,
    onpointercancel: up,
    oncontextmenu: () => false,
    // A click that no pointer began comes from a keyboard or a screen reader.
    onclick(event) {
      if (released?.key !== key || event.timeStamp - released.at > 500) press(key);
      released = null;
    },
  }, h("kbd", capOf(key).trim() || t("label.space")), h("b", drawing ? icon(drawing) : key.slice(-1)), h("small", label));
}

export function panel() {
  const { legend, title, phase } = app.table;
  const keys = KEYS.map(keyButton);
  const caption = (colour) => h(`p.eyebrow.${colour}`, legend[colour]);
  const command = async ({ line }) => (await send(line.value)) && (line.value = "");
  return h("div.panel.stack",
    h("h1.eyebrow", `${title} · ${phase}`),
    strip(),
    h("div.keys", caption("blue"), keys.slice(0, 5), caption("red"), keys.slice(5, 10), caption("white"), keys.slice(10)),
    h("div.seconds",
      BOTTOM.map((key) => legend[`hold ${key}`] &&
        tap(`hold ${key}`, {}, h("small", t("web.key.hold", { key: nameOf(key) })), legend[`hold ${key}`])),
      legend.chord && button({ "aria-pressed": latched, onclick: latch },
        h("small", t("web.key.chord", { key: nameOf(shiftKey()) })), legend.chord)),
    h("div.typed", form(command, h("input", {
      name: "line", placeholder: `: ${t("label.command")}`, "aria-label": t("label.command"), autocomplete: "off",
    })), h("p.note", t("web.key.keyboard"))));
}

const showing = () => app.code && app.table && app.place.view === "box";

addEventListener("keydown", (event) => {
  const { key: typed, target } = event;
  if (!showing() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (typed === "Escape") latched = false;
  if (target.matches("input") || (typed === " " && target.matches("button"))) {
    if (typed === "Escape") target.blur();
    return;
  }
  const cap = typed.toLowerCase();
  const { presses, holds, chord, command } = app.catalogue.keyboard;
  let key = presses[cap];
  if (!key && !holds[cap] && ![chord, command].includes(cap)) return;
  event.preventDefault();
  if (event.repeat) return;
  if (latched && !row && BLUE.includes(key)) key = RED[BLUE.indexOf(key)]; // digits do for the row too
  if (cap === command) document.querySelector(".typed input").focus();
  else if (cap === chord) latch();
  else if (holds[cap]) send(`hold ${holds[cap]}`);
  else if (event.shiftKey && BOTTOM.includes(key)) send(`hold ${key}`);
  else press(key);
  redraw();
});

// After a click, the space bar must still be start and not that button again.
addEventListener("click", ({ detail, target }) => {
  if (detail && showing()) target.closest("button")?.blur();
});
