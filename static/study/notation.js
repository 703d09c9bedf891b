import { CELL_NAMES } from "../site/grid.js";

const weighted = (name, weight) => (weight === 1 ? name : `${name}:${+weight.toPrecision(4)}`);
const steps = (from, gap, count) => Array.from({ length: count }, (_, step) => from + gap * step);

// The lines of the grid along which a + or a - runs: the pairs, then each top card's kickers.
const LINES = [
  steps(0, 14, 13),
  ...steps(0, 1, 12).flatMap((top) => [steps(14 * top + 1, 1, 12 - top), steps(14 * top + 13, 13, 12 - top)]),
];

// `partial` holds the single holdings of each cell that is not evenly filled.
export function toNotation(cells, partial) {
  if (cells.every((weight) => weight === 1)) return "random";
  const weightOf = (cell) => (cell in partial ? 0 : cells[cell]);
  const entries = [];
  for (const line of LINES) {
    for (let start = 0, end = 0; start < line.length; start = ++end) {
      while (end + 1 < line.length && weightOf(line[end + 1]) === weightOf(line[start])) end++;
      const first = CELL_NAMES[line[start]], last = CELL_NAMES[line[end]];
      const name = start === end ? first : start === 0 ? `${last}+` : `${first}-${last}`;
      if (weightOf(line[start])) entries.push(weighted(name, weightOf(line[start])));
    }
  }
  const singles = Object.values(partial).flatMap(Object.entries).map((entry) => weighted(...entry));
  return [...entries, ...singles].join(", ");
}
