import { byId, element, figure, pageData } from "../site/dom.js";
import { CELL_NAMES, combinations, HOLDINGS, onCellChosen, rangeGrid } from "../site/grid.js";
import { fetchJson } from "../site/requests.js";
import { counted, percent, signed } from "../site/wording.js";
import { actionName, colours, describeMix, stripes, table } from "../solver/figures.js";
import { heat } from "../solver/strategy_grid.js";

const USUAL_STACK = "100";
const stacks = pageData(), grid = rangeGrid("button", { role: "group", "aria-label": "Hands" });
let place, chart = null, latest = 0;

function placeInAddress() {
  const linked = Object.fromEntries(new URLSearchParams(location.search));
  return { game: "nolimit6", stack: USUAL_STACK, line: "", hand: "", shading: "strategy", ...linked };
}

function address() {
  const { game, stack, line, hand, shading } = place;
  const shown = { game, stack: stacks[game]?.length && stack, line, hand, shading: shading === "ev" && shading };
  return `?${new URLSearchParams(Object.entries(shown).filter(([, value]) => value))}`;
}

const codes = () => place.line.split("-").filter(Boolean);
const nameOf = (option) => actionName(option.label, option.is_all_in);
const options = () => chart.turns.at(-1).options;
const sumOver = (valueOf) => chart.reach.reduce((sum, reach, cell) => sum + reach * combinations(cell) * valueOf(cell), 0);
const evOf = (cell) => chart.frequencies[cell].reduce((sum, share, n) => sum + share * chart.evs[cell][n], 0);
const goTo = (line) => go({ line: line.join("-") });

function go(changes) {
  Object.assign(place, changes);
  history.pushState(null, "", address());
  load();
}

function look(changes) {
  Object.assign(place, changes);
  history.replaceState(null, "", address());
  drawGrid();
  drawHand();
}

async function load() {
  const asked = ++latest;
  drawTable();
  const answer = (await fetchJson(byId("table").action + address())) ?? { error: "The server did not answer." };
  if (asked !== latest) return;
  const start = element("a", { href: location.pathname }, "Start again");
  byId("error").replaceChildren(...(answer.error ? [answer.error, " ", start] : []));
  byId("error").hidden = !answer.error;
  byId("explorer").hidden = byId("line").hidden = Boolean(answer.error);
  if (answer.error) return;
  chart = answer;
  for (const draw of [drawLine, drawOverview, drawGrid, drawHand]) draw();
}

// Buttons are drawn afresh, so the keyboard's place is handed on.
function refill(holder, children, successor) {
  const hadFocus = holder.contains(document.activeElement);
  holder.replaceChildren(...children);
  if (hadFocus) holder.querySelector(successor)?.focus({ preventScroll: true });
}

function drawTable() {
  byId("game").value = place.game;
  const offered = stacks[place.game] ?? [];
  byId("stacks").hidden = !offered.length;
  refill(byId("stacks"), offered.map((stack) =>
    element("button", { type: "button", class: "compact", "aria-pressed": String(stack === place.stack), onclick: () => go({ stack, line: foldsOnly() }) }, `${stack} bb`)), "[aria-pressed=true]");
}

// Sizes differ between stacks, but the position can be kept.
const foldsOnly = () => place.line.match(/^f(-f)*/)?.[0] ?? "";

function drawLine() {
  const line = codes();
  const head = (position, to) => element("button", { class: "plain head", onclick: () => goTo(to) }, position);
  const played = chart.turns.map(({ position, options }, step) => element(
    "div", { class: "step", role: "group", "aria-label": position, "aria-current": step === line.length && "step" },
    head(position, line.slice(0, step)),
    options.map((option) => element(
      "button",
      { class: "plain", disabled: !option.has_chart, title: !option.has_chart && "No chart follows this", "aria-pressed": String(option.code === line[step]), onclick: () => goTo([...line.slice(0, step), option.code]) },
      nameOf(option),
    )),
  ));
  const waiting = chart.waiting.map((position, folds) =>
    element("div", { class: "step waiting", title: `Fold to the ${position}` }, head(position, [...line, ...Array(folds + 1).fill("f")])));
  refill(byId("line"), [...played, ...waiting], "[aria-current] .head");
  const current = played.at(-1).getBoundingClientRect(), frame = byId("line").getBoundingClientRect();
  byId("line").scrollLeft += current.left - frame.left - (frame.width - current.width) / 2;
}

