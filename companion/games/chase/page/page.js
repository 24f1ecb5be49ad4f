// 5 Minute Chase in a browser. /shell.js says what a page exports.

import { card, choice, clockFace, elapsed, fetched, h, list, range, redraw, t, tap } from "/shell.js";

const SEATS = [1, 2];
const COLOURS = { 1: "blue", 2: "red" };

const say = (id, args) => t(`chase.page.${id}`, args);
const colourName = (seat) => t(`chase.seat.${COLOURS[seat]}`);
const nameOf = (seat, names) => names?.[seat - 1] ?? colourName(seat);

// The answers appear where the finish buttons were, so they are deaf at first, as the keys are.
const DEAF = 1000;
let deaf = false;
let lastPhase;

function notePhase(phase) {
  if (phase === "checking" && ["running", "paused"].includes(lastPhase)) {
    deaf = true;
    setTimeout(() => {
      deaf = false;
      redraw();
    }, DEAF);
  }
  lastPhase = phase;
}

const answer = (fault, ...label) => tap(`fault ${fault}`, { asSeen: true, key: fault, off: deaf }, label);

function victories({ perfect, small }) {
  const marker = (kind, sign) => h(`span.${kind}`, { role: "img", "aria-label": say(kind) }, sign);
  return h("p.victories", range(1, perfect).map(() => marker("perfect", "★")), range(1, small).map(() => marker("small", "●")));
}

function side(state, seat) {
  const flees = seat === state.fugitive;
  const ending = flees ? "hideout" : "capture";
  const role = state.winner ? seat === state.winner && say("winner") : say(flees ? "fugitive" : "pursuer");
  return h(`section.card.side.${COLOURS[seat]}`,
    h("div", h("h2", nameOf(seat, state.names)), h("p.eyebrow", role)),
    victories(state.wins[seat - 1]),
    ["running", "paused"].includes(state.phase) &&
      tap(`end ${ending}`, { class: [COLOURS[seat], "slap"], asSeen: true }, say(ending)));
}

function check({ state, game: { details } }) {
  const who = { fugitive: state.fugitive, pursuer: 3 - state.fugitive };
  const steps = state.ending === "markers" ? ["only_route", "route"] : ["walk", "route", "markers"];
  return h("section.card.check",
    h("h2", say("question")),
    h("div.answers", details.answers.map((fault) =>
      answer(fault, say(`answer.${fault}`), " ", who[fault] && h("small", nameOf(who[fault], state.names))))),
    list("ul", steps.map((step) => t(`chase.check.${step}`))));
}

function headline({ ending, fugitive, names, phase, winner }) {
  if (winner) return say("won", { who: nameOf(winner, names) });
  if (ending) return t(`chase.ended.${ending}`, { who: nameOf(ending === "hideout" ? fugitive : 3 - fugitive, names) });
  return phase === "ready" && say("flees", { who: nameOf(fugitive, names) });
}

export function play(table) {
  const { state, game } = table;
  notePhase(state.phase);
  const live = ["running", "paused"].includes(state.phase);
  const seconds = live ? Math.max(0, elapsed() - game.details.round_began) : state.round_time;
  const record = !live && !state.winner && state.round > 1 && fetched(`games/${game.id}`);
  return h("div.stack.narrow", { class: state.phase },
    h("section.card.watch-face",
      h("h1.eyebrow", say("round", { number: state.round }), " · ", table.phase),
      !state.winner && state.phase !== "ready" && h("p.time", { role: "timer" }, clockFace(seconds)),
      h("p.headline", headline(state)),
      live && h("div.street", { "aria-hidden": true }, [3 - state.fugitive, state.fugitive].map((seat) => h(`i.${COLOURS[seat]}`)))),
    state.phase === "checking" && check(table),
    h("div.sides", SEATS.map((seat) => side(state, seat))),
    live && tap("end markers", { asSeen: true }, say("markers")),
    state.phase === "ready" && card(t("web.setting_up"), list("ul", game.set_up)),
    record?.review && review(record));
}

const typedNames = ["", ""];

export function setUp(options) {
  const field = (seat) => {
    const oninput = ({ target }) => {
      typedNames[seat - 1] = target.value;
      const names = typedNames.map((name) => name.replaceAll(",", " "));
      // One name is enough: the other seat goes by its colour.
      options.names = names.some((name) => name.trim()) ? names.map((name, index) => name.trim() ? name : colourName(index + 1)).join() : null;
    };
    return h("label", h(`span.eyebrow.${COLOURS[seat]}`, colourName(seat)),
      h("input", { placeholder: say("name"), autocomplete: "off", value: typedNames[seat - 1], oninput }));
  };
  return [
    h("div.row.names", SEATS.map(field)),
    choice(say("first"), SEATS.map((seat) => [seat, colourName(seat)]), options.first, (seat) => (options.first = seat)),
    h("p.note", say("about")),
  ];
}

export function summary({ options, state }) {
  const [blue, red] = SEATS.map((seat) => nameOf(seat, options.names?.split(",")));
  return [say("against", { blue, red }), state && say("won", { who: nameOf(state.winner, state.names) })];
}

export function review({ review: { rounds }, options }) {
  const names = options.names?.split(",");
  const verdict = ({ winner, fugitive }) =>
    winner ? `${nameOf(winner, names)}: ${say(winner === fugitive ? "perfect" : "small")}` : say("draw");
  return rounds.length > 0 && card(say("rounds"), h("ol.rounds", rounds.map((round) =>
    h("li", { class: COLOURS[round.winner] }, h("b", verdict(round)), " ", h("time", clockFace(round.seconds)), " ",
      h("small", t(`chase.reason.${round.fault === "none" ? round.ending : round.fault}`))))));
}

export function totals({ played, winners }) {
  return played > 0 && card(t("chase.title"), winners.map(({ who, won }) =>
    h("p", h("b", typeof who === "number" ? colourName(who) : who), " ", h("small", say("matches", { count: won })))));
}
