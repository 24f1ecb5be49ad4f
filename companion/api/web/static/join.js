// The join code: from the link, or typed in.

import { delay, request } from "./api.js";
import { app, remember, t, tell } from "./app.js";
import { h } from "./dom.js";
import { languages } from "./help.js";
import { form } from "./widgets.js";

const RETRY_MS = 1000;

/** @param {string} typed A pasted link will do. */
const codeIn = (typed) => typed.slice(typed.lastIndexOf("#") + 1).replace(/%20|[^0-9a-z]/gi, "").slice(0, 40);

/** @param {string} code */
function adopt(code) {
  app.code = remember("code", code);
  tell([]);
}

/**
 * Asks the box first, so that a wrong code costs neither the one in use nor what was typed.
 * @param {string} code
 * @returns {Promise<"right" | "wrong" | "unanswered">}
 */
async function tryCode(code) {
  const response = await request("state", {}, code).catch(() => null);
  if (response?.status === 401) return "wrong";
  if (!response?.ok) return "unanswered";
  adopt(code);
  return "right";
}

export async function takeCodeFromLink() {
  const code = codeIn(location.hash);
  if (location.hash) history.replaceState(app.place, "", "/");
  if (!code || code === app.code) return;
  if (!app.code) return adopt(code);
  while ((await tryCode(code)) === "unanswered") await delay(RETRY_MS);
}

/** @param {{code: HTMLInputElement}} fields */
async function enter({ code }) {
  tell([]);
  const verdict = await tryCode(codeIn(code.value));
  if (verdict !== "right") tell([t(`web.join.${verdict}`)], "refusal");
}

export function join() {
  return h("main.join.stack", { key: "join" },
    h("header.hero", h("img", { src: "/icon.svg", alt: "" }), h("p.eyebrow", t("title")), h("h1", t("invite.title"))),
    h("div.card", form(enter,
      h("label.stack", t("web.join.code"), h("input", {
        name: "code", required: true, placeholder: "XXXXX-XXXXX",
        autocomplete: "off", autocapitalize: "characters", spellcheck: "false",
      })),
      h("p.problem", { role: "alert" }, app.news.kind === "refusal" && app.news.lines),
      h("button.primary", t("web.join.enter")),
      h("p.note", t("web.join.where")))),
    languages());
}
