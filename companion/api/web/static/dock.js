// @ts-nocheck: excluded in tsconfig.json, but a checked file imports it.
// The foot of the page: what the box last said, undo, start and redo.

import { app, t } from "./app.js";
import { h } from "./dom.js";
import { icon, tap } from "./widgets.js";

export const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
  start: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  again: "M12 5v14m-7-7h14",
};

function rewrite(verb) {
  const what = app.table.game[verb];
  return tap(verb, { class: verb, off: !what, asSeen: true },
    icon(ICONS[verb]), h("span", h("b", t(`web.${verb}`)), " ", h("small", what)));
}

// The start key, not the command: it counts in, and forgives two people reaching for it.
function start({ state, running, counting_in, legend }) {
  if (!legend.start) return null;
  const over = state.phase === "over";
  const stops = running || counting_in;
  const word = stops ? "pause" : { over: "new_game", paused: "resume" }[state.phase] ?? "start";
  // While the clock can't run, the key means whatever the game says.
  const clocked = ["ready", "running", "paused", "over"].includes(state.phase);
  return tap("key start", { class: ["start", clocked && !stops && "primary"], asSeen: over },
    clocked && icon(ICONS[stops ? "pause" : over ? "again" : "start"]), clocked ? t(`web.${word}`) : legend.start);
}

export function dock() {
  const { table, news, online, place } = app;
  const playing = table && !table.at_menu && ["play", "moves"].includes(place.view);
  const problem = ["refusal", "busy"].includes(news.kind);
  const atBox = online && place.view === "box";
  const lines = atBox && !table.running && !news.lines.length ? table.standing : news.lines;
  const counting = online && table.counting_in && news.kind === "count";
  return h("footer", { class: playing && "playing" },
    h("div.notices",
      h("p.news", { role: "status", class: problem && "problem" }, (problem || atBox || news.kind === "seats" || (online && playing)) && lines.join(" ")),
      h("div", { role: "alert" }, !online && h("p.offline", t(table ? "web.offline" : "web.connecting")))),
    playing && h("div.transport", rewrite("undo"), start(table), rewrite("redo")),
    counting && h("p.count", { "aria-hidden": true }, lines.find((line) => line.endsWith("…"))));
}
