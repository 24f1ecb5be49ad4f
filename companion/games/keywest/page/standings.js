// How everyone stands, and the cash that this device may show.

import { button, h, range, redraw, request, t } from "/shell.js";
import { holdToSee, lookAt } from "./cover.js";
import { dollars, namesOf, picture, points, say, who } from "./parts.js";
import { isShared, playedHere, wish } from "./seats.js";

/** @typedef {any} Table The snapshot, with `details` and `players`. See page.js. */
/** @typedef {{seat: number, name: string, cash: number | null, points: number, has_bid: boolean}} Player */

/** @param {import("./cover.js").Look} look */
async function fetchCash(look) {
  try {
    const view = await (await request("peek", { method: "POST", body: JSON.stringify({ seat: look.seat }) })).json();
    look.cash = dollars(view.players[look.seat - 1].cash);
  } catch {
    look.cash = "?";
  }
  redraw();
}

/**
 * On a shared device.
 * @param {Table} table
 * @param {Player} player
 */
function peek({ seats_with_secrets, seats_shared }, { seat, name }) {
  if (seats_with_secrets.includes(seat) && !seats_shared.includes(seat)) {
    return button({ class: "peek", "aria-label": say("ask_to_peek", { name }), onclick: () => wish("share", null) },
      picture("blocked"), h("small", say("locked")));
  }
  return [
    holdToSee(seat, { label: say("peek", { name }), onLook: fetchCash }, picture("cash"), h("small", say("hold"))),
    h("output", lookAt(seat)?.cash),
  ];
}

/**
 * A seated phone's own cash. It appears beside the button, where the finger doesn't hide it.
 * @param {Table} table
 */
export function ownCash({ players, seat, game }) {
  const { cash } = players[seat - 1];
  if (game.options.cash === "open") return h("b", dollars(cash));
  return h("span.covered",
    holdToSee(seat, { label: say("peek_own") }, picture("cash"), h("small", say("hold"))),
    h("output", cash !== null && dollars(cash)));
}

/** @param {Table} table */
function headline({ state, players, seat }) {
  if (state.turn) return state.turn === seat ? say("your_turn") : say("turn_of", players[state.turn - 1]);
  const missing = range(1, players.length).filter((other) => !players[other - 1].has_bid);
  const waits = seat && !missing.includes(seat) && missing.length < 3;
  return waits ? say("waiting_for", { name: namesOf(players, missing) }) : t(`keywest.phase.${state.phase}`);
}

/** @param {Table} table */
export function standings(table) {
  const { state, players, details, seat } = table;
  const { rounds } = details.limits;
  const peekable = isShared(table) ? playedHere(table) : [];
  /** @param {Player} player */
  const status = (player) =>
    state.phase === "bidding" ? say(player.has_bid ? "has_bid" : "bidding") : player.seat === state.turn && say("in_turn");
  return h("header.sunset", { tabindex: -1 },
    h("div.top",
      h("div",
        h("p.eyebrow", say("round", { round: state.round, rounds })),
        h("h1", headline(table)),
        h("p.rounds", range(1, rounds).map((round) => h("i", { class: round <= state.round && "begun" })))),
      seat && h("p.purse", who(players[seat - 1]), " ", ownCash(table))),
    h("ul.standings", players.map((/** @type {Player} */ player) =>
      h(`li.s${player.seat}`, { class: (player.has_bid || player.seat === state.turn) && "lit" },
        who(player),
        h("b", { role: "img", "aria-label": points(player.points) }, player.points),
        h("small", status(player)),
        table.game.options.cash === "open" ? h("p", dollars(player.cash)) : peekable.includes(player) && peek(table, player)))));
}
