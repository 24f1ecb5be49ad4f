// Entering bids, and what came of them.

import { button, card, h, range, redraw, send } from "/shell.js";
import { holdToSee } from "./cover.js";
import { discard, dollars, draft, focusOn, group, hint, hinted, note, say, seatChoice, who } from "./parts.js";
import { playedHere } from "./seats.js";

const ONE_TAP = 20; // higher bids are typed
const UNSEALED_MS = 10000;

const isBid = (amount, limit) => Number.isInteger(amount) && amount >= 0 && amount <= (limit ?? Infinity);

/** `limit` is null where the cash is secret from this device. */
function amounts(label, limit, chosen, choose, key = label) {
  const oninput = ({ target }) => {
    choose(target.value === "" ? null : Number(target.value), true);
    redraw();
  };
  return group(label, "amounts",
    range(0, ONE_TAP).map((amount) =>
      button({ "aria-pressed": amount === chosen, off: !isBid(amount, limit), onclick: () => choose(amount) }, amount)),
    h("input", {
      key, type: "number", inputmode: "numeric", min: 0, max: limit, value: chosen ?? "", oninput,
      placeholder: say("higher"), "aria-label": say("higher"),
    }));
}

/** Open bids, one tap each: the next seat comes up by itself. */
export function fists(players, entry, label) {
  const player = players[entry.seat - 1];
  return [
    group(label, "row.seats", players.map((one) =>
      button({ "aria-pressed": one === player, onclick: () => (entry.seat = one.seat) },
        who(one), " ", h("b", entry[one.seat] == null ? "–" : dollars(entry[one.seat]))))),
    amounts(say("bid_of", player), player.cash, entry[player.seat], (amount, typing) => {
      entry[player.seat] = amount;
      if (!typing) entry.seat = (players.find(({ seat }) => entry[seat] == null) ?? player).seat;
    }),
  ];
}

export const allBids = (players, entry) =>
  players.every(({ seat, cash }) => isBid(entry[seat], cash)) && players.map(({ seat }) => entry[seat]);

// An amount that is chosen but not sealed must not wait on the screen for the next person.
let forgetAmount = () => {};
document.addEventListener("visibilitychange", () => forgetAmount());

export function bidding(table) {
  const { players, details: { own } } = table;
  const mine = playedHere(table);
  const occasion = [table.game.id, table.state.round, table.seat];
  if (!table.seats_taken.length && !players.some((one) => one.has_bid)) {
    const entry = draft("bids", occasion, { seat: 1 });
    const bids = allBids(players, entry);
    const reveal = async () => (await send(`bids ${bids.join(" ")}`, { asSeen: true })) && discard("bids") && redraw();
    return [fists(players, entry, say("fists")), button({ class: "primary", off: !bids, onclick: reveal }, say("reveal"))];
  }
  if (!mine.length) return note(say("on_phones"));

  const entry = draft("bid", occasion, { wipes: 0 });
  const player = mine.find(({ seat }) => seat === entry.seat) ?? mine.find((one) => !one.has_bid);
  function open(seat) {
    clearTimeout(entry.timer);
    // A new `wipes` makes a new field: the one that has the focus would keep its text.
    Object.assign(entry, { seat, amount: null, hint: null, wipes: entry.wipes + 1 });
    redraw();
  }
  function choose(amount) {
    clearTimeout(entry.timer);
    forgetAmount = () => open(player.has_bid ? null : player.seat);
    Object.assign(entry, { seat: player.seat, amount, hint: null, timer: setTimeout(forgetAmount, UNSEALED_MS) });
  }
  async function seal() {
    // The box's refusal would be heard by the whole table.
    if (!isBid(entry.amount, table.uncovered.players[player.seat - 1].cash)) return hint(entry, say("bid_too_high"));
    // With no revision: that others have bid meanwhile changes nothing.
    if (await send(`bid ${player.seat} ${entry.amount}`)) open(null);
    focusOn(".sunset");
  }
  const ready = player && isBid(entry.amount, player.cash);
  return [
    !own && seatChoice(say("pass_around"), mine, player?.seat, open),
    player && amounts(own ? say("your_bid") : say("bid_of", player), player.cash, entry.amount, choose, `${player.seat} ${entry.wipes}`),
    hinted(entry),
    player && button({ class: "primary", off: !ready, onclick: seal },
      ready ? say("bid", { amount: dollars(entry.amount) }) : say("pick_amount")),
    own && !player && [
      h("p.sealed", say("sealed"), " ", h("b", { role: "status" }, own.bid == null ? "• • •" : dollars(own.bid))),
      h("div.row",
        holdToSee(own.seat, { label: say("peek_bid") }, say("peek_bid")),
        button({ onclick: () => open(own.seat) }, say("change_bid"))),
    ],
  ];
}

export const auctionResult = (players, { ranks, payee }) => card(say("auction_result"),
  h("ol.ranks", ranks.map(({ seat, bid, cards, cash_change }) => h("li",
    who(players[seat - 1]), " ", h("b", dollars(bid)), " ",
    h("span", [
      cards && say("cards", { count: cards }),
      cash_change && say(cash_change < 0 ? "pays" : "gets", { amount: dollars(Math.abs(cash_change)) }),
      seat === payee && say("starts"),
    ].filter(Boolean).join(", "))))));
