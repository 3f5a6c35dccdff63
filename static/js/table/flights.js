// How cards move. Only faces do: each button is already where its card will be, so no tap misses.

import { after, animate } from "../motion.js";
import { pileOf, stack } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import { DOWN, find, isFoundation, rules, valueOf } from "./rules.js";
import { stockOf } from "./stock.js";

const FLIGHT_MS = 200;
const CLOSING_UP_MS = 340;
const IN_TURN_MS = 70; // between cards that go home one after another
const ALL_HOME_MS = 1500;
const IN_FLIGHT = 60; // a z-index above the deepest pile

let flights = 0; // so far; each lands on top of the one before
let inTheAir = 0;
const lifted = new Set(); // the cards that a flight has raised above the others

const effects = () => document.getElementById("effects");
const boxOf = (element) => element.getBoundingClientRect();
const shift = (from, to) => `translate(${from.x - to.x}px, ${from.y - to.y}px)`;

/**
 * Notes where things are before a change. `starts` has {face, button, depth} for each of these cards, even in
 * mid-flight or under a finger. `places` has the box of each pile that never moves.
 */
export function measure(elements) {
  const startOf = (element) => ({
    face: boxOf(element.firstElementChild),
    button: boxOf(element),
    depth: [...element.parentElement.children].indexOf(element),
  });
  const fixed = rules.numbers.filter((pile) => stack(pile) && !rules.piles[pile].spreads);
  const stock = document.querySelector("#pile, .deck");
  return {
    starts: new Map(elements.map((element) => [element, startOf(element)])),
    places: new Map(fixed.map((pile) => [pile, boxOf(stack(pile))])),
    table: boxOf(effects()),
    stockBox: stock && boxOf(stock),
    flying: document.getAnimations(),
  };
}

/** Animates a change of position. `arrivals` are on their piles already, and `leavers` are off the table. */
export function fly({ before, position, arrivals, leavers }, { starts, places, table, stockBox, flying }) {
  // A card that is still in flight, or was being dragged, is measured where it will rest.
  const faces = new Set(arrivals.map((element) => element.firstElementChild));
  for (const face of faces) face.style.translate = "";
  for (const flight of flying) if (faces.has(flight.effect.target)) flight.cancel();
  // A card of a grid fills its place, so the page need not be laid out to find it.
  const isInGrid = (element) => rules.piles[pileOf(element)].role === "grid";
  const endOf = (element) => (isInGrid(element) ? places.get(pileOf(element)) : boxOf(element.firstElementChild));
  const ends = new Map(arrivals.map((element) => [element, endOf(element)]));

  const homeOf = ({ dataset }) => {
    const pile = dataset.card && find(position, dataset.card)?.pile;
    return isFoundation(pile) && !before.piles[pile].includes(dataset.card) ? pile : null;
  };
  const homing = [...leavers, ...arrivals].filter((element) => homeOf(element) !== null && starts.has(element));
  homing.sort((one, other) => valueOf(one.dataset.card) - valueOf(other.dataset.card));
  const pace = Math.min(IN_TURN_MS, ALL_HOME_MS / homing.length);
  const allHomeMs = (homing.length - 1) * pace + FLIGHT_MS;
  homing.forEach((element, turn) => {
    const start = starts.get(element);
    const options = { delay: turn * pace, lying: start.depth };
    if (ends.has(element)) return slide(element, start.face, ends.get(element), options);
    const home = places.get(homeOf(element));
    const holder = ghost(element, home, table);
    slide(holder, start.button, home, options);
    setTimeout(() => holder.remove(), allHomeMs);
  });

  const isDealing = stockOf(position).length < stockOf(before).length;
  let dealt = 0;
  for (const element of arrivals.filter((it) => !homing.includes(it))) {
    const [start, end, pile] = [starts.get(element), ends.get(element), pileOf(element)];
    const wasAt = element.dataset.card && !rules.faces_repeat && find(before, element.dataset.card)?.pile;
    if (start && rules.stock.kind === "consolidate") closeUp(element, boxAround(start), end, table);
    else if (start) slide(element, isInGrid(element) ? boxAround(start) : start.face, end);
    else if (wasAt === pile) continue; // it was only buried
    else if (isDealing && stockBox && pile !== rules.stockPile) deal(element, stockBox, end, dealt++);
    else if (places.has(wasAt)) slide(element, places.get(wasAt), end);
    else if (element.dataset.card && before.piles[pile].includes(DOWN)) turnOver(element);
    else if (element.dataset.card) appear(element);
  }

  const hasLeft = ({ dataset }) => dataset.card && (rules.faces_repeat || !find(position, dataset.card));
  const removed = leavers.filter(hasLeft);
  if (position.piles.flat().length >= before.piles.flat().length) return;
  removed.forEach((element, turn) => {
    const from = boxAround(starts.get(element));
    const toward = removed.length === 2 ? boxAround(starts.get(removed[1 - turn])) : from;
    vanish(ghost(element, from, table), from, toward);
  });
}

