// Putting turns in order. A turn moves only among its own speaker's places, so the two alternate.
import { $ } from "./elements.js";
import { screen } from "./saving.js";

const list = $("turns");
const turns = () => [...list.children];
const place = (turn) => turns().indexOf(turn);
const save = screen(() => ({ order: turns().map((turn) => Number(turn.dataset.turn)) }));
let dragged = null;

function move(turn, to) {
  const order = turns();
  if (to < 0 || to >= order.length) return;
  const step = to > place(turn) ? 2 : -2;
  for (let at = place(turn); at !== to; at += step) [order[at], order[at + step]] = [order[at + step], order[at]];
  list.append(...order);
  turn.focus();
  $("moved").textContent = `Now turn ${to + 1} of ${order.length}.`;
  save();
}

// Over the other speaker's turn, the place next to it is meant.
function landing(event) {
  const over = event.target.closest?.("[data-turn]");
  if (!dragged || !over) return null;
  const gap = place(over) - place(dragged);
  return place(over) - (gap % 2);
}

function mark(at) {
  turns().forEach((turn, index) => turn.classList.toggle("target", index === at));
}

list.addEventListener("click", ({ target }) => {
  const turn = target.closest("[data-turn]");
  if (target.dataset.move) move(turn, place(turn) + 2 * target.dataset.move);
});
list.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -2, ArrowDown: 2 }[event.key];
  const turn = event.target.closest("[data-turn]");
  if (!step) return;
  event.preventDefault();
  move(turn, place(turn) + step);
});
list.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("[data-turn]");
  dragged?.classList.add("dragged");
  event.dataTransfer.effectAllowed = "move";
});
list.addEventListener("dragover", (event) => {
  mark(landing(event));
  if (landing(event) !== null) event.preventDefault();
});
list.addEventListener("drop", (event) => {
  event.preventDefault();
  if (landing(event) !== null) move(dragged, landing(event));
});
list.addEventListener("dragend", () => {
  dragged?.classList.remove("dragged");
  dragged = null;
  mark(null);
});
