// Who holds this device: taking a seat, sharing the device, and bringing a dead phone's seat to it.

import { button, change, h } from "/shell.js";
import { discard, draft, focusOn, note, say, who } from "./parts.js";

/** @typedef {{seat: number, name: string}} Player */
/**
 * @typedef {object} Table
 * @property {{id: number}} game
 * @property {Player[]} players
 * @property {number | null} seat
 * @property {number[]} seats_taken
 * @property {number[]} seats_with_secrets
 * @property {number[] | null} seats_shared
 */

/** @param {Table} table */
export const isShared = (table) => table.seats_shared !== null;

/**
 * The seats that this device plays: its own, or on a shared one all that have no phone.
 * @param {Table} table
 */
export const playedHere = (table) => table.players.filter(({ seat }) =>
  isShared(table) ? !table.seats_taken.includes(seat) : seat === table.seat);

/**
 * The box decides whether the table must be asked first.
 * @param {"seat" | "share"} route
 * @param {number | null} seat
 */
export async function wish(route, seat) {
  if (!(await change(route, { method: "POST", body: JSON.stringify({ seat }) }))) return;
  discard(route);
  focusOn(".sunset");
}

/**
 * @param {Table} table
 * @param {"seat" | "share"} route
 * @param {number} seat
 */
function areYouSure({ players, seats_with_secrets }, route, seat) {
  const asks = seats_with_secrets.includes(seat);
  return h("div.stack",
    h("p", { role: "alert" }, say(`sure.${route}`, players[seat - 1]), " ", say(asks ? "sure.asked" : "sure.told")),
    h("div.row",
      button({ onclick: () => discard(route) }, say("back")),
      button({ class: "primary", onclick: () => wish(route, seat) }, say(asks ? "ask_table" : "take_over"))));
}

/** @param {Table} table */
export function seatPicker(table) {
  const { players, seats_taken, seats_with_secrets, game } = table;
  const chosen = draft("seat", game.id);
  if (chosen.seat) return areYouSure(table, "seat", chosen.seat);
  /** @param {Player} player */
  function offer(player) {
    const { seat } = player;
    const isOwn = seat === table.seat;
    const hint = !isOwn && (seats_taken.includes(seat) ? "has_phone" : seats_with_secrets.includes(seat) && "has_secrets");
    return button({ "aria-pressed": isOwn, onclick: () => (hint ? (chosen.seat = seat) : wish("seat", seat)) },
      who(player), " ", hint && h("small", say(hint)));
  }
  const leavesSecrets = table.seat !== null && seats_with_secrets.includes(table.seat);
  return h("div.stack.picker", players.map(offer),
    button({ "aria-pressed": isShared(table), onclick: () => wish("seat", null) }, say("share_device")),
    note([say("share_hint"), " ", leavesSecrets && say("leaving_hint")]));
}

/** @param {Table} table */
export function deadPhone(table) {
  const others = table.players.filter(({ seat }) => seat !== table.seat && table.seats_taken.includes(seat));
  const chosen = draft("share", table.game.id);
  return others.length > 0 && h("details", { key: `dead ${table.seats_taken}` }, h("summary", say("dead_phone")),
    chosen.seat ? areYouSure(table, "share", chosen.seat) : h("div.stack.picker",
      others.map((player) => button({ onclick: () => (chosen.seat = player.seat) }, h("span", say("play_here", player)))),
      note(say(table.seat ? "becomes_shared" : "frees_phone"))));
}

/**
 * A phone that was locked has missed the news that its seat has gone.
 * @param {Table} table
 */
export function seatLost(table) {
  const last = draft("last_seat", table.game.id);
  if (table.seat || isShared(table)) last.seat = table.seat;
  return !table.seat && last.seat && h("p.warning", say("seat_lost", table.players[last.seat - 1]));
}
