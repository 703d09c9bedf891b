import { byId, pageData } from "../site/dom.js";

const form = byId("custom"), lines = pageData();

function update() {
  const { seats, format, structure, straddle } = form.elements;
  form.querySelectorAll(".opponent").forEach((row, place) => {
    row.hidden = place + 1 >= seats.value;
    row.querySelector("span").textContent = lines[row.querySelector("select").value] ?? "";
  });
  byId("level").hidden = format.value !== "freezeout";
  straddle.disabled = straddle.parentElement.hidden = seats.value === "2" || structure.value === "limit";
}

form.addEventListener("change", update);
update();