function drawOverview() {
  const total = sumOver(() => 1), paints = colours(options().map((option) => option.label));
  const tiles = options().map((option, n) => {
    const taking = sumOver((cell) => chart.frequencies[cell][n]);
    return element(
      "button", { "--colour": paints[n], disabled: !option.has_chart, onclick: () => goTo([...codes(), option.code]) },
      nameOf(option), element("strong", {}, percent(total ? taking / total : null, 1)), element("small", {}, counted(Math.round(taking), "combo")),
    );
  });
  const inBlinds = (amount) => [amount, " ", element("small", {}, "bb")];
  byId("spot").textContent = `${chart.turns.at(-1).position} to act`;
  refill(byId("overview"), [
    element("div", { class: "tiles" }, tiles.reverse()),
    element(
      "dl", { class: "figures" },
      figure("Pot", inBlinds(+chart.pot.toFixed(2))), figure("To call", inBlinds(+chart.to_call.toFixed(2))),
      figure("Hands here", percent(total / HOLDINGS, 1)), figure("Mean EV", total ? inBlinds(signed(sumOver(evOf) / total, 2)) : "–"),
    ),
    ...(total ? [] : [element("p", { class: "muted small" }, "The blueprint never takes this line. The grid shows how it would go on if it had.")]),
  ], "button:enabled");
}

function drawGrid() {
  const labels = options().map((option) => option.label), showsEvs = place.shading === "ev";
  const heaviest = Math.max(...chart.reach), heights = chart.reach.map((reach) => (heaviest ? reach / heaviest : 1));
  const best = Math.max(...heights.map((height, cell) => (height ? evOf(cell) : 0)), 0.01);
  const chosen = CELL_NAMES.indexOf(place.hand);
  [...grid.children].forEach((button, cell) => {
    const isHere = heights[cell] > 0, ev = evOf(cell), mix = chart.frequencies[cell];
    // A few hands are worth far more than the rest, so the scale is a root.
    const shade = ev < 0.005 ? "#33404b" : heat(0.2 + 0.8 * Math.cbrt(ev / best));
    button.style.setProperty("--fill", showsEvs ? `linear-gradient(${shade} 0 0)` : stripes(labels, mix));
    button.style.setProperty("--height", isHere ? `${showsEvs ? 100 : Math.max(100 * heights[cell], 6)}%` : "0%");
    button.classList.toggle("absent", !isHere);
    button.replaceChildren(CELL_NAMES[cell], isHere && showsEvs ? element("small", {}, signed(ev, Math.abs(ev) < 9.995 ? 2 : 1).replace("+", "")) : "");
    button.title = button.ariaLabel = `${CELL_NAMES[cell]}: ${isHere ? `${describeMix(labels, mix)}, EV ${signed(ev, 2)}` : "not here"}`;
    button.ariaPressed = cell === chosen;
    button.tabIndex = cell === Math.max(chosen, 0) ? 0 : -1;
  });
  for (const button of byId("shading").children) button.ariaPressed = (button.value === "ev") === showsEvs;
}

function drawHand() {
  const cell = CELL_NAMES.indexOf(place.hand), paints = colours(options().map((option) => option.label));
  if (cell < 0) return byId("details").replaceChildren(element("p", { class: "muted small" }, "Choose a hand in the grid to see what each action is worth."));
  const rows = options().map((option, n) => [
    element("span", { class: "key", "--colour": paints[n] }, nameOf(option)),
    percent(chart.frequencies[cell][n]), chart.evs[cell][n] === null ? "–" : signed(chart.evs[cell][n], 2),
  ]);
  const facts = `${counted(combinations(cell), "combo")} · ${chart.reach[cell] ? `${percent(chart.reach[cell])} get here` : "never gets here"}`;
  return byId("details").replaceChildren(
    element("div", { class: "row spread" }, element("h2", {}, place.hand), element("span", { class: "muted small" }, facts)),
    table(["Action", "Played", "EV, bb"], rows.reverse()),
  );
}

function choose(cell) {
  look({ hand: CELL_NAMES[cell] });
  grid.children[cell].focus();
}

onCellChosen(grid, choose);
byId("grid").append(grid);
for (const button of byId("shading").children) button.onclick = () => look({ shading: button.value });
byId("game").onchange = ({ target }) => go({ game: target.value, stack: USUAL_STACK, line: "" });

function followAddress() {
  place = placeInAddress();
  load();
}
addEventListener("popstate", followAddress);
followAddress();
