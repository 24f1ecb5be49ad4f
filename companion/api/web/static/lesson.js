// The guided game: the way into it, and its present task above every view.

import { send } from "./api.js";
import { app, go, t } from "./app.js";
import { h } from "./dom.js";
import { keyName } from "./key-names.js";
import { button, tap } from "./widgets.js";

/** @typedef {import("./app.js").Snapshot} Snapshot */
/**
 * From tutor.py.
 * @typedef {{number: number, count: number, remark: string, task: string, key: string | null, leave_key: string}} Progress
 */

/** @param {string} key */
const commandFor = (key) => (key.startsWith("hold ") ? key : `key ${key}`);

/**
 * The lesson speaks of the strip and the keys, so it opens the tab that has them.
 * @param {Snapshot} table
 */
export function lessonButton(table) {
  const putsAway = !table.at_menu && table.state.phase !== "over";
  const onclick = async () => (await send("lesson")) && go("box");
  return button({ off: !app.online, onclick }, t("web.lesson.begin"), putsAway && h("small", t("web.lesson.puts_away")));
}

/**
 * For the lobby, where a box with no stored game recommends it.
 * @param {Snapshot} table
 */
export function lessonOffer(table) {
  return table.menu.offers_lesson && !table.lesson && h("section.card", h("p", t("web.lesson.offer")), lessonButton(table));
}

/** @param {Snapshot} table */
export function lessonTask({ lesson }) {
  if (!lesson) return null;
  const { key, leave_key } = lesson;
  return h("section.lesson.card.narrow",
    h("header", h("h2", t("web.lesson.step", lesson)), tap(commandFor(leave_key), {}, t("web.lesson.leave"))),
    h("p", { role: "status" }, h("span", lesson.remark), " ", h("b", lesson.task)),
    // The other tabs don't have the box's keys.
    key && app.place.view !== "box" && tap(commandFor(key), { key, class: "primary" }, keyName(key)));
}
