// @ts-nocheck: excluded in tsconfig.json, but a checked file imports it.
// Looking back: this game's moves, past games and their records.

import { change, fetched, request, send } from "./api.js";
import { app, clockFace, go, t, tell } from "./app.js";
import { h } from "./dom.js";
import { withPage } from "./pages.js";
import { button, card } from "./widgets.js";

let doomed;

const note = (text) => h("p.note", text);
const heading = (record, setting) => [t(`${record.game}.title`), setting].filter(Boolean).join(" · ");
const began = (record) =>
  new Date(record.began * 1000).toLocaleString(app.catalogue.language, { dateStyle: "medium", timeStyle: "short" });

function moveList(moves) {
  if (!moves.length) return note(t("web.no_moves"));
  const timed = moves.some((move) => move.at);
  return h("ol.moves", { reversed: true }, moves.map((move) =>
    h("li", { class: move.horn && "horn" }, timed && h("time", clockFace(move.at)), h("span", move.said))).reverse());
}

export function moves() {
  const answer = app.table.at_menu ? { moves: [] } : fetched("moves");
  return h("div.narrow.stack", h("h1", t("web.view.moves")), answer?.moves && h("div.card", moveList(answer.moves)));
}

export function recordRow(record) {
  return withPage(record.game, (page) => {
    const [setting, ending] = page.summary(record);
    const open = record.id === app.table.game?.id ? "web.archive.on_table" : "web.archive.unfinished";
    return button({ class: "record", key: record.id, onclick: () => go("review", record.id) },
      h("b", heading(record, setting)), h("b", ending ?? t(open)),
      h("small", began(record)), h("small", record.elapsed > 0 && clockFace(record.elapsed)));
  });
}

export function archive() {
  const before = app.place.id;
  const { games, more, error } = fetched(`games?before=${before ?? ""}`) ?? {};
  const totals = fetched("totals") ?? {};
  const played = [...new Set(games?.map((record) => record.game))].filter((name) => totals[name]);
  return h("div.narrow.stack", h("h1", t("web.archive.title")), error && note(error),
    played.map((name) => withPage(name, (page) => h(`div.${name}`, page.totals(totals[name])))),
    games && h("div.card", games.length
      ? games.filter((record) => app.catalogue.games[record.game]).map(recordRow)
      : note(t("web.archive.empty"))),
    more && button({ onclick: () => go("archive", games[games.length - 1].id) }, t("web.archive.older")));
}

/** A stored game as its own page tells it. */
export function story(id) {
  const record = fetched(`games/${id}`);
  return record?.review && withPage(record.game, (page) => h(`div.${record.game}`, page.review(record)));
}

export function review() {
  const { id } = app.place;
  const record = fetched(`games/${id}`);
  if (!record?.game) return h("div.narrow", note(record?.error));
  const onTable = id === app.table.game?.id && !app.table.at_menu;
  const resume = async () => (onTable || (await send(`resume ${id}`))) && go("play");
  const remove = () => {
    go("archive"); // first, or this view would ask for the game again
    change(`games/${id}`, { method: "DELETE" });
  };
  return withPage(record.game, (page) => {
    const [setting, ending] = page.summary(record);
    return h("div.narrow.stack",
      h("header.hero", h("p.eyebrow", heading(record, setting)),
        h("h1", ending ?? t("web.archive.unfinished")), note(began(record))),
      doomed === app.place
        ? h("div.card.stack", { key: "sure", role: "alert" }, h("p", t("web.archive.sure")), h("div.row",
          button({ onclick: () => (doomed = null) }, t("web.archive.keep")),
          button({ class: "danger", onclick: remove }, t("web.archive.delete"))))
        : h("div.row",
          !record.state && button({ class: "primary", onclick: resume }, t("web.archive.resume")),
          button({ onclick: () => download(record) }, t("web.archive.download")),
          button({ onclick: () => (doomed = app.place) }, t("web.archive.delete"))),
      story(id),
      card(t("web.view.moves"), moveList(record.moves)));
  });
}

async function download({ game, id }) {
  try {
    const response = await request(`games/${id}/script`);
    if (!response.ok) return tell([(await response.json()).error], "refusal");
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: `${game}-${id}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    tell([t("web.offline")], "refusal");
  }
}
