// @ts-nocheck: excluded in tsconfig.json, but a checked file imports it.
// Words, pictures and drafts that all of Key West's views share.

import { button, h, icon, range, redraw, t } from "/shell.js";

export const say = (id, args) => t(`keywest.page.${id}`, args);
export const dollars = (count) => say("dollars", { count });
export const points = (count) => say("points", { count });
export const signed = (by, word) => (by < 0 ? "−" : "+") + word(Math.abs(by));
export const islandName = (island) => t(`keywest.island.${island}`);
export const bridgeName = (bridge) => t(`keywest.bridge.${bridge}`);
export const why = (id) => say(id.replace("keywest", "why"));
export const note = (text) => h("p.note", text);

export const named = (names) => names.map((name, index) => ({ seat: index + 1, name: name || say("player", { seat: index + 1 }) }));
export const unnamed = (count) => named(Array(count).fill());
export const namesOf = (players, seats) => seats.map((seat) => players[seat - 1].name).join(" & ");

/** A seat's number and colour are those on the strip. */
export const who = ({ seat, name }) => h(`span.who.s${seat}`, h("i", { "aria-hidden": true }, seat), h("span", name));

const PICTURES = {
  dive: "M3 6q3-3 6 0t6 0 6 0M3 12q3-3 6 0t6 0 6 0M3 18q3-3 6 0t6 0 6 0",
  hotel: "M5 21V3h14v18M2 21h20M9 8h1m4 0h1M9 12h1m4 0h1m-3 9v-4",
  factory: "M3 21V10l6 4v-4l6 4V4h5v17z",
  plantation: "M12 21V9Q7 3 3 9m9 0q5-6 9 0m-9 0q-6 0-6 6m6-6q6 0 6 6",
  run: "M3 20h18M4 16a8 8 0 0 1 16 0zm8-8V5m-2 0h4",
  roll: "M2 15h16v4H2zm20 0v4M7 15v4m12-8c0-3 3-3 3-6",
  sell: "M3 3h8l10 10-8 8L3 11zm5 5h.1",
  cash: "M2 6h20v12H2zm10 4a2 2 0 1 0 .1 0",
  bridges: "M2 7h20M3 7v12q9-14 18 0V7",
  harvest: "M12 8c-9-4-10 13 0 13s9-17 0-13q0-4 4-5",
  share: "M12 3a9 9 0 1 0 9 9h-9zm4 0v5h5",
  adjust: "M12 4v10M7 9h10M7 20h10",
  remove: "m6 6 12 12M6 18 18 6",
  repeat: "M20 4v5h-5m5 0a8.5 8.5 0 1 0 0 6",
  blocked: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4",
  boss: "M4 19 2 7l6 5 4-8 4 8 6-5-2 12z",
  back: "m15 5-7 7 7 7",
};
export const picture = (name) => icon(PICTURES[name]);

const PIPS = ["M12 12h0", "M7 17h0M17 7h0", "M7 7h0M17 17h0", "M7 12h0m10 0h0"];
export const dieFace = (die) =>
  h("span.die", icon(PIPS.filter((_, index) => (index ? die >= 2 * index : die % 2)).join("")));

export const group = (label, kind, ...children) => h("fieldset", h("legend", label), h(`div.${kind}`, children));

export const seatChoice = (label, players, chosen, choose) => group(label, "row.seats", players.map((player) =>
  button({ "aria-pressed": player.seat === chosen, onclick: () => choose(player.seat) }, who(player))));

export const counts = (low, high) => range(low, high).map((count) => [count, count]);

export const byPlayer = (players, rows) => h("table",
  h("tr", h("td"), players.map((player) => h("th", { scope: "col" }, who(player)))), rows);

export const line = (label, cells, props = {}) =>
  h("tr", props, h("th", { scope: "row" }, label), cells.map((cell) => h("td", cell)));

const drafts = {};

/** What is being entered. It outlives every snapshot until its `occasion` has passed. */
export function draft(name, occasion, fresh) {
  if (drafts[name]?.occasion !== String(occasion)) drafts[name] = { ...fresh, occasion: String(occasion) };
  return drafts[name];
}

export const discard = (name) => delete drafts[name];

const HINT_MS = 4000;

/** Says why an entry won't do, on this device alone. It goes by itself, since it tells of the seat's cash. */
export function hint(entry, text) {
  clearTimeout(entry.hintTimer);
  Object.assign(entry, { hint: text, hintTimer: setTimeout(() => redraw((entry.hint = null)), HINT_MS) });
}

export const hinted = (entry) => entry.hint && h("p.hint", { role: "alert" }, entry.hint);

/** Once the next view is drawn, so that the keyboard and a screen reader follow a tap. Never out of a field. */
export const focusOn = (selector) => requestAnimationFrame(() => {
  if (document.activeElement.matches("input")) return;
  const part = document.querySelector(`.keywest ${selector}`);
  part?.focus({ preventScroll: true });
  part?.scrollIntoView({ block: "nearest" });
});

/** A field that names a kind of tile, less the signs that a command would misread. */
export function newKind(limits, add) {
  const onsubmit = (event) => {
    event.preventDefault();
    const kind = event.target.kind.value.normalize().toLowerCase().replace(/[\p{C}\s,:="“”„#+$]+/gu, " ").trim();
    event.target.reset();
    if (kind) add(kind);
    redraw();
  };
  return h("form.new-kind", { onsubmit },
    h("input", { name: "kind", maxlength: limits.kind_length, autocomplete: "off", placeholder: say("new_kind"), "aria-label": say("new_kind") }),
    h("button", say("add")));
}