const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** A box of the button's size around its face, which a drag may have taken elsewhere. */
function boxAround({ face, button: { width, height } }) {
  return { x: centre(face).x - width / 2, y: centre(face).y - height / 2, width, height };
}

/** `lying` is its depth in the pile that it leaves, which it keeps until its flight begins. */
function slide(holder, from, to, { delay = 0, lying = 0 } = {}) {
  const face = holder.firstElementChild;
  const frames = { transform: [shift(from, to), "none"] };
  const flight = animate(face, frames, { duration: FLIGHT_MS, delay, fill: "backwards" });
  // The z-index is not animated, since that would take the flight off the compositor.
  const lift = () => (holder.style.zIndex = IN_FLIGHT + flights++);
  if (delay) {
    holder.style.zIndex = 1 + lying;
    setTimeout(lift, delay);
  } else lift();
  lifted.add(holder);
  inTheAir++;
  after(flight, land);
}

/** Lowers the cards together, once the last has landed. One at a time, each would cost a layout. */
function land() {
  if (--inTheAir) return;
  for (const holder of lifted) if (holder.id) holder.style.removeProperty("z-index");
  lifted.clear();
}

/** Lets go of dragged cards. Those that are not already on their way to another pile slide back. */
export function settle(buttons) {
  const astray = buttons.filter((button) => button.isConnected && button.firstElementChild.style.translate);
  const starts = astray.map((button) => boxOf(button.firstElementChild));
  for (const button of buttons) {
    button.firstElementChild.style.translate = "";
    button.removeAttribute("data-ui-dragged");
  }
  const ends = astray.map((button) => boxOf(button.firstElementChild));
  astray.forEach((button, index) => slide(button, starts[index], ends[index]));
}

/** Follows the reading order: off the start of one row, and in at the end of the row above. */
function closeUp(holder, from, to, table) {
  const frames = [{ transform: shift(from, to) }];
  const way = Math.sign(Math.round((to.y - from.y) / to.height));
  if (way) {
    const [left, right] = [table.left - to.width / 2, table.right - to.width / 2];
    const [exit, entry] = way < 0 ? [left, right] : [right, left];
    const [out, back] = [Math.abs(exit - from.x), Math.abs(to.x - entry)];
    const at = (x, y, along, opacity) => {
      return { transform: shift({ x, y }, to), offset: Math.min(1, Math.max(0, along / (out + back))), opacity };
    };
    const half = (way * to.width) / 2;
    frames.push(
      at(exit - half, from.y, out - to.width / 2, 1),
      at(exit, from.y, out, 0),
      at(entry, to.y, out, 0),
      at(entry + half, to.y, out + to.width / 2, 1),
    );
  }
  const timing = { duration: CLOSING_UP_MS, easing: "ease-in-out" };
  animate(holder.firstElementChild, [...frames, { transform: "none" }], timing);
}

function deal(holder, stock, to, turn) {
  const transform = `${shift(centre(stock), centre(to))} scale(${stock.width / to.width})`;
  const frames = [{ transform, opacity: 0 }, { opacity: 1, offset: 0.2 }, { transform: "none" }];
  const face = holder.firstElementChild;
  const begin = () => animate(face, frames, { duration: FLIGHT_MS, delay: turn * 30, fill: "backwards" });
  if (rules.stock.kind !== "consolidate") return begin();
  // The gaps start to close first.
  face.style.visibility = "hidden";
  whenCardsAreMoving(() => {
    face.style.visibility = "";
    begin();
  });
}

/** After a shuffle, nobody could follow fifty cards at once. */
export const fadeIn = (table) => animate(table, { opacity: [0.2, 1] }, { duration: CLOSING_UP_MS });

function turnOver(holder) {
  animate(holder.firstElementChild, { transform: ["scaleX(0)", "none"] }, { duration: 140 });
}

function appear(holder) {
  animate(holder.firstElementChild, [{ transform: "scale(0.7)", opacity: 0, offset: 0 }], { duration: 180 });
}

function vanish(holder, from, toward) {
  const [x, y] = [toward.x - from.x, toward.y - from.y].map((distance) => Math.sign(Math.round(distance)) * 40);
  const frames = { transform: ["scale(1.06)", `translate(${x}%, ${y}%) scale(0.5)`], opacity: [1, 0] };
  after(animate(holder.firstElementChild, frames, { duration: 260 }), () => holder.remove());
}

/** A picture of a card that no pile shows any more, in that box. */
function ghost(element, box, table) {
  const holder = Object.assign(document.createElement("div"), { className: "card" });
  holder.append(element.firstElementChild.cloneNode(true));
  holder.firstElementChild.style.translate = "";
  const sizes = { left: box.x - table.x, top: box.y - table.y, width: box.width, height: box.height };
  for (const [side, pixels] of Object.entries(sizes)) holder.style[side] = `${pixels}px`;
  effects().append(holder);
  return holder;
}
