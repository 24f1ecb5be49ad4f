// Choosing a game and setting it up.

import { fetched, send } from "./api.js";
import { app, go, t } from "./app.js";
import { recordRow } from "./archive.js";
import { h } from "./dom.js";
import { withPage } from "./pages.js";
import { card, choice, form } from "./widgets.js";

const drafts = {};
let chosen;

export function lobby() {
  const { games } = app.catalogue;
  const { menu, at_menu, game } = app.table;
  const name = chosen ?? menu.game;
  const { defaults, menu: entries } = games[name];
  // Keyed by the box's own menu, so that its keys choose here too.
  const entry = name === menu.game && menu.entry;
  const options = (drafts[`${name} ${entry}`] ??= { ...defaults, ...entries[entry] });
  const titles = Object.keys(games).map((name) => [name, t(`${name}.title`)]);
  const waiting = fetched("games")?.games?.find((record) => !record.state && record.id !== game?.id);

  async function begin() {
    const words = Object.entries(options)
      .filter(([, value]) => value != null && String(value) !== "")
      .map(([option, value]) => `${option}="${String(value).replace(/["“”„]/g, "'")}"`);
    app.watching = false; // whoever sets up is a player, however wide the screen
    if ((await send(`new ${name} ${words.join(" ")}`, { asSeen: at_menu })) && app.place.view === "new") go("play");
    scrollTo(0, 0);
  }

  return h("div.narrow.stack",
    h("header.hero", h("p.eyebrow", t("web.new_game")), h("h1", t(`${name}.title`))),
    titles.length > 1 && choice(t("web.game"), titles, name, (value) => (chosen = value)),
    withPage(name, (page) => h(`div.stack.${name}`, { key: name },
      h("section.card", form(begin, page.setUp(options),
        !at_menu && game && app.table.state.phase !== "over" && h("p.note", t("web.puts_away")),
        h("button.primary", t("web.set_up")))),
      page.tools?.())),
    waiting && card(t("web.archive.waiting"), recordRow(waiting)));
}
