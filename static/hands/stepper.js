import { byId, isShortcut } from "../site/dom.js";

// The buttons and keys that step through a finished hand. `now` gives the step that is shown.
// Each of `more` is, by its button's id, a key and a function that gives the step to go to.
export function stepper(go, now, last, more = {}) {
  const moves = {
    first: ["Home", () => 0],
    back: ["ArrowLeft", () => now() - 1],
    forward: ["ArrowRight", () => now() + 1],
    last: ["End", () => last],
    ...more,
  };
  for (const [id, [key, target]] of Object.entries(moves)) {
    byId(id)?.addEventListener("click", () => go(target()));
    document.addEventListener("keydown", (event) => {
      if (event.key !== key || !isShortcut(event)) return;
      event.preventDefault();
      go(target());
    });
  }
}
