import { cardInWords, inlineCards } from "../site/cards.js";
import { element } from "../site/dom.js";

// Fills `deck` with cards that toggle themselves in the text of `board`.
export function boardPicker(board, deck) {
  const typed = () => (board.value.replaceAll("10", "T").match(/[2-9tjqka][cdhs]/gi) ?? [])
    .map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  const mark = () => deck.querySelectorAll("button").forEach((button) => {
    button.ariaPressed = typed().includes(button.value);
  });
  function toggle(name) {
    const others = typed().filter((each) => each !== name);
    board.value = (typed().includes(name) ? others : [...others, name].slice(0, 5)).join(" ");
    board.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // Typing serves the keyboard, so these 52 buttons stay out of the tab order.
  const button = (name) => element("button", {
    type: "button", value: name, tabindex: -1, "aria-label": cardInWords(name), onclick: () => toggle(name),
  }, inlineCards([name]));
  deck.append(...[..."shdc"].map((suit) =>
    element("div", { class: "suit-row" }, [..."AKQJT98765432"].map((rank) => button(rank + suit)))));
  board.addEventListener("input", mark);
  mark();
}
