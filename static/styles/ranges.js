import { element } from "../site/dom.js";
import { CELL_NAMES, HOLDINGS, combinations, rangeGrid } from "../site/grid.js";

const share = (cells, part) =>
  Math.round(cells.reduce((sum, each, cell) => sum + each[part] * combinations(cell), 0) / HOLDINGS);

function chart([position, cells]) {
  const raised = CELL_NAMES.filter((_, cell) => cells[cell][0] >= 50).join(", ") || "none";
  const grid = rangeGrid("span", { role: "img", "aria-label": `Hands that are mostly raised: ${raised}` });
  cells.forEach(([raises, limps], cell) => {
    const square = grid.children[cell];
    square.style.setProperty("--raises", `${raises}%`);
    square.style.setProperty("--plays", `${raises + limps}%`);
    square.title = `${CELL_NAMES[cell]}: raise ${raises}%, limp ${limps}%`;
  });
  const caption = element(
    "figcaption", {}, element("b", {}, `First in, ${position}`),
    element("span", { class: "raises" }, `raises ${share(cells, 0)}%`),
    element("span", { class: "limps" }, `limps ${share(cells, 1)}%`),
  );
  return element("figure", {}, caption, grid);
}

// <opening-ranges data-ranges="…">: by position, each cell's percentages of raises and of limps.
customElements.define("opening-ranges", class extends HTMLElement {
  connectedCallback() {
    this.replaceChildren(...Object.entries(JSON.parse(this.dataset.ranges)).map(chart));
  }
});
