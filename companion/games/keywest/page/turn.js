// The action track, and one space's choices. Whatever is amber takes the action.

import { button, h, range, redraw, send } from "/shell.js";
import {
  bridgeName, dieFace, dollars, draft, focusOn, group, hint, hinted, islandName, newKind, note, picture, points, say, signed, why,
} from "./parts.js";
import { playedHere } from "./seats.js";
import { ownCash } from "./standings.js";

const REPEAT = 9;
const ONE_TAP_STARS = [1, 5]; // the others are a tap further

const earned = ({ points: won, dollars: cash, cigars }) => [
  won && signed(won, points), cash && signed(cash, dollars), cigars && signed(cigars, (count) => say("cigars", { count })),
].filter(Boolean);
const inWords = (gains) => earned(gains).join(", ") || say("nothing");

/** The most that a part can do, for the track. */
function outlook(name, part) {
  if (!part.possible) return why(part.why);
  if (part.yields) return say("up_to", { gains: inWords(part.yields[part.yields.length - 1]) });
  if (name === "harvest") return say("fruit", { count: part.most });
  if (name === "dive") return say("treasure");
  const [best] = part.choices ?? [part];
  return best.price ? signed(-best.price, dollars) : inWords(best);
}

export function acting(table) {
  const { state, players, details: { turn } } = table;
  const player = players[turn.seat - 1];
  const plan = draft("action", [table.game.id, state.round, turn.seat, turn.actions_left]);
  if (!plan.helping && !playedHere(table).includes(player)) {
    return button({ class: "quiet", onclick: () => (plan.helping = true) }, say("act_for", player));
  }
  const open = (space) => {
    Object.assign(plan, { space, hint: null, site: null, rollFirst: false, without: false, allStars: false, displacing: false, fruit: new Map() });
    focusOn(space ? ".desk" : ".sunset");
  };
  const space = turn.spaces.find((one) => one.space === plan.space && one.command);
  return space ? sheet(table, space, plan, () => open(null)) : track(table, player, open);
}

function track({ details }, player, open) {
  const { spaces, parts, actions_left } = details.turn;
  const used = spaces.find((space) => space.why);
  const round = details.markers_return_after;
  return [
    h("h2", say("actions_left", { count: actions_left, name: player.name })),
    h("div.spaces",
      spaces.map(({ space, parts: names, status }) => button(
        { class: status, off: status === "blocked", "aria-describedby": status === "free" ? null : "why-blocked", onclick: () => open(space) },
        h("span.head", h("b", space), names.map(picture)), " ",
        names.map((name) => h("span", { class: !parts[name].possible && "idle" },
          say(`part.${name}`), " ", status !== "blocked" && h("small", outlook(name, parts[name])), " ")),
        status !== "free" && h("em", picture(status === "blocked" ? status : "repeat"), say(status)))),
      h("p", h("span.head", h("b", REPEAT), picture("repeat")), h("small", say("repeat_hint")),
        player.blocked.includes(REPEAT) && h("em", picture("blocked"), say("blocked")))),
    used && h("p.note", { id: "why-blocked" }, why(used.why), " ", round ? say("markers_return", { round }) : say("markers_stay")),
  ];
}

