// The foot of the page: what the box last said, undo, start and redo.

import { fetched } from "./api.js";
import { app, t } from "./app.js";
import { h } from "./dom.js";
import { button, icon, tap } from "./widgets.js";

/** @typedef {import("./app.js").Snapshot} Snapshot */

export const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
  start: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
};

/**
 * On a slow link the next tap comes before this page has heard of the last, so its own don't make it stale.
 * @param {"undo" | "redo"} verb
 * @param {Snapshot} table
 */
function rewrite(verb, { game }) {
  const what = game?.[verb];
  return tap(verb, { class: verb, off: !what, asSeen: true, exceptOwn: true, doubleTapMs: 0 },
    icon(ICONS[verb]), h("span", h("b", t(`web.${verb}`)), " ", h("small", what)));
}

/**
 * The start key, not the command: it counts in, and forgives two people reaching for it. The key has other
 * meanings in other phases, so a tap counts only in the phase that it was meant for.
 * @param {Snapshot} table
 */
function start({ state, phase, running, counting_in, legend }) {
  // It keeps its place with nothing to do, for the finger that was on its way to Pause.
  if (!legend.start || state.phase === "over") return button({ class: "start", off: true }, phase);
  const phases = [state.phase];
  if (running || counting_in) {
    return tap("key start", { class: "start", phases: [...phases, "running"] }, icon(ICONS.pause), t("web.pause"));
  }
  // While the clock can't run, the key means whatever the game says.
  if (!["ready", "paused"].includes(state.phase)) return tap("key start", { class: "start", phases }, legend.start);
  return tap("key start", { class: ["start", "primary"], phases },
    icon(ICONS.start), t(state.phase === "paused" ? "web.resume" : "web.start"));
}

/** @param {Snapshot} table */
function transport(table) {
  if (!table.at_menu) return h("div.transport", rewrite("undo", table), start(table), rewrite("redo", table));
  // As on the panel, undo in the menu brings the last game back.
  return fetched("games")?.games?.length > 0 && h("div.transport", { key: "menu" },
    tap("key undo", { class: "back", asSeen: true }, icon(ICONS.undo), t("web.last_game")));
}

export function dock() {
  const { table, news, online, place } = app;
  const hasTransport = table && ["play", "moves", "correction"].includes(place.view);
  const playing = hasTransport && !table.at_menu;
  const problem = news.kind === "refusal" || news.kind === "busy";
  const atBox = online && place.view === "box";
  const lines = atBox && table && !table.running && !news.lines.length ? table.standing : news.lines;
  const counting = online && table?.counting_in && news.kind === "count";
  // News would cover the buttons of a correction.
  const showsNews = problem || atBox || news.kind === "seats" || (online && playing && place.view !== "correction");
  return h("footer", { class: playing && "playing" },
    h("div.notices",
      h("p.news", { role: "status", class: problem && "problem" }, showsNews && lines.join(" ")),
      h("div", { role: "alert" }, !online && h("p.offline", t(table ? "web.offline" : "web.connecting")))),
    hasTransport && transport(table),
    counting && h("p.count", { "aria-hidden": true }, lines.find((line) => line.endsWith("…"))));
}
