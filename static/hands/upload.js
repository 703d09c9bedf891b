import { byId } from "../site/dom.js";

const input = byId("files"), limit = Number(input.dataset.limit);

input.addEventListener("change", () => {
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(size > limit ? `An upload may be at most ${limit / 2 ** 20} MB.` : "");
  input.reportValidity();
});
