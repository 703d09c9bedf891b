import { byId } from "../../site/dom.js";
import { Clock } from "./clock.js";
import { SharedControls } from "./controls.js";
import { Invitation } from "./invitation.js";
import { Players, statusOf } from "./players.js";

// What a shared table shows beyond the hand: its people, their clocks and the host's controls.
export class Room {
  constructor(member, felt, send) {
    Object.assign(this, { member, felt, send, lastBottom: 0 });
    this.controls = new SharedControls(send, (room) => this.own(room), member);
    this.players = new Players(member, send);
    this.invitation = new Invitation();
    this.clock = new Clock();
    // The second half of a double click would land on whichever button had taken the first one's place.
    document.addEventListener("click", (event) => {
      if (event.detail < 2 || !event.target.closest("[data-order], #players button, #add-bot button")) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
    document.addEventListener("click", ({ target }) => {
      const { order, confirm: question } = target.closest("[data-order]")?.dataset ?? {};
      if (order && (!question || confirm(question))) send({ type: order });
    });
  }

  own({ chairs, queue }) {
    return [...chairs, ...queue].find((chair) => chair?.member === this.member);
  }

  // Whoever stands up goes on seeing the table from where they sat.
  bottom({ room }) {
    const chair = room.chairs.findIndex((each) => each?.member === this.member);
    if (chair >= 0) this.lastBottom = chair;
    return this.lastBottom;
  }

  show(snapshot, amount, isFresh) {
    const { room, scene } = snapshot, own = this.own(room);
    const spare = new Map();
    room.chairs.forEach((player, chair) => {
      const parts = this.felt.chairs.get(chair), status = player && statusOf(player, snapshot, chair);
      if (!parts) spare.set(chair, player && { ...player, name: player.nickname, status, isOut: Boolean(status) });
      else if (["away", "leaving"].includes(status)) parts.position.textContent = status;
    });
    const onSit = !own && room.has_room && ((chair) => this.send({ type: "sit", chair }));
    this.felt.drawSpare(spare, { ...scene, bottom: this.lastBottom }, amount, onSit);
    this.players.show(snapshot, amount);
    this.invitation.show(room);
    if (isFresh) this.clock.show(snapshot, this.felt.chairs.get(scene.chairs[scene.actor])?.seat);
    byId("felt").classList.toggle("paused", room.hold_up === "paused" && scene.actor >= 0);
  }
}
