import { cardInWords, inlineCards } from "../site/cards.js";
import { element } from "../site/dom.js";
import { capitalised } from "../site/wording.js";

const conjugated = (verb, name) => (name === "You" ? verb : `${verb}s`);

function sentence(line, scene, amount) {
  if (line.street) return capitalised(line.street);
  return [
    scene.seats[line.seat]?.nickname ?? scene.seats[line.seat]?.name,
    line.text ?? conjugated(line.verb, scene.seats[line.seat].name),
    line.verb === "raise" && "to",
    line.amount && amount(line.amount),
    line.all_in && "all-in",
  ].filter(Boolean).join(" ");
}

export function lineInWords(line, scene, amount) {
  return [sentence(line, scene, amount), ...(line.cards ?? []).map(cardInWords), line.label]
    .filter(Boolean).join(", ");
}

// What has just happened, at one step of a replay.
export const latestInWords = (log, step, scene, amount) =>
  log.filter((line) => line.step === step).slice(-2).map((line) => lineInWords(line, scene, amount)).join(" · ");

export function logLine(line, scene, amount) {
  const kind = line.street ? "street" : line.verb === "win" ? "win" : line.seat === scene.hero && "own";
  return element(
    "li", { class: kind },
    sentence(line, scene, amount), " ",
    line.cards && inlineCards(line.cards),
    line.label && ` ${line.label}`,
  );
}
