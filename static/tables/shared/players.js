import { byId, element } from "../../site/dom.js";
import { ordinal } from "../controls.js";

export function statusOf(player, { scene, room }, chair) {
  if (player.place) return ordinal(player.place);
  if (player.presence !== "playing") return player.presence;
  if (chair === undefined) return "waiting";
  if (!player.stack && player.member) return "no chips";
  if (player.owes && room.waits_for) return player.will_post ? "posting" : "waiting";
  return scene.seats.length && !scene.chairs.includes(chair) ? "next hand" : "";
}

// The list beside the table, with the host's controls.
export class Players {
  constructor(member, send) {
    Object.assign(this, { member, send });
    byId("add-bot").onsubmit = (event) => {
      event.preventDefault();
      send({ type: "add-bot", style: event.target.elements.style.value });
    };
  }

  show(snapshot, amount) {
    const { room, scene, hand_number, hands_to_next_level } = snapshot, isHost = room.host === this.member;
    const books = JSON.stringify(room.chairs.map((player) => [player?.identity, player?.stack]));
    if (books !== this.books && byId("ledger").open) document.body.dispatchEvent(new Event("chips-moved"));
    this.books = books;

    const listed = [
      ...room.chairs.map((player, chair) => player && { ...player, chair, status: statusOf(player, snapshot, chair) }).filter(Boolean),
      ...room.queue.map((player) => ({ ...player, status: statusOf(player, snapshot) })),
    ];
    // Left alone where it can be, so that a button keeps its focus while others play.
    const key = JSON.stringify([listed.map((player) => ({ ...player, stack: null })), room.host]);
    if (key !== this.key) byId("players").replaceChildren(...listed.map((player) => this.row(player, room.host)));
    this.key = key;
    byId("players").querySelectorAll(".number").forEach((cell, place) => {
      const { chair, stack } = listed[place], dealt = !scene.over && scene.seats[scene.chairs.indexOf(chair)];
      cell.textContent = amount(dealt ? dealt.stack : stack);
    });

    const isClosing = room.hold_up === "closing", isSealed = hands_to_next_level && hand_number;
    byId("hosting").hidden = byId("speed-choice").hidden = byId("new-link").hidden = !isHost;
    byId("add-bot").hidden = !room.chairs.includes(null) || Boolean(isSealed);
    byId("pause").hidden = room.is_paused || isClosing || room.hold_up === "over";
    byId("play").hidden = !room.is_paused && !isClosing;
    byId("play").textContent = isClosing ? "Keep playing" : hand_number ? "Resume" : "Start";
    byId("close").hidden = isClosing;
    byId("notice").textContent = isClosing ? "Last hand" : room.hold_up === "paused" ? "Paused" : "";
  }

  row({ nickname: name, identity, member, status, presence, is_dismissed }, host) {
    const mayManage = host === this.member && member !== this.member && presence !== "leaving" && !is_dismissed;
    const order = (type, label, text, question) => element("button", {
      class: "compact", "aria-label": label, title: label,
      onclick: () => (!question || confirm(question)) && this.send({ type, identity }),
    }, text);
    const tags = [member === this.member && "you", member && member === host && "host", !member && "bot", is_dismissed ? "last hand" : status];
    return element(
      "li", {},
      element("span", { class: "who-sits" }, element("span", {}, name), tags.filter(Boolean).map((tag) => element("span", { class: "tag" }, tag))),
      mayManage && member && order("make-host", `Make ${name} the host`, "★", `Make ${name} the host, in your place?`),
      mayManage && order("remove", `Remove ${name}`, "×", member && `Remove ${name}? The table’s link stops working too, and Invite gives the new one.`),
      element("span", { class: "number" }),
    );
  }
}
