import { byId, element, showError } from "../site/dom.js";
import { CELL_NAMES, HOLDINGS, onCellChosen, rangeGrid } from "../site/grid.js";
import { fetchJson } from "../site/requests.js";
import { signed } from "../site/wording.js";
import { tiny } from "./figures.js";

const form = byId("spot"), { stack, ante, slider } = form.elements;
const grids = {};
let solved = null, chosen = null, asking = false;

function inWords(action, cell) {
  const { frequencies, evs } = solved[action];
  const percent = Math.round(100 * frequencies[cell]);
  const play = percent === 0 ? "fold" : percent === 100 ? action : `${action} ${percent}%, fold ${100 - percent}%`;
  return `${CELL_NAMES[cell]}: ${play}. A ${action} is worth ${signed(evs[cell], 2)} bb.`;
}

function draw() {
  for (const [action, grid] of Object.entries(grids)) {
    const { frequencies, evs, share } = solved[action];
    [...grid.children].forEach((button, cell) => {
      button.style.setProperty("--weight", frequencies[cell]);
      button.classList.toggle("loses", !frequencies[cell]);
      button.lastChild.textContent = signed(evs[cell], Math.abs(evs[cell]) < 0.995 ? 2 : 1).replace(/^\+?(−?)0\./, "$1.").replace("+", "");
      button.title = button.ariaLabel = inWords(action, cell);
      button.ariaPressed = cell === chosen;
      button.tabIndex = cell === (chosen ?? 0) ? 0 : -1;
    });
    const combinations = Math.round(share * HOLDINGS).toLocaleString("en");
    byId(action).querySelector(".size").replaceChildren(`${combinations} combos · `, element("strong", {}, `${(100 * share).toFixed(1)}%`));
    byId(action).querySelector(".facts").textContent = chosen === null ? mixedHands(frequencies) : inWords(action, chosen);
  }
  byId("value").textContent = signed(100 * solved.value, 1);
  byId("exploitability").textContent = tiny(100 * solved.exploitability);
}

function mixedHands(frequencies) {
  const mixed = frequencies.flatMap((share, cell) => (share > 0.005 && share < 0.995 ? `${CELL_NAMES[cell]} ${Math.round(100 * share)}%` : []));
  return mixed.length ? `Mixed: ${mixed.join(", ")}.` : "No hand mixes.";
}

// One request at a time, so that dragging the slider cannot queue them up.
async function solve() {
  for (const button of byId("antes").children) button.ariaPressed = Number(button.value) === Number(ante.value);
  if (asking) return;
  const query = () => new URLSearchParams(new FormData(form)).toString(), asked = query();
  asking = true;
  const answer = (await fetchJson(`${form.action}?${asked}`)) ?? { error: "The server did not answer. Change a value to try again." };
  asking = false;
  showError(answer.error);
  byId("push-fold").classList.toggle("stale", Boolean(answer.error));
  if (!answer.error) {
    solved = answer;
    draw();
  }
  if (asked !== query()) solve();
  else if (!answer.error) history.replaceState(null, "", `?${asked}`);
}

function choose(grid, cell) {
  if (!solved) return;
  chosen = cell === chosen ? null : cell;
  draw();
  grid.children[cell].focus();
}

for (const action of ["push", "call"]) {
  const grid = grids[action] = rangeGrid("button", { role: "group", "aria-label": `Hands to ${action}` });
  for (const button of grid.children) button.append(element("small"));
  onCellChosen(grid, (cell) => choose(grid, cell));
  byId(action).querySelector(".facts").before(grid);
}

for (const button of byId("antes").children) button.onclick = () => { ante.value = button.value; solve(); };
form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target }) => {
  if (target === slider) stack.value = slider.value;
  else if (stack.value) slider.value = stack.value;
  solve();
};

const linked = new URLSearchParams(location.search);
for (const input of [stack, ante]) input.value = linked.get(input.name) ?? input.value;
slider.value = stack.value;
solve();
