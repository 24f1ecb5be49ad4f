// Loads a game's page when it is first needed. shell.js says what a page is.

import { redraw, t } from "./app.js";
import { h } from "./dom.js";
import { button, card } from "./widgets.js";

const pages = new Map();

/** What `view` makes of the page, once that is there. */
export function withPage(name, view) {
  if (!pages.has(name)) load(name);
  const page = pages.get(name);
  if (!(page instanceof Error)) return page && view(page);
  // A browser never fetches a failed module again.
  return card(t("web.not_loaded"), h("p", page.message), button({ onclick: () => location.reload() }, t("web.reload")));
}

async function load(name) {
  pages.set(name, null);
  const styled = new Promise((onload, fail) => {
    const href = `/games/${name}/page.css`;
    const onerror = () => fail(new Error(href));
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
  const [page] = await Promise.all([import(`/games/${name}/page.js`), styled]).catch((error) => [error]);
  pages.set(name, page);
  redraw();
}
