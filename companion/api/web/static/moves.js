// What has been entered in a game.

import { fetched } from "./api.js";
import { clockFace, t } from "./app.js";
import { h } from "./dom.js";

/** @param {import("./app.js").Json[]} moves */
export function moveList(moves) {
  if (!moves.length) return h("p.note", t("web.no_moves"));
  const timed = moves.some((move) => move.at);
  return h("ol.moves", { reversed: true }, moves.map((move) =>
    h("li", { class: move.horn && "horn" }, timed && h("time", clockFace(move.at)), h("span", move.said))).reverse());
}

/** @param {import("./app.js").Snapshot} table */
export function moves(table) {
  const answer = table.at_menu ? { moves: [] } : fetched("moves");
  return h("div.narrow.stack", h("h1", t("web.view.moves")), answer?.moves && h("div.card", moveList(answer.moves)));
}
