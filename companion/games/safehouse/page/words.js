import { t } from "/shell.js";

export const CHAPTERS = ["hotel", "harbour", "city", "forest", "safehouse"];
export const ROWS = ["culprit", "victim", "motive", "weapon", "evidence"];

export const say = (id, args) => t(`safehouse.page.${id}`, args);
export const rowName = (row) => t(`safehouse.row.${row}`);
export const ending = (state) => say(`result.${state.result}`);

export function setting({ level, timer, track }) {
  if (track === "off") return say("mode.timer");
  return say("level_number", { level }) + (timer === "off" ? `, ${say("mode.practice")}` : "");
}

/** The same words as `field` in report.py. */
export function fieldName({ safehouse }, number) {
  if (number < 0) return t("safehouse.field.before_zero", { count: -number });
  return t(`safehouse.field.${number === safehouse.end ? "safehouse" : "numbered"}`, { number });
}