function sheet(table, space, plan, close) {
  const { parts, seat } = table.details.turn;
  const { cash } = table.players[seat - 1];
  const rolling = space.parts.find((name) => parts[name].yields);
  // A purchase that the cash won't cover may follow a roll that earns the rest.
  const mostEarned = rolling === "run" ? Math.max(...parts.run.yields.map((gains) => gains.dollars)) : 0;
  const here = (...names) => space.parts.find((name) =>
    names.includes(name) && (parts[name].possible || parts[name].choices?.some(({ short }) => short <= mostEarned)));

  const building = here("hotel", "factory");
  const sites = building ? sitesOf(building, parts[building].choices, table.details.limits, plan) : [];
  const site = sites.find((one) => one.words === plan.site && one.short <= mostEarned);
  const rollFirst = site && parts[rolling]?.possible && (plan.rollFirst || site.short > 0);
  const roll = rolling && (site && !rollFirst ? site.then : parts[rolling]);
  const bonus = here("cash", "sell");
  const takesBonus = bonus && !plan.without && earned(parts[bonus]).length > 0;
  const fruit = [...plan.fruit].map(([kind, count]) => `"${kind}":${count}`).join();

  async function take(last, gains) {
    // While the cash is covered every site is offered. The box's refusal would be heard by the whole table.
    const lacking = site && sitesOf(building, table.uncovered.details.turn.parts[building].choices, table.details.limits, plan)
      .find((one) => one.words === site.words).short;
    if (lacking > ((rollFirst && gains?.dollars) || 0)) {
      plan.rollFirst ||= lacking <= mostEarned;
      return hint(plan, lacking <= mostEarned ? say("short", { amount: dollars(lacking) }) : say("too_dear"));
    }
    const words = [site?.words, takesBonus && parts[bonus].words, fruit && `${parts.harvest.words}=${fruit}`];
    const ordered = rollFirst ? [last, ...words] : [...words, last];
    if (await send([space.command, ...ordered].filter(Boolean).join(" "), { asSeen: true })) {
      close();
      redraw();
    }
  }
  // The second half of a double tap on a space would land on one of these.
  const taking = (words, { gains, ...props }, ...children) =>
    button({ class: "primary", onclick: ({ detail }) => detail < 2 && take(words, gains), ...props }, children);
  const chosen = [
    site && say(`buy.${building}`, { amount: dollars(site.price) }),
    takesBonus && inWords(parts[bonus]),
    fruit && say("harvest", { fruit: [...plan.fruit].map(([kind, count]) => `${count} × ${kind}`).join(", ") }),
  ].filter(Boolean).join(", ");

  return [
    h("div.title", button({ "aria-label": say("back"), onclick: close }, picture("back")),
      h("h3", `${space.space} · ${space.parts.map((name) => say(`part.${name}`)).join(" + ")}`),
      seat === table.seat ? ownCash(table) : cash != null && h("b", dollars(cash))),
    hinted(plan),
    space.status === "repeatable" && h("p.warning", picture("repeat"), say("repeat_warning")),
    building && siteChoice(table, building, sites, site, mostEarned, plan),
    h("div.stack", space.parts.filter((name) => !here(name) && !(name === rolling && roll.possible))
      .map((name) => note(`${say(`part.${name}`)}: ${why(parts[name].why)}`))),
    bonus && button({ "aria-pressed": takesBonus, off: !earned(parts[bonus]).length, onclick: () => (plan.without = !plan.without) },
      takesBonus && "✓ ", say(`part.${bonus}`), ": ", inWords(parts[bonus])),
    roll?.possible && h("div.stack", dice(roll, rollFirst ? site.short : 0, taking),
      site && parts[rolling].possible && button(
        { class: "quiet", "aria-pressed": rollFirst, off: site.short > 0, onclick: () => (plan.rollFirst = !rollFirst) }, say("roll_first"))),
    here("dive") && h("div.stack",
      taking(parts.dive.words, {}, say("dive_used")),
      group(say("dive_kept"), "kinds", table.details.kinds.map((kind) => taking(`${parts.dive.words}="${kind}"`, {}, kind))),
      newKind(table.details.limits, (kind) => take(`${parts.dive.words}="${kind}"`))),
    here("bridges") && h("div.stack.picker", parts.bridges.choices.map((choice) =>
      taking(choice.words, {}, choice.bridges.map(bridgeName).join(" + "), " ", h("b", inWords(choice))))),
    here("harvest") && harvest(table.details, parts.harvest.most, plan.fruit),
    taking(null, { class: chosen && !roll?.possible ? "primary" : "quiet", off: site?.short > 0 },
      !chosen ? say("pass") : roll?.possible ? say("no_roll", { chosen }) : chosen),
  ];
}

