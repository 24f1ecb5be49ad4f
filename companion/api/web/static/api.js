// Requests to the box.

import { app, recall, redraw, remember, t, tell } from "./app.js";

const TAP_LIFE = 2000;
const PATIENCE = 7000; // the box may wait five seconds for its disk

export const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const device = recall("device") ?? remember("device", randomId());

let pulse;
export const takePulse = (latest) => (pulse = { ...latest, at: performance.now() });
const sincePulse = () => performance.now() - pulse.at;

/** The game clock in seconds. It stands still while the box is out of reach. */
export const elapsed = () => pulse.elapsed + (pulse.running && app.online ? sincePulse() / 1000 : 0);

export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

export async function request(path, options) {
  const { code } = app;
  const url = new URL(`/api/${path}`, location);
  url.searchParams.set("language", app.catalogue.language);
  const headers = { Authorization: `Bearer ${code}`, "Companion-Device": device };
  const response = await fetch(url, { headers, signal: options?.signal ?? timeout(PATIENCE), ...options });
  if (response.status === 401 && code === app.code) {
    app.code = remember("code", null);
    tell([t("web.join.wrong")], "refusal");
  }
  return response;
}

/** Resolves to whether the box agreed. If it didn't, the player is told why. */
export async function change(path, options, retryUntil = 0) {
  let answer = { error: t("web.not_sent") };
  while (app.online) {
    try {
      answer = await (await request(path, options)).json();
      break;
    } catch {
      answer = { error: t("web.no_answer") };
      await delay(200);
      if (performance.now() > retryUntil) break;
    }
  }
  const problem = answer.error ?? answer.warning;
  if (problem && app.code) tell([problem], "refusal");
  return Boolean(answer.ok);
}

let lastTap;

/** One tap. With `asSeen`, it counts only if the game is still as this page shows it. */
export function send(command, { asSeen } = {}) {
  if (!app.online) return change();
  const revision = asSeen ? app.table.revision : null;
  const body = JSON.stringify({ command, id: randomId(), until: pulse.now + sincePulse() + TAP_LIFE, revision });
  const retryUntil = performance.now() + TAP_LIFE;
  // Quick taps keep their order, but a lost one doesn't hold up the next.
  lastTap = Promise.race([lastTap, delay(400)]).then(() => change("command", { method: "POST", body }, retryUntil));
  return lastTap;
}

const answers = new Map();
let answersFor;

/** For views: the latest answer to a GET, or undefined. It is fetched again when the table changes. */
export function fetched(path) {
  const scope = JSON.stringify([app.place, app.table.game?.id, app.table.state.phase === "over"]);
  if (scope !== answersFor) answers.clear(); // the same path may mean another game by now
  answersFor = scope;
  const entry = answers.get(path) ?? answers.set(path, {}).get(path);
  if (app.online && !entry.busy && entry.snapshots !== app.snapshots) {
    Object.assign(entry, { busy: true, snapshots: app.snapshots });
    request(path)
      .then(async (response) => (entry.answer = await response.json()))
      .catch(() => delay(1000).then(() => (entry.snapshots = null)))
      .finally(() => {
        entry.busy = false;
        redraw();
      });
  }
  return entry.answer;
}

export async function loadCatalogue(language) {
  for (;;) {
    try {
      const response = await fetch(`/catalogue.json?language=${language ?? ""}`, { signal: timeout(PATIENCE) });
      app.catalogue = await response.json();
      document.documentElement.lang = app.catalogue.language;
      return redraw();
    } catch {
      await delay(500);
    }
  }
}
