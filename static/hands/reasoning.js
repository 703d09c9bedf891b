import { element } from "../site/dom.js";
import { CELL_NAMES } from "../site/grid.js";
import { capitalised, signed } from "../site/wording.js";
import { evBar, inWords, optionCell, wholePercent } from "./analysis.js";
import { likelihoodGrid } from "./coaching.js";

const MOST_ROWS = 12;
const note = (text) => element("p", { class: "muted small" }, text);

// Some bots weigh dozens of sizes.
function foremost(options) {
  const ranked = options.toSorted((a, b) => b.is_played - a.is_played || b.chance - a.chance || b.ev_bb - a.ev_bb);
  const isSized = (option) => /\d/.test(option.action);
  return options.filter((option) => !isSized(option) || ranked.indexOf(option) < MOST_ROWS);
}

function optionTable(options) {
  const evs = options.map((option) => option.ev_bb).filter((ev) => ev !== null);
  const showsChances = !evs.length || options.filter((option) => option.chance).length > 1;
  const number = (text) => element("td", { class: "number" }, text);
  const row = (option) => element(
    "tr", { class: option.is_played && "played" },
    optionCell(option, option.is_played),
    evs.length ? evBar(option.ev_bb ?? 0, evs) : evBar(option.chance, [1]),
    evs.length > 0 && number(option.ev_bb === null ? "–" : signed(option.ev_bb)),
    showsChances && number(wholePercent(option.chance)),
  );
  const head = (text) => element("th", { class: "number" }, text);
  return element(
    "table", { class: "evs weighed" },
    element("thead", {}, element("tr", {},
      element("th", { colspan: 2 }, "Option"), evs.length > 0 && head("EV, bb"), showsChances && head("Chance"))),
    element("tbody", {}, options.map(row)),
  );
}

function summary(options) {
  const played = options.find((option) => option.is_played);
  if (options.every((option) => option.ev_bb === null)) {
    return `This bot works out no EVs. ${options.length > 1 ? "It drew its action from these chances." : "It had no doubt."}`;
  }
  const isTop = options.every((option) => option.ev_bb === null || option.ev_bb <= played.ev_bb);
  return `What it expected each option to win, with the cards it held.${isTop || played.chance < 1 ? "" : " It passed over a higher figure that it was less sure of."}`;
}

function rangeGiven({ range, held }) {
  const grid = likelihoodGrid(range), likelier = range.filter((weight) => weight > range[held]).length;
  grid.children[held].classList.add("held");
  const rank = likelier ? `It thought ${likelier} of the 169 hands likelier.` : "It thought no hand likelier.";
  return element(
    "section", {}, element("h3", {}, "The range it gave you"), grid,
    element("p", { class: "muted small footnote" }, `You held ${CELL_NAMES[held]}. ${rank}`),
  );
}

export function reasoning(decision, scene) {
  const { options } = decision, shown = foremost(options);
  const heading = element("div", { class: "row spread" },
    element("h2", {}, `${capitalised(decision.street)}: ${inWords(decision.played)}`),
    element("span", { class: "muted small" }, `${scene.seats[scene.actor].name}’s decision`));
  if (!options.length) return [heading, note("This bot was late or failed, or the server was busy, so the table acted for it.")];
  return [
    heading,
    note(summary(options)),
    optionTable(shown),
    shown.length < options.length && note(`It also weighed ${options.length - shown.length} other sizes.`),
    decision.range && rangeGiven(decision),
  ].filter(Boolean);
}
