import { element } from "../site/dom.js";
import { signed } from "../site/wording.js";
import { duration, tiny } from "./figures.js";

const ENDINGS = { solved: "exact", target: "on target", seconds: "out of time" };

// Those that finished come first, by time, and then the others by how close they are.
function byPlace(first, second) {
  const [a, b] = [first, second].map(({ ending, curve }) =>
    (ending === "solved" || ending === "target" ? [0, curve.at(-1)[1]] : [1, curve.at(-1)[2]]));
  return a[0] - b[0] || a[1] - b[1];
}

export function standingsTable(lanes, isRunning) {
  const players = lanes[0].values.map((_, player) => `P${player + 1}`);
  const valued = players.length === 2 ? players.slice(0, 1) : players; // heads-up, one implies the other
  const headings = ["Exploitability", "Time", "Iterations", ...valued.map((name) => `${name} value`), ...players.map((name) => `${name} gain`)];
  const numbers = (tag, texts) => texts.map((text) => element(tag, { class: "number" }, text));
  const rows = lanes.toSorted(byPlace).map(({ name, title, curve, values, gains, ending }) => {
    const [iterations, seconds, exploitability] = curve.at(-1);
    return element("tr", { "data-algorithm": name },
      element("th", { scope: "row" }, element("i", { class: "swatch" }), title),
      numbers("td", [
        tiny(exploitability), duration(seconds), iterations.toLocaleString("en"),
        ...valued.map((_, player) => signed(values[player], 4)), ...gains.map(tiny),
      ]),
      element("td", { class: "muted" }, ENDINGS[ending] ?? (isRunning ? "running" : "stopped")));
  });
  return element("table", { class: "rates" },
    element("thead", {}, element("tr", {}, element("th", {}, "Algorithm"), numbers("th", headings), element("th", {}, "Result"))),
    element("tbody", {}, rows));
}
