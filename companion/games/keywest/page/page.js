// Key West in a browser. /shell.js says what a page exports.

import { choice, h, range, recall, redraw, remember, tap } from "/shell.js";
import { auctionResult, bidding } from "./auction.js";
import { board, bosses, tilesHeld } from "./board.js";
import { covered } from "./cover.js";
import { effects } from "./effects.js";
import { reveal, revealed, winners } from "./final.js";
import { counts, discard, named, note, say, seatChoice, unnamed } from "./parts.js";
import { deadPhone, isShared, seatLost, seatPicker } from "./seats.js";
import { standings } from "./standings.js";
import { acting } from "./turn.js";

export { review, totals } from "./final.js";
export { tools } from "./tools.js";

const USUAL_PLAYERS = 4;

const confirm = ({ details, state }) => [
  note(say(`before_${details.confirm}`)),
  tap(details.confirm, { class: "primary", key: details.confirm, asSeen: true }, say(details.confirm, state)),
];
const DESKS = {
  bidding,
  actions: acting,
  scoring: (table) => [bosses(table), confirm(table)],
  final: (table) => [tilesHeld(table), confirm(table)],
};

let watched; // the game that this device has seen under way

export function play(snapshot) {
  const { state, game, seat } = snapshot;
  const { details } = game;
  const players = named(details.players.map(({ name }) => name))
    .map((player, index) => ({ ...details.players[index], ...state.players[index], ...player }));
  if (details.final) return (watched === game.id ? reveal : revealed)("reveal", game.id, players, details.final);
  if (watched !== game.id) scrollTo(0, 0);
  watched = game.id;
  discard("reveal");

  const table = covered({ ...snapshot, details, players });
  const lost = seatLost(table);
  const placed = seat || isShared(table);
  return h("div.ledger", standings(table),
    h("div.stack.hands",
      h("section.card.desk", { tabindex: -1 }, placed ? DESKS[state.phase](table) : [lost, h("h3", say("who_are_you")), seatPicker(table)]),
      placed && effects(table),
      placed && deadPhone(table)),
    h("div.stack.open",
      state.phase === "actions" && auctionResult(players, details.auction),
      board(table),
      placed && h("details.hands", { key: seat }, h("summary", say("change_seat")), seatPicker(table))));
}

const names = recall("keywest.names") ?? [];

export function setUp(options) {
  const count = (options.players ??= USUAL_PLAYERS);
  const given = range(0, count - 1).map((index) => names[index]?.replaceAll(",", " ").trim());
  const players = named(given);
  options.names = given.some(Boolean) ? players.map(({ name }) => name).join() : null;
  options.first = Math.min(options.first, count);
  const set = (name) => (value) => (options[name] = value);
  const typing = (keep) => ({ target }) => {
    keep(target.value);
    redraw();
  };
  return [
    choice(say("players"), counts(3, 5), count, set("players")),
    h("fieldset", h("legend", say("names")), h("div.names", unnamed(count).map(({ name }, index) => h("input", {
      placeholder: name, "aria-label": name, autocomplete: "off", value: names[index] ?? "",
      oninput: typing((typed) => remember("keywest.names", Object.assign(names, { [index]: typed }))),
    })))),
    seatChoice(say("first"), players, options.first, set("first")),
    choice(say("row.cash"), ["secret", "open"].map((id) => [id, say(id)]), options.cash, set("cash")),
    h("details", h("summary", say("sites")), h("div.stack", note(say("sites_hint")),
      h("div.row", ["hotels", "factories"].map((name) => h("label", say(name),
        h("input", { type: "number", inputmode: "numeric", min: 0, max: 99, value: options[name] ?? "", oninput: typing(set(name)) })))))),
  ];
}

export function summary({ options, state }) {
  const players = options.names ? named(options.names.split(",")) : unnamed(options.players ?? USUAL_PLAYERS);
  return [say("player_count", { count: players.length }), state && winners(players, state.winners)];
}
