import { Felt, inChips } from "../hands/felt.js";
import { lineInWords, logLine } from "../hands/log.js";
import { byId, isShortcut, pageData } from "../site/dom.js";

const { scenes, log } = pageData(), felt = new Felt(byId("felt")), last = scenes.length - 1;
let step;

function go(to) {
  step = Math.min(Math.max(to, 0), last);
  const scene = scenes[step];
  felt.draw(scene, inChips);
  byId("now").textContent = log.filter((line) => line.step === step).slice(-2).map((line) => lineInWords(line, scene, inChips)).join(" · ");
  byId("log").replaceChildren(...log.map((line) => {
    const item = logLine(line, scene, inChips);
    item.classList.toggle("later", line.step > step);
    item.onclick = () => go(line.step);
    return item;
  }));
}

const MOVES = { first: ["Home", () => 0], back: ["ArrowLeft", () => step - 1], forward: ["ArrowRight", () => step + 1], last: ["End", () => last] };
for (const [id, [key, target]] of Object.entries(MOVES)) {
  byId(id).onclick = () => go(target());
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || !isShortcut(event)) return;
    event.preventDefault();
    go(target());
  });
}
go(0);
