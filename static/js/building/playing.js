// Playing a card: to its best place with one press, or picked up and put where the player chooses.

import { announce } from "../announce.js";
import { act, canPlay } from "../solitaire/acting.js";
import { card, emit, game, nameOf, on, say } from "../solitaire/board.js";
import { together, words } from "../words.js";
import { forecast } from "./forecast.js";
import { offer } from "./other_places.js";
import { ends, firstHome, HOME, homeOf, isCard, isFree, isHome, isSafe, laid, movesOf, pileOf, table, wasteOf } from "./possible.js";
import { area, endOf, stack, stackOf } from "./stacks.js";

let held = area().querySelector('[aria-pressed="true"]')?.dataset.card; // the card in hand

export const inHand = () => held;

export function hold(id) {
  held = id;
  showTargets();
}

/** The pile that a move leads to. */
export function destination(position, move) {
  const [id, place] = ends(move);
  return stack(place === HOME ? homeOf(position, id) : isCard(place) ? pileOf(position, place) : place);
}

export function showTargets() {
  for (const marked of area().querySelectorAll("[data-ui-target], [aria-pressed]")) {
    marked.removeAttribute("data-ui-target");
    marked.removeAttribute("aria-pressed");
  }
  if (!card(held)) return (held = null);
  const { position } = forecast();
  card(held).setAttribute("aria-pressed", "true");
  for (const move of movesOf(position, held)) endOf(destination(position, move)).toggleAttribute("data-ui-target", true);
}

function refuse(button, text) {
  offer([]);
  say(text, { refused: true });
  emit("wrong", button);
}

/** Why a card can't be lifted, if so. */
function whyStuck(position, id) {
  if (isFree(position, id)) return "";
  return isHome(position, id) ? words("limit home") : words("covered", { card: nameOf(id) });
}

/** Why a card that is free has no move worth making. */
function whyIdle(position, id) {
  const facts = { card: nameOf(id) };
  if (isHome(position, id)) return words("already home", facts);
  if (table.cards[id].fills && laid(position).some((pile) => pile[0] === id)) return words("has a column", facts);
  return together(words("nowhere to go", facts), words(`lesson ${id}`));
}

export function press(button) {
  const id = button.dataset.card;
  if (!canPlay()) return;
  if (held && stackOf(button) !== stackOf(card(held))) return put(held, stackOf(button));
  const { position } = forecast();
  const [best, ...others] = button.dataset.moves?.split(" ") ?? [];
  hold(null);
  if (!best) return refuse(button, whyStuck(position, id) || whyIdle(position, id));
  if (act(best) && !(best.endsWith(HOME) && isSafe(position, id))) offer(others);
}

export function pickUp(button) {
  const id = button.dataset.card;
  if (!canPlay()) return;
  if (held === id) return putBack();
  if (held && stackOf(button) !== stackOf(card(held))) return put(held, stackOf(button));
  const why = whyStuck(forecast().position, id);
  if (why) return refuse(button, why);
  offer([]);
  hold(id);
  emit("picked");
  say(words("choose a place", { card: nameOf(id) }));
}

function putBack() {
  if (!held) return;
  hold(null);
  say("");
  announce(words("put back"));
}

/** Any foundation stands for the card's own. */
export function put(id, pile) {
  const { position } = forecast();
  const index = Number(pile.dataset.stack);
  const place = laid(position)[index]?.at(-1) ?? pile.dataset.place;
  hold(null);
  if (place === HOME && isHome(position, id)) return say("");
  if (movesOf(position, id).includes(`${id}>${place}`)) return act(`${id}>${place}`);
  refuse(card(id), whyNot(position, id, index));
}

function whyNot(position, id, index) {
  if (index === wasteOf(position)) return words("limit waste");
  if (index < firstHome(position)) return position.piles[index].length ? words(`lesson ${id}`) : words("limit empty");
  if (position.piles[pileOf(position, id)].at(-1) !== id) return words("covered", { card: nameOf(id) });
  const home = homeOf(position, id);
  const isNext = (other) => homeOf(position, other) === home && table.cards[other].follows === position.piles[home].length;
  return words("home needs", { card: nameOf(Object.keys(table.cards).find(isNext)) });
}

// A pile's slot, its face-down cards and the felt below it all stand for the pile.
game.addEventListener("click", ({ target }) => {
  const pile = !target.closest("[data-card]") && stackOf(target);
  if (!pile || !canPlay()) return;
  if (held) return pile === stackOf(card(held)) ? putBack() : put(held, pile);
  if (target.matches("[data-down]:not(:last-child)") && pile.querySelector("[data-card]")) say(words("face down"));
  else if (target.matches("button")) say(pile.dataset.place === HOME ? words("home goes up") : words("limit empty"));
});
// A page that was drawn with a card in hand has its slots post the move.
game.addEventListener("click", (event) => event.target.matches("[data-stack] > button") && event.preventDefault());

on("escape", putBack);
on("sent", () => {
  held = null;
  offer([]);
  say("");
});
