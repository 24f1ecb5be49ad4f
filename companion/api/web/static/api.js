// Requests to the box.

import { app, recall, redraw, remember, t, tell } from "./app.js";
import { noteCommand } from "./double-taps.js";
import { needsWarning, warn } from "./redo-warning.js";

const TAP_LIFE_MS = 2000;
const PATIENCE_MS = 7000; // the box may wait five seconds for its disk
const WAIT_FOR_LAST_TAP_MS = 400;

/** @param {number} ms */
export const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const device = recall("device") ?? remember("device", randomId());

let pulse = { now: 0, elapsed: 0, running: false, receivedAt: 0 };
const sincePulse = () => performance.now() - pulse.receivedAt;

/** @param {import("./app.js").Pulse} latest */
export function takePulse({ now, elapsed, running }) {
  pulse = { now, elapsed, running, receivedAt: performance.now() };
}

/** The game clock in seconds. It stands still while the box is out of reach. */
export const elapsed = () => pulse.elapsed + (pulse.running && app.online ? sincePulse() / 1000 : 0);

/** @param {number} ms */
export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/**
 * @param {string} path Below /api/.
 * @param {RequestInit} [options]
 * @param {string | null} code
 */
export async function request(path, options, code = app.code) {
  const url = new URL(`/api/${path}`, location.href);
  url.searchParams.set("language", app.catalogue.language);
  url.searchParams.set("wording", "page");
  const headers = { Authorization: `Bearer ${code}`, "Companion-Device": device };
  const response = await fetch(url, { headers, signal: options?.signal ?? timeout(PATIENCE_MS), ...options });
  if (response.status === 401 && code === app.code) {
    app.code = remember("code", null);
    tell([t("web.join.wrong")], "refusal");
  }
  return response;
}

/**
 * Resolves to whether the box agreed. If it didn't, the player is told why.
 * @param {string} path
 * @param {RequestInit} options
 * @param {number} retryMs How long to go on trying once an answer has been lost.
 */
export async function change(path, options, retryMs = 0) {
  app.unanswered += 1;
  redraw();
  const answer = await answerTo(path, options, retryMs);
  app.unanswered -= 1;
  redraw();
  const problem = answer.error ?? answer.warning;
  if (problem && app.code) tell([problem], "refusal");
  return Boolean(answer.ok);
}

/**
 * A refusal (409) is an answer like any other: its body says why.
 * @param {string} path
 * @param {RequestInit} options
 * @param {number} retryMs
 * @returns {Promise<{ok?: boolean, error?: string, warning?: string}>}
 */
async function answerTo(path, options, retryMs) {
  if (!app.online) return { error: t("web.not_sent") };
  let giveUpAt;
  do {
    try {
      return await (await request(path, options)).json();
    } catch {
      giveUpAt ??= performance.now() + retryMs;
      await delay(200);
    }
  } while (app.online && performance.now() < giveUpAt);
  return { error: t("web.no_answer") };
}

let lastTap = Promise.resolve(true);

/**
 * @typedef {object} Conditions
 * @property {boolean} [asSeen] It counts only if the game is still as this page shows it,
 * @property {boolean} [exceptOwn] or has been changed since by this device alone.
 * @property {string[]} [phases] It counts only in one of these phases.
 */

/**
 * One tap. Its id makes it safe to send again.
 * @param {string} command
 * @param {Conditions} conditions
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function send(command, conditions = {}) {
  if (needsWarning(command)) return warn().then((goOn) => goOn && send(command, conditions));
  const { asSeen, exceptOwn, phases } = conditions;
  const revision = asSeen ? app.table?.revision : null;
  const until = pulse.now + sincePulse() + TAP_LIFE_MS;
  const body = JSON.stringify({ command, id: randomId(), until, revision, except_own: exceptOwn, phases });
  // Quick taps keep their order, but a lost one doesn't hold up the next.
  const itsTurn = Promise.race([lastTap, delay(WAIT_FOR_LAST_TAP_MS)]);
  lastTap = itsTurn.then(() => change("command", { method: "POST", body }, TAP_LIFE_MS));
  noteCommand(lastTap);
  return lastTap;
}

/** @type {Map<string, {answer?: any, busy?: boolean, asOfSnapshot?: number}>} */
const lookUps = new Map();
let lookUpsAreFor = "";

/**
 * For views: the latest answer to a GET, or undefined. It is fetched again when the table changes. Until the new
 * answer is here the old one stays, because a page that was empty for a moment would lose its scroll position.
 * @param {string} path
 */
export function fetched(path) {
  // A game's page must never get another game's record, nor an unfinished one once the game is over.
  const onTable = app.place.view === "play" && [app.table?.game?.id, app.table?.state.phase === "over"];
  const occasion = JSON.stringify([app.place, onTable]);
  if (occasion !== lookUpsAreFor) lookUps.clear();
  lookUpsAreFor = occasion;

  const lookUp = lookUps.get(path) ?? {};
  lookUps.set(path, lookUp);
  if (app.online && !lookUp.busy && lookUp.asOfSnapshot !== app.snapshots) {
    Object.assign(lookUp, { busy: true, asOfSnapshot: app.snapshots });
    request(path)
      .then(async (response) => (lookUp.answer = await response.json()))
      .catch(() => delay(1000).then(() => delete lookUp.asOfSnapshot))
      .finally(() => {
        lookUp.busy = false;
        redraw();
      });
  }
  return lookUp.answer;
}

/**
 * Tries until the box answers.
 * @param {string | null} language Null for the box's own.
 */
export async function loadCatalogue(language) {
  for (;;) {
    try {
      const response = await fetch(`/catalogue.json?language=${language ?? ""}`, { signal: timeout(PATIENCE_MS) });
      app.catalogue = await response.json();
      document.documentElement.lang = app.catalogue.language;
      return redraw();
    } catch {
      await delay(500);
    }
  }
}
