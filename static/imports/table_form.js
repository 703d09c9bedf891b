// The form that describes a live table: its stakes, and who sat where with how much.
import { byId, element } from "../site/dom.js";

const FIELDS = ["structure", "currency", "small_blind", "big_blind", "straddle", "ante", "ante_by", "rake"];

export class TableForm {
  constructor(positions, onChange) {
    this.positions = positions;
    this.form = byId("setup");
    this.fields = this.form.elements;
    this.seat([], Infinity);
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("change", ({ target }) => {
      if (target.name === "count") this.seat(this.table.seats, Infinity);
      onChange();
    });
  }

  get table() {
    const seats = [...byId("players").children].map((row) => ({ name: row.children[1].value, stack: row.children[2].value }));
    const values = Object.fromEntries(FIELDS.map((name) => [name, this.fields[name].value]));
    return { ...values, seats, hero: Number(this.fields.hero.value) };
  }

  set table(table) {
    for (const name of FIELDS) this.fields[name].value = table[name];
    this.fields.count.value = table.seats.length;
    this.seat(table.seats, table.hero);
  }

  seat(seats, hero) {
    const positions = this.positions[this.fields.count.value];
    this.fields.hero.replaceChildren(...positions.map((name, seat) => element("option", { value: seat }, name)));
    this.fields.hero.value = Math.min(hero, positions.length - 1);
    byId("players").replaceChildren(...positions.map((name, seat) => element(
      "div", {},
      element("span", { class: "muted small" }, name),
      element("input", { "aria-label": `${name} name`, placeholder: "Name", maxlength: 40, value: seats[seat]?.name }),
      element("input", { "aria-label": `${name} stack`, placeholder: "Stack", maxlength: 20, inputmode: "decimal", value: seats[seat]?.stack }),
    )));
  }
}
