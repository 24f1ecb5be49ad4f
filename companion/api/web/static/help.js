// Set-up help, the rules card, and this device's language.

import { loadCatalogue } from "./api.js";
import { app, go, remember, t, tell } from "./app.js";
import { h } from "./dom.js";
import { button, card, choice, list } from "./widgets.js";

const LANGUAGES = [["en", "English"], ["de", "Deutsch"]];

export function languages() {
  return choice(t("web.language"), LANGUAGES, app.catalogue.language, async (language) => {
    await loadCatalogue(remember("language", language));
    tell([]);
  });
}

export function help() {
  const { at_menu, game, state, menu } = app.table;
  const name = at_menu ? menu.game : state.game;
  const { rules } = app.catalogue.games[name];
  return h("div.narrow.stack", h("h1", t(`${name}.title`)),
    !at_menu && button({ onclick: () => go("new") }, t("web.new_game")),
    rules.length > 0 && card(t("web.rules"), list("ul", rules)),
    !at_menu && game.set_up.length > 0 && card(t("web.setting_up"), list("ul", game.set_up)),
    h("div.card", languages(), h("p.note", t("web.stay_awake"))));
}
