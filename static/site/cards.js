import { element } from "./dom.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export const cardInWords = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

// A name such as "Ah", or "" for a card that is face down.
export function card(name) {
  if (!name) return element("span", { class: "card back", "data-card": "" });
  return element(
    "span",
    { class: `card ${name[1]}`, "data-card": name, role: "img", "aria-label": cardInWords(name) },
    element("b", {}, name[0] === "T" ? "10" : name[0]),
  );
}

export const inlineCards = (names) => element("span", { class: "cards inline" }, names.map(card));

// Cards that are already there stay put, so that only new ones animate.
export function showCards(holder, names) {
  while (holder.children.length > names.length) holder.lastChild.remove();
  let dealt = 0;
  names.forEach((name, place) => {
    const old = holder.children[place];
    if (old?.dataset.card === name) return;
    const made = card(name);
    made.style.setProperty("--order", dealt++);
    if (old) old.replaceWith(made);
    else holder.append(made);
  });
}
