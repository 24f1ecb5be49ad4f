// What cards and treasure do, and corrections: the moves that are free.

import { button, form, h, redraw, send, stepper } from "/shell.js";
import { bridgeName, discard, draft, focusOn, group, islandName, newKind, note, picture, say, seatChoice, why } from "./parts.js";

const MOST_CHANGE = 9999;

export const discsOf = ({ hotels, factories, plantations }) => [
  ...hotels.map((hotel) => ({ on: "hotel", ...hotel })),
  ...factories.map((island) => ({ on: "factory", island })),
  ...plantations.map((island) => ({ on: "plantation", island })),
];

export const discName = ({ on, stars }) => say(`disc.${on}`) + (stars == null ? "" : ` ${stars}★`);

// Each gets the player, the details, `enter` for its moves, and the numbers typed so far.
const EFFECTS = {
  bridges: (_, { bridges }, enter) => group(say("ask.bridges"), "row", bridges.map(({ bridge, built }) =>
    button({ off: built, onclick: () => enter(`bridge ${bridge}`) }, bridgeName(bridge), built && [" ", h("small", say("built"))]))),

  share: ({ seat }, { bridges }, enter) => group(say("ask.share"), "row", bridges.map(({ bridge }) =>
    button({ onclick: () => enter(`share ${seat} ${bridge}`) }, bridgeName(bridge)))),

  plantation: ({ seat, discs_left }, { islands }, enter) => discs_left
    ? group(say("ask.plantation"), "row", islands.map(({ island }) =>
      button({ onclick: () => enter(`plantation ${seat} ${island}`) }, islandName(island))))
    : note(why("keywest.no_disc_left")),

  harvest({ seat, tiles }, { kinds, limits }, enter, typed) {
    const held = (kind) => tiles.find((one) => one.kind === kind)?.count ?? 0;
    const moves = [...typed].filter(([kind, count]) => Number(count) !== held(kind))
      .map(([kind, count]) => `tiles ${seat} "${kind}" ${Number(count)}`);
    return [
      newKind(limits, (kind) => typed.set(kind, held(kind) + 1)),
      form(() => enter(...moves), [...new Set([...kinds, ...typed.keys()])].map((kind) => h("div", { key: kind },
        stepper(kind, typed.get(kind) ?? held(kind), 0, limits.tiles, (count) => typed.set(kind, count)))), save(moves)),
    ];
  },

  adjust({ seat }, _, enter, typed) {
    const changes = [...typed].filter(([, by]) => Number(by)).map(([what, by]) => `${what}=${Number(by)}`);
    return form(() => changes.length && enter(`adjust ${seat} ${changes.join(" ")}`),
      ["cash", "points", "cigars"].map((what) =>
        stepper(`${say(`row.${what}`)} ±`, typed.get(what) ?? 0, -MOST_CHANGE, MOST_CHANGE, (by) => typed.set(what, by))),
      save(changes));
  },

  remove: (player, _, enter) => discsOf(player).length
    ? group(say("ask.remove"), "kinds", discsOf(player).map((disc) => button(
      { onclick: () => enter(`remove ${player.seat} ${disc.on}=${disc.island}${disc.stars == null ? "" : `:${disc.stars}`}`) },
      discName(disc), " ", h("small", islandName(disc.island)))))
    : note(say("no_discs")),
};

const save = (changes) => h("button.primary", { "aria-disabled": changes.length ? null : true }, say("save"));

export function effects({ game, players, details, seat, state }) {
  const entry = draft("effect", [game.id, seat]);
  const open = (name, seat) => Object.assign(entry, { name, seat, typed: new Map() });
  async function enter(...moves) {
    if (entry.busy) return;
    entry.busy = true; // a double tap would be two shares
    const { typed } = entry;
    let agreed = true;
    for (const move of moves) agreed &&= await send(move);
    entry.busy = false;
    if (entry.typed !== typed) return; // the player has gone on to another effect
    if (agreed) discard("effect");
    redraw();
    focusOn(agreed ? ".sunset" : ".effect");
  }
  const toggle = (name) => {
    open(name === entry.name ? null : name, seat ?? state.turn ?? state.start);
    focusOn(".effect");
  };
  return h("section.card", h("h2", say("effects")),
    h("div.verbs", Object.keys(EFFECTS).map((name) =>
      button({ "aria-pressed": name === entry.name, onclick: () => toggle(name) }, picture(name), say(`effect.${name}`)))),
    entry.name && h("div.stack.effect", { key: entry.name, tabindex: -1 },
      entry.name !== "bridges" && seatChoice(say("for_whom"), players, entry.seat, (seat) => open(entry.name, seat)),
      EFFECTS[entry.name](players[entry.seat - 1], details, enter, entry.typed)));
}
