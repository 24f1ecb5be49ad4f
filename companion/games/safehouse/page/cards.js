// One tap for each card and chip, and corrections.

import { BOUNCE_MS, button, form, h, range, redraw, send, stepper, tap } from "/shell.js";
import { watchChip } from "./chips.js";
import { timeLeft } from "./stage.js";
import { CHAPTERS, ROWS, fieldName, rowName, say } from "./words.js";

// The panel counts every press of these, since two alike often come in a row.
const IN_RUNS = { doubleTapMs: BOUNCE_MS };

let draft = {};

const heading = (title, aside, colour) => h("header", h("h2.eyebrow", { class: colour }, title), h("small", aside));

export function cards({ state, game: { details } }) {
  const steps = (who, colour) => h("section", heading(say(who), say(`${who}_hint`), colour),
    h("div.row.steps", range(1, 5).map((count) =>
      tap(`${who} ${count}`, {
        class: colour, "aria-label": `${say(who)} +${count}`, ...(who === "pursuer" && IN_RUNS),
      }, count))));
  const move = (command, id, count, off) => tap(command, { off, ...IN_RUNS }, say(id), " ", h("small", say(`${id}_hint`, { count })));
  const { task } = details.book[CHAPTERS[state.chapter - 1]];
  return h("div.cards.stack", steps("witness", "blue"), steps("pursuer", "red"),
    h("section", heading(say("other_cards"), say("open_count", { count: state.open })),
      h("div.others",
        move("task", details.task_done ? "task_done" : "task", task, details.task_done),
        move("lay", "lay"), move("drop", "drop"),
        move("count", "count", state.open), move("count +1", "count_plus", state.open + 1))));
}

export function theCase({ state, game: { options, details } }) {
  const solved = state.chips.map((chips) => chips.split("w").length === 2);
  const count = solved.filter(Boolean).length;
  function chip(row, name, column) {
    const white = state.chips[row][column] === "w";
    const command = watchChip(`${row + 1} ${column + 1}`, white);
    return button({
      onclick: () => send(command()),
      class: ["chip", name.length > 2 && "named"],
      "aria-pressed": white,
      "aria-label": `${rowName(ROWS[row])} ${name}`,
    }, name);
  }
  return h("section.case.card",
    heading(say(count === 5 ? "solved" : "case", { count }), options.timer === "on" && timeLeft(options)),
    h("div.chips", ROWS.map((name, row) => h("div", { role: "group", "aria-label": rowName(name) },
      h("small", { class: solved[row] && "solved" }, rowName(name), solved[row] && " ✓"),
      details.book.clues[name].map((clue, column) => chip(row, clue, column))))));
}

export function clues({ state: { clue } }) {
  return h("section.clues.card", heading(say("clue_cards"), clue ? say("top_clue", { value: clue }) : say("no_clue")),
    h("div", range(1, 15).map((value) => tap(`clue ${value}`, {
      "aria-label": say("clue", { value }),
      "aria-current": value === clue,
    }, value, clue && value > clue && h("sup", "+1")))));
}

export function correction({ state, game: { details: { book } } }) {
  // Only what was touched is sent, so a card that someone else enters meanwhile stands.
  const field = (name, low, high) => stepper(say(name), draft[name] ?? state[name], low, high, (value) => (draft[name] = value));
  const onclick = () => {
    draft = {};
    redraw();
  };
  async function correct(element) {
    const words = Object.entries(draft).map(([name, value]) => `${name}=${Number(value)}`);
    if (!words.length || (await send(`set ${words.join(" ")}`))) element.parentNode.open = false;
  }
  return h("details.correction", h("summary", { onclick }, say("correct")), form(correct,
    field("witness", book.hotel.start, book.safehouse.end - 1),
    h("label.field-choice", h("span", say("pursuer")),
      h("select", { value: draft.pursuer ?? state.pursuer, onchange: ({ target }) => (draft.pursuer = target.value) },
        range(book.hotel.lowest, book.safehouse.end - 1).map((value) => h("option", { value }, fieldName(book, value))))),
    field("open", 0, 99),
    h("p.note", say("scale", { first: book.hotel.start, last: book.safehouse.end })),
    h("button.primary", say("apply"))));
}
