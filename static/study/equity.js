import { cardInWords, inlineCards } from "../site/cards.js";
import { byId, element, pageData } from "../site/dom.js";
import { combinations } from "../site/grid.js";
import { toNotation } from "./notation.js";
import { paintableGrid } from "./painter.js";

const HOLDINGS = 1326;
const TYPING_MS = 200;

const page = pageData(), form = byId("calculator"), players = [];
const noCells = () => Array(169).fill(0);
let chosen;

const markStale = () => byId("result").firstElementChild && byId("result").classList.add("stale");
form.addEventListener("input", markStale);
form.addEventListener("submit", () => byId("result").classList.remove("stale"));

const painter = paintableGrid({
  weightAt: (cell) => chosen.cells[cell],
  brush: () => byId("brush").value / 100,
  paint(cell, weight) {
    chosen.cells[cell] = weight;
    delete chosen.partial[cell];
    repaint(chosen.cells, chosen.partial);
  },
});

function repaint(cells, partial = {}) {
  chosen.input.value = toNotation(cells, partial);
  markStale();
  update(chosen, { cells, partial });
}

function update(player, { cells = player.cells, partial = player.partial, error }) {
  Object.assign(player, { cells, partial });
  const count = cells.reduce((sum, weight, cell) => sum + weight * combinations(cell), 0);
  player.percent = 100 * count / HOLDINGS;
  player.hint.textContent = error ?? `${+count.toFixed(1)} combination${count === 1 ? "" : "s"}, ${player.percent.toFixed(1)}%`;
  player.hint.className = `small ${error ? "error" : "muted"}`;
  if (player === chosen) choose(player);
}

function choose(player) {
  chosen = player;
  players.forEach((each, place) => {
    each.row.classList.toggle("chosen", each === player);
    each.label.textContent = `Player ${place + 1}`;
    each.label.htmlFor = each.input.id = `range-${place + 1}`;
    each.remove.hidden = players.length <= 2;
  });
  byId("add").disabled = players.length >= page.most;
  byId("grid-title").textContent = player.label.textContent;
  byId("top").value = player.percent;
  byId("top-value").value = `${Math.round(player.percent)}%`;
  painter.show(player.cells);
}

async function readTyped(player) {
  const range = player.input.value;
  if (!range.trim()) return update(player, { cells: noCells(), partial: {} });
  const body = new URLSearchParams({ range, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  const answer = await (await fetch(form.dataset.gridUrl, { method: "POST", body })).json();
  if (player.input.value === range) update(player, answer);
}

function addPlayer(range) {
  const player = { cells: noCells(), partial: {}, percent: 0, label: element("label"), hint: element("span") };
  player.input = element("input", {
    name: "range", value: range, autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    placeholder: "QQ+, AK, T9s-65s, JJ:0.5",
    onfocus: () => choose(player),
    oninput() {
      clearTimeout(player.timer);
      player.timer = setTimeout(() => readTyped(player), TYPING_MS);
    },
  });
  player.remove = element("button", { type: "button", class: "compact", "aria-label": "Remove this player" }, "×");
  player.remove.onclick = () => {
    players.splice(players.indexOf(player), 1);
    player.row.remove();
    markStale();
    choose(players[0]);
  };
  player.row = element("div", { class: "player" }, player.label, player.input, player.remove, player.hint);
  players.push(player);
  byId("players").append(player.row);
  readTyped(player);
  return player;
}

function boardPicker() {
  const board = form.elements.board;
  const typed = () => (board.value.replaceAll("10", "T").match(/[2-9tjqka][cdhs]/gi) ?? [])
    .map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  const mark = () => byId("deck").querySelectorAll("button").forEach((button) => {
    button.ariaPressed = typed().includes(button.value);
  });
  function toggle(name) {
    const others = typed().filter((each) => each !== name);
    board.value = (typed().includes(name) ? others : [...others, name].slice(0, 5)).join(" ");
    markStale();
    mark();
  }
  // Typing serves the keyboard, so these 52 buttons stay out of the tab order.
  const button = (name) => element("button", {
    type: "button", value: name, tabindex: -1, "aria-label": cardInWords(name), onclick: () => toggle(name),
  }, inlineCards([name]));
  byId("deck").append(...[..."shdc"].map((suit) =>
    element("div", { class: "suit-row" }, [..."AKQJT98765432"].map((rank) => button(rank + suit)))));
  board.addEventListener("input", mark);
  mark();
}

byId("grid").append(painter.grid);
byId("add").onclick = () => addPlayer("random").input.focus();
byId("clear").onclick = () => repaint(noCells());
byId("brush").oninput = (event) => { byId("brush-value").value = `${event.target.value}%`; };
byId("top").oninput = (event) => {
  const cells = noCells(), asked = event.target.value;
  let left = HOLDINGS * asked / 100;
  for (const cell of page.order) {
    if (left > 0) cells[cell] = 1;
    left -= combinations(cell);
  }
  repaint(cells);
  event.target.value = asked;
};
["QQ+, AK", "22+, A9s+, KTs+, QTs+, JTs, AJo+, KQo"].forEach(addPlayer);
choose(players[0]);
boardPicker();
