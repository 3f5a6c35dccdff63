// Puts each card in the pile where a position has it. It touches only what differs, so no tap or drag is lost.

import { calm, faceOf } from "../motion.js";
import { words } from "../words.js";
import { area, cardInWords, cardsIn, pileOf, stack } from "./board.js";
import { fadeIn, fly, measure } from "./flights.js";
import { canLift, choicesOf, DOWN, nameOf, rules, valueOf } from "./rules.js";

let shown = null; // the position that the cards are in, once they have been checked against one
const appearedAt = new WeakMap();

/** For how long a card has been in view, in milliseconds. */
export const ageOf = (button) => performance.now() - (appearedAt.get(button) ?? -Infinity);

/** What a move calls this card. A card with a twin on top of it has no name. */
export function nameOfButton(button) {
  const { card } = button.dataset;
  const isTopmost = cardsIn(button.parentElement).findLast((other) => other.dataset.card === card) === button;
  return isTopmost ? nameOf(card, pileOf(button)) : "";
}

export function buttonNamed(name) {
  const [card, pile] = name.split("@");
  return cardsIn(pile ? stack(pile) : area()).findLast((button) => button.dataset.card === card);
}

/** Moves the cards to a position. It calls `meanwhile`, with whether any moved, for other changes to the page. */
export function arrange(position, { animated }, meanwhile) {
  const before = shown ?? position;
  const inView = (pile) => position.piles[pile].slice(-rules.piles[pile].shows);
  const isMisdrawn = (pile) => `${[...stack(pile).querySelectorAll(".card")].map(faceOn)}` !== `${inView(pile)}`;
  const hasChanged = (pile) => `${before.piles[pile]}` !== `${position.piles[pile]}`;
  const changed = shown ? rules.numbers.filter(hasChanged) : rules.numbers.filter(stack).filter(isMisdrawn);
  shown = position;
  const plans = changed.filter(stack).map((pile) => planFor(pile, inView(pile)));
  const loose = plans.flatMap(({ lifted }) => lifted);
  const showsMotion = animated && changed.length > 0 && !calm.matches;
  const isShuffled = rules.stock.kind === "redeal" && position.redeals !== before.redeals;
  // Boxes are read before anything changes, and once all has. That makes two layouts at most, not one a card.
  const measured = showsMotion && !isShuffled && measure(loose);
  const arrivals = plans.flatMap((plan) => fill(plan, loose));
  for (const element of loose) element.remove();
  for (const { pile } of plans) {
    const [old, now] = [before.piles[pile], position.piles[pile]];
    // The old top card stays in view until the new one has landed on it.
    showBeneath(pile, now.length > old.length && old.at(-1));
  }
  meanwhile(changed.length > 0);
  if (measured) fly({ before, position, arrivals, leavers: loose }, measured);
  else if (showsMotion) fadeIn(area());
}

const faceOn = (element) => element.dataset.card ?? DOWN;

/** How a pile changes: how many of its cards stay, the elements that are `lifted`, and the faces that come. */
function planFor(pile, faces) {
  const present = [...stack(pile).querySelectorAll(".card")];
  const firstChange = present.findIndex((element, depth) => faceOn(element) !== faces[depth]);
  const staying = firstChange < 0 ? present.length : firstChange;
  return { pile, staying, lifted: present.slice(staying), coming: faces.slice(staying) };
}

/** Puts the coming cards on a pile. It takes their elements out of `loose`, and makes any that are not there. */
function fill({ pile, staying, coming }, loose) {
  return coming.map((face, turn) => {
    const index = loose.findIndex((element) => faceOn(element) === face && (face !== DOWN || pileOf(element) === pile));
    const element = index < 0 ? newCard(face) : loose.splice(index, 1)[0];
    element.dataset.pile = pile;
    if (rules.piles[pile].role === "grid") element.dataset.cell = pile;
    if (face !== DOWN) element.id = rules.faces_repeat ? `c${face}-${pile}-${staying + turn}` : `c${face}`;
    // Moving a card whole spares the browser building its picture again. WebKit can't.
    stack(pile)[element.isConnected && element.moveBefore ? "moveBefore" : "insertBefore"](element, null);
    return element;
  });
}

function newCard(face) {
  const element = document.createElement(face === DOWN ? "span" : "button");
  element.className = "card";
  Object.assign(element.dataset, face === DOWN ? { down: "" } : { card: face });
  element.innerHTML = face === DOWN ? '<span class="back"></span>' : faceOf(face);
  appearedAt.set(element, performance.now());
  return element;
}

/** Shows a picture of a card under those in view of a waste or a foundation; or none. */
export function showBeneath(pile, card) {
  const picture = stack(pile).querySelector(".beneath");
  if (picture) picture.innerHTML = card && card !== DOWN ? faceOf(card) : "";
}

/** As in templates/table/cards.html. `hides` counts the face-down cards right beneath it. */
function spokenName(card, pile, isCovered, hides) {
  const where = rules.piles[pile].name;
  const place = rules.pairs?.total && /^[AJQK]/.test(card) ? words("worth", { value: valueOf(card), where }) : where;
  const label = words("card in pile", { card: cardInWords(card), pile: place });
  const states = [isCovered && words("is covered"), hides && words("on face-down cards", { count: hides })];
  return [label[0].toUpperCase() + label.slice(1), ...states.filter(Boolean)].join(", ");
}

/** Gives each card its name and its moves, as the server will once it has caught up, and clears the server's old marks. */
export function markMoves({ position, ending }) {
  for (const marked of area().querySelectorAll("[data-hint], [data-played], [data-target]")) {
    for (const mark of ["hint", "played", "target"]) delete marked.dataset[mark];
  }
  for (const pile of rules.numbers.filter(stack)) {
    const cards = position.piles[pile];
    [...stack(pile).querySelectorAll(".card")].reverse().forEach((button, above) => {
      const { card } = button.dataset;
      if (!card) return;
      const depth = cards.length - 1 - above;
      const isNamed = cards.lastIndexOf(card) === depth;
      const choices = isNamed && !ending ? choicesOf(position, nameOf(card, pile)) : [];
      const moves = button.toggleAttribute("data-has-partner", /-/.test(choices)) ? "" : choices.join(" ");
      if (!moves) delete button.dataset.moves;
      else if (moves !== button.dataset.moves) button.dataset.moves = moves;
      const isCovered = rules.piles[pile].lifts !== "none" && !canLift(position, pile, depth);
      button.toggleAttribute("data-covered", isCovered);
      const label = spokenName(card, pile, isCovered, cards[depth - 1] === DOWN ? depth : 0);
      if (label !== button.getAttribute("aria-label")) button.setAttribute("aria-label", label);
    });
  }
}
