import { byId } from "../site/dom.js";
import { preferences } from "../site/preferences.js";
import { isUsable, Turn } from "./turn.js";

const AUTO_DEAL_MS = 2800;
const SETTLE_MS = 300;
const ORDINALS = ["", "1st", "2nd", "3rd"];
const KEYS = {
  f: ["check-fold"], c: ["check-only"], n: ["next", "skip"], v: ["review", "review-last"],
  h: ["hint"], b: ["take-back"], p: ["play-on"], d: ["deal-again"],
};

export const ordinal = (place) => ORDINALS[place] ?? `${place}th`;
export const finish = (place) => (place === 1 ? "You won the freezeout!" : `You finished ${ordinal(place)}.`);

// Everything under the felt: acting, acting in advance, and what comes between hands.
export class Controls {
  constructor(send) {
    this.send = send;
    this.turn = new Turn((action, amount) => this.act(action, amount), KEYS);
    this.preActions = [...document.querySelectorAll("[data-pre-action]")];
    for (const type of ["next", "rebuy", "hint", "take-back", "play-on"]) byId(type)?.addEventListener("click", () => this.request(type));
    byId("deal-again")?.addEventListener("click", () => this.request("next"));
    byId("skip").onclick = () => {
      if (send({ type: "skip" })) this.skipped = this.snapshot.hand_number;
    };
    for (const box of this.preActions) box.onchange = () => this.clearPreActions(box);
    // On a busy machine, the second half of a double click can come after the buttons have settled,
    // and on a quick one it can tick a choice in advance that has taken the button's place.
    byId("buttons").addEventListener("click", (event) => {
      if (event.detail !== 2 || !event.target.closest("#fold, #call, #raise, #waiting label")) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
  }

  isSkipping(snapshot) {
    return this.skipped === snapshot.hand_number;
  }

  // Whether something else takes the place of the hand's own controls.
  isAside() {
    return false;
  }

  // `unit` is how many chips one of `amount`'s units is.
  show(snapshot, amount, unit) {
    const { scene, legal, coach } = snapshot, hero = scene.seats[scene.hero];
    const isStopped = coach?.state === "stopped", isChecking = coach?.state === "checking";
    const round = `${snapshot.hand_number}.${scene.board.length}`;
    // A choice made in advance must not follow one that the coach has stopped.
    if (round !== this.round || isStopped) this.clearPreActions();
    // At a shared table most snapshots are about other people, and must not disturb a decision.
    const isNews = snapshot.turn !== this.snapshot?.turn || scene.over !== this.snapshot.scene.over;
    const isRedraw = snapshot === this.snapshot, isAside = this.isAside(snapshot);
    Object.assign(this, { snapshot, amount, round, sent: false });
    clearTimeout(this.timer);
    if (legal && this.takePreAction()) return;

    const focused = document.activeElement, hadFocus = byId("controls").contains(focused) || focused === document.body;
    byId("turn").hidden = !legal;
    byId("between").hidden = !scene.over || isAside;
    byId("stopped").hidden = !isStopped;
    byId("waiting").hidden = Boolean(legal) || scene.over || isStopped || isAside;
    byId("skip").hidden = !hero?.folded || Boolean(snapshot.room);
    for (const box of this.preActions) box.parentElement.hidden = !hero?.stack || hero.folded || scene.actor < 0;
    byId("waiting-for").textContent = scene.actor < 0 ? "All-in" : `Waiting for ${isChecking ? "the coach" : scene.seats[scene.actor].nickname ?? scene.seats[scene.actor].name}…`;
    if (legal && (isNews || isRedraw)) this.showTurn(unit, isNews);
    if (scene.over && !isAside) this.showResult();
    if (isNews) this.settle(legal || scene.over || isStopped, hadFocus);
  }

  // New buttons ignore the second half of a double click, or a key meant for what was there before.
  settle(hasNewButtons, takeFocus) {
    const controls = byId("controls");
    clearTimeout(this.settling);
    byId("buttons").disabled = Boolean(hasNewButtons);
    // Focus would otherwise be lost with the buttons that were just hidden.
    if (takeFocus && !isUsable(document.activeElement)) controls.focus({ preventScroll: true });
    this.settling = setTimeout(() => {
      byId("buttons").disabled = false;
      if (document.activeElement !== controls) return;
      ["next", "rebuy", "finish", "take-back"].map(byId).find(isUsable)?.focus({ preventScroll: true });
    }, SETTLE_MS);
  }

  showTurn(unit, isNews) {
    const { coach } = this.snapshot, chosen = this.turn.sizing.chips;
    this.turn.offer(this.snapshot, this.amount, unit);
    if (!isNews) this.turn.sizing.set(chosen);
    else if (coach?.verdict?.is_hint && coach.verdict.amount) this.turn.sizing.set(coach.verdict.amount);
    byId("hint").hidden = !coach;
    if (coach) byId("hint").disabled = coach.state === "thinking" || Boolean(coach.verdict?.is_hint);
  }

  showResult() {
    const { scene, place, can_rebuy, review_url, what_if } = this.snapshot;
    const canDeal = Boolean(what_if) || (!place && scene.seats[scene.hero].stack > 0);
    this.showOutcome(place);
    byId("review").href = review_url;
    byId("next").hidden = !canDeal;
    byId("finish").hidden = !place;
    byId("rebuy").hidden = !can_rebuy;
    byId("rebuy").textContent = canDeal ? "Top up" : "Rebuy";
    byId("rebuy").classList.toggle("primary", !canDeal);
    if (what_if) return;
    if (canDeal && this.isSkipping(this.snapshot)) this.request("next");
    else if (canDeal && preferences.autoDeal) this.timer = setTimeout(() => this.request("next"), AUTO_DEAL_MS);
  }

  showOutcome(place) {
    const { net } = this.snapshot.scene;
    const result = net ? `You ${net > 0 ? "won" : "lost"} ${this.amount(Math.abs(net))}.` : "You broke even.";
    byId("result").textContent = place ? finish(place) : result;
    byId("result").className = `headline ${net > 0 ? "up" : net < 0 ? "down" : ""}`;
  }

  takePreAction() {
    const chosen = this.preActions.find((box) => box.checked)?.id, owes = this.snapshot.legal.to_call > 0;
    this.clearPreActions();
    if (!chosen || (chosen === "check-only" && owes)) return false;
    return this.act(!owes ? "check" : chosen === "check-fold" ? "fold" : "call");
  }

  clearPreActions(except) {
    for (const box of this.preActions) if (box !== except) box.checked = false;
  }

  act(action, amount) {
    return this.request("act", { action, amount });
  }

  // One request for each snapshot, so that a double click acts once.
  request(type, fields) {
    if (!this.sent) this.sent = this.send({ type, version: this.snapshot.version, ...fields });
    return this.sent;
  }
}
