// The join code: from the link, or typed in.

import { app, remember, t, tell } from "./app.js";
import { h } from "./dom.js";
import { languages } from "./help.js";
import { form } from "./widgets.js";

function useCode(typed) {
  const code = typed.split("#").pop().replace(/%20|[^0-9a-z]/gi, "").slice(0, 40); // a pasted link will do
  app.code = remember("code", code || null);
  tell([]);
}

export function takeCodeFromLink() {
  if (!location.hash) return;
  useCode(location.hash);
  history.replaceState(app.place, "", "/");
}

export function join() {
  return h("main.join.stack", { key: "join" },
    h("header.hero", h("img", { src: "/icon.svg", alt: "" }), h("p.eyebrow", t("title")), h("h1", t("invite.title"))),
    h("div.card", form(({ code }) => useCode(code.value),
      h("label.stack", t("web.join.code"), h("input", {
        name: "code", required: true, placeholder: "XXXXX-XXXXX",
        autocomplete: "off", autocapitalize: "characters", spellcheck: "false",
      })),
      h("p.problem", { role: "alert" }, app.news.kind === "refusal" && app.news.lines),
      h("button.primary", t("web.join.enter")),
      h("p.note", t("web.join.where")))),
    languages());
}
