import { Felt, inChips } from "../hands/felt.js";
import { latestInWords, logLine } from "../hands/log.js";
import { stepper } from "../hands/stepper.js";
import { byId, pageData } from "../site/dom.js";

const { scenes, log } = pageData(), felt = new Felt(byId("felt")), last = scenes.length - 1;
let step;

function go(to) {
  step = Math.min(Math.max(to, 0), last);
  const scene = scenes[step];
  felt.draw(scene, inChips);
  byId("now").textContent = latestInWords(log, step, scene, inChips);
  byId("log").replaceChildren(...log.map((line) => {
    const item = logLine(line, scene, inChips);
    item.classList.toggle("later", line.step > step);
    item.onclick = () => go(line.step);
    return item;
  }));
}

stepper(go, () => step, last);
go(0);
