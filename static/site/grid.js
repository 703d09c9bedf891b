import { element } from "./dom.js";

const RANKS = "AKQJT98765432";

export const CELL_NAMES = Array.from({ length: 169 }, (_, cell) => {
  const row = Math.floor(cell / 13), column = cell % 13;
  const ranks = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)];
  return ranks + (row === column ? "" : row < column ? "s" : "o");
});

// How many cells each key moves by.
export const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

export const HOLDINGS = 1326;
export const combinations = (cell) => ({ s: 4, o: 12 })[CELL_NAMES[cell][2]] ?? 6;

export function rangeGrid(cellTag, attributes) {
  const cells = CELL_NAMES.map((name, cell) =>
    element(cellTag, { class: name.length === 2 && "pair", "data-cell": cell }, name));
  return element("div", { class: "range-grid", ...attributes }, cells);
}

// For a grid of buttons: a click on one, or an arrow key that moves to the next.
export function onCellChosen(grid, choose) {
  const offer = (cell) => CELL_NAMES[cell] && choose(cell);
  grid.addEventListener("click", ({ target }) => offer(Number(target.closest("[data-cell]")?.dataset.cell)));
  grid.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    offer(Number(event.target.dataset.cell) + ARROWS[event.key]);
  });
}

export function fillGrid(grid, weights) {
  weights.forEach((weight, cell) => {
    grid.children[cell].style.setProperty("--weight", weight);
    grid.children[cell].title = `${CELL_NAMES[cell]}: ${Math.round(100 * weight)}%`;
  });
}
