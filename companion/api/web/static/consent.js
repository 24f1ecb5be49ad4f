// The box's question whether a device may have a seat's secrets. It lies over every tab.

import { change } from "./api.js";
import { app, redraw, t } from "./app.js";
import { h } from "./dom.js";
import { button } from "./widgets.js";

const TOO_SOON_MS = 800; // a tap this early was meant for what the question has covered

let seen = { id: 0, endsAt: 0, ready: false };

/** @param {import("./app.js").Question} question */
function note({ id, ms_left }) {
  seen = { id, endsAt: performance.now() + ms_left, ready: false };
  const fresh = seen;
  setTimeout(() => {
    fresh.ready = true;
    redraw();
  }, TOO_SOON_MS);
}

export function consent() {
  const question = app.online && app.table?.question;
  if (!question) return null;
  if (question.id !== seen.id) note(question);
  const { id, wish, is_mine, may_allow, silence_allows } = question;
  const seconds = Math.max(0, Math.ceil((seen.endsAt - performance.now()) / 1000));
  /** @type {(word: string, allow: boolean) => import("./dom.js").View} */
  const answer = (word, allow) => button({
    class: allow && "primary",
    off: !seen.ready,
    onclick: () => change("consent", { method: "POST", body: JSON.stringify({ question: id, allow }) }),
  }, t(`web.consent.${word}`));
  return h("aside.card.consent", { key: id },
    h("p", { role: "alert" }, wish.join(" ")),
    h("p.note", t(may_allow ? "web.consent.check" : "web.consent.waiting"), " ",
      t(silence_allows ? "web.consent.silence" : "web.consent.lapses", { seconds })),
    h("div.row", answer(is_mine ? "withdraw" : "refuse", false), may_allow && answer("allow", true)));
}
