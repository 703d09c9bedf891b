// A whole hand: its accuracy, luck and decisions, and how equity and EV moved through it.
import { element, figure, shape } from "../site/dom.js";
import { term } from "../site/glossary.js";
import { capitalised, signed } from "../site/wording.js";
import { inWords, wholePercent } from "./analysis.js";

const briefly = (value) => (Math.abs(value) < 10 ? signed(value) : signed(Math.round(value)).slice(0, -3));
const inBigBlinds = (value) => [
  element("span", { class: value >= 0.005 ? "up" : value <= -0.005 && "down" }, signed(value)), " ", element("small", {}, "bb"),
];

export const summaryFigures = ({ accuracy, net, luck, decisions }) => element(
  "dl", { class: "figures" },
  figure(term("accuracy", "Accuracy"), `${Math.round(accuracy)}`, " ", element("small", {}, "of 100")),
  figure("Result", ...inBigBlinds(net)),
  figure(term("luck", "Luck"), ...inBigBlinds(luck)),
  figure(term("EV lost", "Decisions"), ...inBigBlinds(decisions)),
);

// Each point has a step, a name, a value and its text, and may have a grade and a `best` above it.
function chart(title, points, [low, rule, high], go) {
  const x = (place) => (100 * (place + 0.5)) / points.length, y = (value) => (100 * (high - value)) / (high - low);
  const line = (kind, x1, y1, x2, y2) => shape("line", { class: kind, x1, y1, x2, y2 });
  const drawing = shape(
    "svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    line("rule", 0, y(rule), 100, y(rule)),
    shape("polyline", { points: points.map((point, place) => `${x(place)},${y(point.value)}`).join(" ") }),
  );
  const column = (point, place) => element(
    "button", {
      "data-step": point.step,
      "data-grade": point.grade,
      "aria-label": `${point.label}: ${point.text}`,
      title: point.label,
      onclick: () => go(point.step),
      "--at": `${y(point.value)}%`,
      "--ideal": `${y(point.best ?? point.value)}%`,
    },
    element("span", { class: "plot" },
      point.best > point.value && element("i", { class: "missed" }), element("i", { class: "dot" })),
    element("b", {}, point.text),
    element("span", { class: "muted" }, point.name === points[place - 1]?.name ? "\u00a0" : point.name),
  );
  return element(
    "figure", { class: `chart ${points.length > 6 ? "crowded" : ""}` },
    element("figcaption", {}, title), element("div", { class: "columns" }, drawing, points.map(column)),
  );
}

export function summaryCharts({ expected, net }, decisions, lastStep, go) {
  if (decisions.length === 1 && decisions[0].played === "fold") return "";
  const points = decisions.map(({ step, grade, street, played }) =>
    ({ step, grade, name: capitalised(street), label: `${capitalised(street)}: ${inWords(played)}` }));
  const equities = points.map((point, place) =>
    ({ ...point, value: decisions[place].equity, text: wholePercent(decisions[place].equity) }));
  const evs = [
    ...points.map((point, place) => ({ ...point, value: expected[place].played, best: expected[place].best })),
    { step: lastStep, name: "Result", label: "Result", value: net },
  ].map((point) => ({ ...point, text: briefly(point.value) }));
  const values = evs.flatMap(({ value, best = value }) => [value, best]);
  const hasLoss = expected.some(({ played, best }) => best > played);
  return element(
    "div", { class: "charts" },
    chart([term("equity", "Equity"), " at each decision"], equities, [0, 0.5, 1], go),
    chart([term("EV"), " of the hand, bb", hasLoss && element("span", { class: "muted" }, " ○ with the best play")],
      evs, [Math.min(-0.5, ...values), 0, Math.max(0.5, ...values)], go),
  );
}
