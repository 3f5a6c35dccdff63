// The keyboard among the cards: the arrow keys, Space, and a focus that stays at its pile when its card leaves.

import { area, cardsIn, game, on, pileOf, stack } from "./board.js";
import { inHand, pickUp } from "./playing.js";
import { rules } from "./rules.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let current = null; // the one card or empty place in the tab order
let pile = 0; // where it was
let inBoard = false;

const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);
const numberOf = (button) => (button.id === "stock" ? rules.stockPile : pileOf(button));
const spots = new Map(rules.spots);
const spotOf = (button) => spots.get(numberOf(button));
const pileBoxOf = (button) => (stack(numberOf(button)) ?? button).getBoundingClientRect();

/** What can have the focus in a pile: its face-up cards, or else its empty place; or the stock's button. */
function stopsIn(number) {
  if (!stack(number)) return [...area().querySelectorAll("#stock")];
  return stack(number).querySelector(".card") ? cardsIn(stack(number)) : [...stack(number).querySelectorAll("button")];
}

/** The last stop of each pile, in reading order. */
const ends = () => rules.spots.map(([number]) => stopsIn(number).at(-1)).filter(Boolean);

function makeCurrent(button) {
  current = button;
  for (const other of area().querySelectorAll("[data-stack] button")) {
    const index = other === button ? 0 : -1;
    if (other.tabIndex !== index) other.tabIndex = index;
  }
}

/** Of these, the one that is nearest to the pile that had the focus. */
function nearest(buttons) {
  const [x, y] = spots.get(pile);
  return least(buttons, (button) => Math.hypot(spotOf(button)[0] - x, spotOf(button)[1] - y));
}

/** Call it after the cards have changed. */
export function keepFocus() {
  const stops = stopsIn(pile);
  const stays = stops.includes(current) && (rules.piles[pile].spreads || current === stops.at(-1));
  const wasFocused = document.activeElement === current;
  makeCurrent((stays ? current : stops.at(-1)) ?? nearest(ends().filter((end) => end.id !== "stock")));
  const ending = document.getElementById("ending-heading");
  const focused = document.activeElement;
  const isLost = focused === document.body || focused === area() || (wasFocused && focused !== current);
  if (!inBoard || !(isLost || (ending && focused.matches("#cards *, #stock")))) return;
  // A pile whose last card is still face down has no stop for a moment.
  const isWaiting = !stops.length && stack(pile).querySelector(".card");
  if (isWaiting) area().tabIndex = -1;
  const next = isWaiting ? area() : stops.length ? current : nearest(ends());
  (ending ?? next)?.focus({ preventScroll: true });
}

/** Through every pile in turn, and round again, so that none is out of reach. Either hand may mirror a row. */
function sideways(from, way) {
  const all = ends().sort((one, other) => spotOf(one)[1] - spotOf(other)[1] || pileBoxOf(one).x - pileBoxOf(other).x);
  return all.at((all.findIndex((end) => numberOf(end) === numberOf(from)) + way) % all.length);
}

function upOrDown(from, way) {
  const stops = stopsIn(numberOf(from));
  const within = !inHand() && stops[stops.indexOf(from) + way];
  if (within) return within;
  const here = pileBoxOf(from);
  const along = (end) => (pileBoxOf(end).y - here.y) * way;
  const beyond = ends().filter((end) => along(end) > here.width / 2);
  return least(beyond, (end) => along(end) + 10 * Math.abs(pileBoxOf(end).x - here.x));
}

on("arrow", (key) => {
  const from = document.activeElement;
  if (!from.matches("#cards button")) return current?.focus();
  const [across, down] = ARROWS[key];
  (across ? sideways(from, across) : upOrDown(from, down))?.focus();
});

document.addEventListener("focusin", ({ target }) => {
  inBoard = Boolean(target.closest("#board"));
  if (!target.closest("[data-stack]")) return;
  pile = pileOf(target);
  makeCurrent(target);
});

// Firefox clicks when Space comes up, whatever happened when it went down.
for (const type of ["keydown", "keyup"]) {
  game.addEventListener(type, (event) => {
    if (event.key !== " " || !event.target.matches("[data-card]")) return;
    event.preventDefault();
    if (type === "keydown" && !event.repeat) pickUp(event.target);
  });
}
