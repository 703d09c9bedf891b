import { element } from "../site/dom.js";

for (const box of document.querySelectorAll("input[data-slider]")) {
  const slider = element("input", {
    type: "range", min: box.min, max: box.max, step: (box.max - box.min) / 100, value: box.value,
    class: "style-slider", tabindex: -1, "aria-hidden": "true",
    oninput: () => { box.value = +Number(slider.value).toFixed(3); },
  });
  box.addEventListener("input", () => { slider.value = box.value; });
  box.before(slider);
}