/** A new hotel's choice becomes one for each number of stars. */
function sitesOf(building, choices, limits, plan) {
  const stars = plan.allStars ? range(0, limits.stars) : range(...ONE_TAP_STARS);
  return choices.flatMap((choice) => building === "hotel" && !choice.displaces
    ? stars.map((count) => ({ ...choice, stars: count, words: choice.words + count })) : choice);
}

function siteChoice({ players, details }, building, sites, chosen, mostEarned, plan) {
  const offer = (site, ...children) => button({
    "aria-label": [site.displaces && players[site.displaces - 1].name, islandName(site.island),
      site.stars != null && say("stars", { count: site.stars })].filter(Boolean).join(", "),
    "aria-pressed": site === chosen,
    off: site.short > mostEarned,
    onclick: () => (plan.site = site === chosen ? null : site.words),
  }, children);
  const fresh = sites.filter((site) => !site.displaces);
  const owned = sites.filter((site) => site.displaces);
  const cutOff = (island) => !details.islands[island - 1].connected && h("small", say("cut_off"));
  return h("div.stack",
    fresh.length > 0 && (building === "hotel"
      ? group(say("buy.hotel", { amount: dollars(fresh[0].price) }), "hotels", details.islands.map(({ island }) => [
        h("p", islandName(island), " ", cutOff(island)),
        h("div", fresh.filter((site) => site.island === island).map((site) => offer(site, site.stars, "★")))]))
      : group(say("buy.factory", { amount: dollars(fresh[0].price) }), "row", fresh.map((site) => offer(site, islandName(site.island))))),
    h("div.row",
      building === "hotel" && fresh.length > 0 && !plan.allStars && button({ class: "quiet", onclick: () => (plan.allStars = true) }, say("other_stars")),
      owned.length > 0 && fresh.length > 0 && !plan.displacing && button({ class: "quiet", onclick: () => (plan.displacing = true) }, say("displace_ask"))),
    owned.length > 0 && (plan.displacing || !fresh.length) && group(say("displace", { amount: dollars(owned[0].price) }), "kinds", owned.map((site) =>
      offer(site, players[site.displaces - 1].name, h("small", islandName(site.island), site.stars != null && ` ${site.stars}★`)))));
}

/** Only the highest die counts, so it is one tap, and stands for each of the dice. */
function dice({ words, dice: count, yields }, short, taking) {
  return [
    group(say("dice", { count }), "dice", yields.map((gains) => taking(
      `${words}=${Array(count).fill(gains.die)}`,
      { gains, "aria-label": `${say("die", gains)}: ${inWords(gains)}`, off: gains.dollars < short },
      dieFace(gains.die), h("span", (earned(gains).length ? earned(gains) : [say("nothing")]).map((gain) => h("small", gain)))))),
    short ? note(say("short", { amount: dollars(short) })) : taking(words, {}, say("roll_for_me")),
  ];
}

function harvest({ kinds, limits }, most, fruit) {
  const taken = [...fruit.values()].reduce((sum, count) => sum + count, 0);
  const add = (kind) => fruit.set(kind, (fruit.get(kind) ?? 0) + 1);
  return h("div.stack",
    group(say("pick_fruit", { taken, most }), "kinds", [...new Set([...kinds, ...fruit.keys()])].map((kind) =>
      button({ "aria-pressed": fruit.has(kind), off: taken >= most && !fruit.has(kind), onclick: () => (taken < most ? add(kind) : fruit.delete(kind)) },
        fruit.has(kind) && `${fruit.get(kind)} × `, kind)),
    taken > 0 && button({ class: "quiet", onclick: () => fruit.clear() }, say("clear"))),
    taken < most && newKind(limits, add));
}
