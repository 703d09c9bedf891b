import { byId, element, pageData } from "../site/dom.js";
import { counted, signed } from "../site/wording.js";
import { analysis, gradeBadge, inWords } from "./analysis.js";
import { Felt, inBigBlinds } from "./felt.js";
import { latestInWords, logLine } from "./log.js";
import { Passes } from "./passes.js";
import { reasoning } from "./reasoning.js";
import { stepper } from "./stepper.js";
import { summaryCharts, summaryFigures } from "./summary.js";

const page = pageData(), { scenes, log, reasons = {} } = page;
const felt = new Felt(byId("felt")), amount = inBigBlinds(scenes[0].big_blind);
const last = scenes.length - 1, ownSteps = page.own_steps, passes = new Passes(page, draw);
const drawnFrom = new Map();
let step = Number(new URLSearchParams(location.search).get("step")?.match(/^\d+$/) ?? ownSteps[0] ?? 0);

const decisionAt = (at) => page.decisions.find((decision) => decision.step === at);
const note = (text) => element("p", { class: "muted" }, text);

// Leaves a part alone while its inputs are the same, so that a job's news keeps the focus and open tabs.
function redraw(id, inputs, children) {
  const text = JSON.stringify(inputs);
  if (drawnFrom.get(id) !== text) byId(id).replaceChildren(...children());
  drawnFrom.set(id, text);
}

function go(to) {
  if (to === undefined) return;
  step = Math.min(Math.max(to, 0), last);
  felt.draw(scenes[step], amount);
  byId("now").textContent = latestInWords(log, step, scenes[step], amount);
  draw();
}

function draw() {
  const decision = decisionAt(step), awaitsModel = Boolean(passes.running && page.refine_url) && !page.is_outdated && !decision?.modelled;
  drawDecisions();
  drawLog();
  redraw("analysis", [step, decision ?? [page.failure, page.summary], awaitsModel], () => panel(awaitsModel));
  drawSummary();
}

function inspect(at) {
  go(at);
  if (byId("analysis").getBoundingClientRect().top < 0) byId("analysis").scrollIntoView(); // the log is below it
}

function controls(decision) {
  if (!byId("controls")) return "";
  const form = document.importNode(byId("controls").content.firstElementChild, true);
  const { board, seats } = scenes[step], isHeadsUp = seats.filter((seat) => !seat.folded).length === 2;
  const solver = form.querySelector("[data-solver]"), payouts = form.querySelector("[data-payouts]");
  form.elements.step.value = step;
  solver.search += `&step=${step}`;
  solver.hidden = !board.length;
  if (board.length === 3 && isHeadsUp) solver.textContent = "Solve this flop in full…";
  const preflop = form.querySelector("[data-preflop]");
  if (preflop) Object.assign(preflop, { search: `${preflop.search}&step=${step}`, hidden: board.length > 0 });
  payouts.hidden = !decision?.method.endsWith("(chip EV)") || !byId("payouts") || "inUse" in byId("payouts").dataset;
  payouts.onclick = () => {
    byId("payouts").open = true;
    byId("prizes").focus();
  };
  return form;
}

function panel(awaitsModel) {
  const decision = decisionAt(step);
  if (decision) return analysis(decision, scenes[step], controls(decision), awaitsModel);
  if (reasons[step]) return reasoning(reasons[step], scenes[step]);
  if (page.unattended.includes(step)) return [note(`${scenes[step].seats[scenes[step].actor].name} had left or run out of time, so the table checked or folded. That is not graded.`)];
  if (!ownSteps.length && step < last) return [note("This player made no decision in this hand.")];
  if (!page.reviewable) return [note("This player's cards are not in the history, so there is nothing to grade.")];
  if (ownSteps.includes(step)) return page.failure ? [note(page.failure), controls()] : [note("Weighing every option…"), element("progress")];
  if (step < last) return [note(`${scenes[step].seats[scenes[step].actor].name} is to act.`)];
  const { net } = scenes[last];
  return [element("h2", {}, net ? `${net > 0 ? "Won" : "Lost"} ${amount(Math.abs(net))}` : "Broke even"), note(outcome())];
}

function outcome() {
  if (!ownSteps.length) return "There is no decision to grade.";
  if (!page.summary) return page.failure || "The EV lost will follow once every decision is reviewed.";
  const { decisions, luck } = page.summary;
  return `EV lost over ${counted(ownSteps.length, "decision")}: ${Math.abs(decisions).toFixed(2)} bb. The other ${signed(luck)} bb is luck: the cards, the blinds and what the others did.`;
}

function drawSummary() {
  const { summary, decisions } = page;
  byId("summary").hidden = !summary;
  if (!summary) return;
  redraw("scores", [summary, decisions.map(({ equity, grade }) => [equity, grade])], () =>
    [summaryFigures(summary), summaryCharts(summary, decisions, last, go)]);
  for (const point of byId("scores").querySelectorAll("[data-step]")) point.ariaCurrent = Number(point.dataset.step) === step ? "step" : null;
  if (!byId("deep-pass")) return;
  const isDeepening = passes.running === "deep";
  byId("deep-pass").hidden = !passes.canRefine || isDeepening;
  byId("deep-progress").hidden = !isDeepening;
  byId("deep-progress").value = passes.progress;
  byId("pass").classList.toggle("error", Boolean(page.failure));
  byId("pass").textContent = page.failure || (isDeepening ? "Deep pass…" : page.is_outdated ? "By an earlier method" : page.is_deep ? "Deep pass" : "Quick pass");
}

function drawDecisions() {
  ownSteps.forEach((at, place) => {
    const button = byId("decisions").children[place], decision = decisionAt(at);
    const street = ["Preflop", "", "", "Flop", "Turn", "River"][scenes[at].board.length];
    const played = decision ? inWords(decision.played) : log.find((line) => line.decision === at).verb;
    button.replaceChildren(`${street}: ${played}`, decision ? gradeBadge(decision.grade) : "");
    button.dataset.grade = decision?.grade ?? "";
    button.ariaCurrent = at === step ? "step" : null;
  });
}

function drawLog() {
  byId("log").replaceChildren(...log.map((line) => {
    const item = logLine(line, scenes[step], amount), decision = decisionAt(line.decision);
    item.classList.toggle("later", line.step > step);
    item.onclick = () => (decision || reasons[line.decision] ? inspect(line.decision) : go(line.step));
    if (decision) item.append(gradeBadge(decision.grade));
    if (reasons[line.decision]) item.append(element("span", { class: "why" }, "why?"));
    item.ariaCurrent = line.decision === step ? "step" : null;
    return item;
  }));
}

stepper(go, () => step, last, {
  "previous-decision": ["p", () => ownSteps.findLast((at) => at < step)],
  "next-decision": ["n", () => ownSteps.find((at) => at > step) ?? last],
});
byId("decisions").append(...ownSteps.map((at) => element("button", { class: "compact", onclick: () => go(at) })));
byId("deep-pass")?.addEventListener("click", () => passes.refine(true));
go(step);
passes.start();
