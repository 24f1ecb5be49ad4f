// What has been entered in a game, and what was corrected.

import { fetched } from "./api.js";
import { app, clockFace, go, t } from "./app.js";
import { openEntry } from "./correction.js";
import { h } from "./dom.js";
import { button, card, icon, list } from "./widgets.js";

/** @typedef {{at: number, horn: boolean, said: string, number: number | null}} Step A horn has no number. */
/** @typedef {{moves: Step[], corrections: string[], more?: boolean}} Listing Both lists have the oldest first. */

const PENCIL = "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4";
const CORRECTIONS_SHOWN = 3;

/**
 * @param {Step[]} steps
 * @param {(step: Step) => void} [pick] With it, each entry is a button.
 */
export function moveList(steps, pick) {
  if (!steps.length) return h("p.note", t("web.no_moves"));
  const timed = steps.some((step) => step.at);
  /** @param {Step} step */
  function row(step) {
    const cells = [h("b", step.number), " ", h("span", step.said), " ", timed && h("time", clockFace(step.at))];
    if (step.horn) return h("li.horn", h("div", cells));
    return h("li", { key: step.number }, pick ? button({ onclick: () => pick(step) }, cells, icon(PENCIL)) : h("div", cells));
  }
  return h("ol.moves", { class: pick && "correctable" }, steps.map(row).reverse());
}

/** @param {string[]} corrections */
export function correctionList(corrections) {
  const newestFirst = [...corrections].reverse();
  const earlier = newestFirst.slice(CORRECTIONS_SHOWN);
  return corrections.length > 0 && card(t("web.correct.made"),
    list("ul", newestFirst.slice(0, CORRECTIONS_SHOWN)),
    earlier.length > 0 && h("details", h("summary", t("web.correct.earlier")), list("ul", earlier)));
}

/** @param {import("./app.js").Snapshot} table */
export function moves(table) {
  /** @type {Listing | undefined} */
  const listing = table.at_menu ? { moves: [], corrections: [] } : fetched(`moves?before=${app.place.id ?? ""}`);
  const oldest = listing?.moves?.find((step) => step.number)?.number;
  return h("div.narrow.stack", h("h1", t("web.view.moves")), listing?.moves && [
    correctionList(listing.corrections),
    oldest && h("p.note", t("web.correct.hint")),
    h("div.card", moveList(listing.moves, (step) => openEntry(step, listing))),
    listing.more && oldest && button({ onclick: () => go("moves", oldest) }, t("web.earlier_moves")),
  ]);
}
