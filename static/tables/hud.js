import { byId, element } from "../site/dom.js";
import { preferences } from "../site/preferences.js";

const ENOUGH = 30;

const percent = ([times, chances]) => (chances ? Math.round((100 * times) / chances) : "–");
const whole = (number) => Math.round(number).toLocaleString("en");
const cell = (text, under, isThin) =>
  element("td", { class: isThin ? "number thin" : "number" }, text, element("small", {}, under));

function row(name, figures) {
  return element(
    "tr", {},
    element("th", { scope: "row" }, name, element("small", {}, figures.class ?? "too few hands")),
    cell(whole(figures.hands)),
    Object.values(figures.rates).map((rate) => cell(percent(rate) + (rate[1] ? "%" : ""), `of ${whole(rate[1])}`, rate[1] < ENOUGH)),
    cell(figures.aggression?.toFixed(1) ?? "–", `of ${whole(figures.actions)}`, figures.actions < ENOUGH),
    cell(whole(figures.bb_per_100), figures.ci95 === null ? "too few" : `± ${whole(figures.ci95)}`, figures.ci95 === null),
  );
}

// Each player's statistics, on their seat and under the table. They change only when a hand ends, or a chair changes hands.
export class Hud {
  constructor(felt) {
    this.felt = felt;
    this.chairs = [];
  }

  async show({ scene, hand_number }) {
    this.scene = scene;
    this.draw();
    const moment = JSON.stringify([hand_number - !scene.over, scene.seats.map(({ name }, seat) => `${scene.chairs[seat]} ${name}`).sort()]);
    if (!preferences.hud || this.askedAt === moment) return;
    this.askedAt = moment;
    const response = await fetch(byId("hud").dataset.url).catch(() => null);
    if (this.askedAt !== moment) return;
    if (response?.ok) this.chairs = (await response.json()).chairs;
    else this.askedAt = null;
    this.draw();
  }

  draw() {
    const { scene, chairs } = this, isOn = preferences.hud && chairs.length > 0 && scene.seats.length > 0;
    byId("hud").hidden = !isOn;
    for (const [chair, parts] of this.felt.chairs) {
      const { rates, hands } = chairs[chair] ?? {};
      parts.hud.textContent = isOn && rates ? `${[rates.vpip, rates.pfr, rates.three_bet].map(percent).join("/")} (${whole(hands)})` : "";
    }
    if (!isOn) return;
    const seated = scene.seats.map(({ name }, seat) => [scene.chairs[seat], name]).sort(([a], [b]) => a - b);
    byId("hud-rows").replaceChildren(...seated.map(([chair, name]) => row(name, chairs[chair])));
  }
}
