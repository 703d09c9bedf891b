import { byId, isShortcut } from "../site/dom.js";
import { preferences } from "../site/preferences.js";
import { Sizing } from "./sizing.js";

const AUTO_DEAL_MS = 2800;
const SETTLE_MS = 300;
const ORDINALS = ["", "1st", "2nd", "3rd"];
const KEYS = { f: ["fold", "check-fold"], c: ["call", "check-only"], r: ["raise"], n: ["next", "skip"], v: ["review", "review-last"] };

const isUsable = (control) => control.offsetParent !== null && !control.matches(":disabled");

// Everything under the felt: acting, acting in advance, and what comes between hands.
export class Controls {
  constructor(send) {
    this.send = send;
    this.sizing = new Sizing((chips) => this.labelRaise(chips));
    this.preActions = [...document.querySelectorAll("[data-pre-action]")];
    byId("fold").onclick = () => this.act("fold");
    byId("call").onclick = () => this.checkOrCall();
    byId("turn").onsubmit = (event) => {
      event.preventDefault();
      this.act("raise", this.sizing.chips);
    };
    byId("next").onclick = () => this.request("next");
    byId("rebuy").onclick = () => this.request("rebuy");
    byId("skip").onclick = () => {
      if (send({ type: "skip" })) this.skipped = this.snapshot.hand_number;
    };
    for (const box of this.preActions) box.onchange = () => this.clearPreActions(box);
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  isSkipping(snapshot) {
    return this.skipped === snapshot.hand_number;
  }

  show(snapshot, amount) {
    const { scene, legal } = snapshot, hero = scene.seats[scene.hero];
    const round = `${snapshot.hand_number}.${scene.board.length}`;
    if (round !== this.round) this.clearPreActions();
    const isNews = snapshot !== this.snapshot;
    Object.assign(this, { snapshot, amount, round, sent: false });
    clearTimeout(this.timer);
    if (legal && this.takePreAction()) return;

    const focused = document.activeElement, hadFocus = byId("controls").contains(focused) || focused === document.body;
    byId("turn").hidden = !legal;
    byId("between").hidden = !scene.over;
    byId("waiting").hidden = Boolean(legal) || scene.over;
    byId("skip").hidden = !hero.folded;
    for (const box of this.preActions) box.parentElement.hidden = hero.folded || !hero.stack || scene.actor < 0;
    byId("waiting-for").textContent = scene.actor < 0 ? "All-in" : `Waiting for ${scene.seats[scene.actor].name}…`;
    if (legal) this.showTurn(isNews);
    if (scene.over) this.showResult();
    if (isNews) this.settle(legal || scene.over, hadFocus);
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
      ["next", "rebuy", "finish"].map(byId).find(isUsable)?.focus({ preventScroll: true });
    }, SETTLE_MS);
  }

  showTurn(isNews) {
    const { scene, legal } = this.snapshot, chosen = this.sizing.chips;
    const allIn = legal.to_call === scene.seats[scene.hero].stack ? ", all-in" : "";
    byId("fold").disabled = !legal.to_call;
    byId("call-label").textContent = legal.to_call ? `Call ${this.amount(legal.to_call)}${allIn}` : "Check";
    byId("raise").disabled = !legal.min_raise;
    byId("sizes").hidden = legal.min_raise === legal.max_raise;
    byId("your-turn").hidden = !byId("sizes").hidden;
    this.sizing.offer(this.snapshot, preferences.bigBlinds ? scene.big_blind : 1, this.amount);
    if (!isNews) this.sizing.set(chosen);
  }

  labelRaise(chips) {
    const { scene } = this.snapshot, hero = scene.seats[scene.hero];
    const verb = chips === hero.stack + hero.bet ? "All-in" : scene.seats.some((seat) => seat.bet) ? "Raise to" : "Bet";
    byId("raise-label").textContent = chips ? `${verb} ${this.amount(chips)}` : "Raise";
  }

  showResult() {
    const { scene, place, can_rebuy, review_url } = this.snapshot;
    const canDeal = !place && scene.seats[scene.hero].stack > 0;
    let result = scene.net ? `You ${scene.net > 0 ? "won" : "lost"} ${this.amount(Math.abs(scene.net))}.` : "You broke even.";
    if (place) result = place === 1 ? "You won the freezeout!" : `You finished ${ORDINALS[place] ?? `${place}th`}.`;
    byId("result").textContent = result;
    byId("result").className = `headline ${scene.net > 0 ? "up" : scene.net < 0 ? "down" : ""}`;
    byId("review").href = review_url;
    byId("next").hidden = !canDeal;
    byId("finish").hidden = !place;
    byId("rebuy").hidden = !can_rebuy;
    byId("rebuy").textContent = canDeal ? "Top up" : "Rebuy";
    byId("rebuy").classList.toggle("primary", !canDeal);
    if (canDeal && this.isSkipping(this.snapshot)) this.request("next");
    else if (canDeal && preferences.autoDeal) this.timer = setTimeout(() => this.request("next"), AUTO_DEAL_MS);
  }

  takePreAction() {
    const chosen = this.preActions.find((box) => box.checked)?.id, owes = this.snapshot.legal.to_call > 0;
    this.clearPreActions();
    if (!chosen || (chosen === "check-only" && owes)) return false;
    return chosen === "check-fold" && owes ? this.act("fold") : this.checkOrCall();
  }

  clearPreActions(except) {
    for (const box of this.preActions) if (box !== except) box.checked = false;
  }

  checkOrCall() {
    return this.act(this.snapshot.legal.to_call ? "call" : "check");
  }

  act(action, amount) {
    return this.request("act", { action, amount });
  }

  // One request for each snapshot, so that a double click acts once.
  request(type, fields) {
    if (!this.sent) this.sent = this.send({ type, version: this.snapshot.version, ...fields });
    return this.sent;
  }

  onKey(event) {
    if (!preferences.shortcuts || !isShortcut(event)) return;
    const sizing = isUsable(byId("slider")) && event.target !== byId("amount");
    const control = KEYS[event.key.toLowerCase()]?.map(byId).find(isUsable);
    if (control) {
      if (!event.repeat) control.click();
    } else if (sizing && /^[1-5]$/.test(event.key)) this.sizing.presets[event.key - 1].click();
    else if (sizing && /^Arrow(Up|Down)$/.test(event.key)) this.sizing.nudge(event.key === "ArrowUp" ? 1 : -1);
    else return;
    event.preventDefault();
  }
}
