// After one press has sent a card to its best place, offers the other places that it could have gone to.

import { announce } from "../announce.js";
import { together, words } from "../words.js";
import { cardInWords, on } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import { forecast } from "./forecast.js";
import { waiting } from "./known_game.js";
import { isFoundation, nameOf, optionFor, optionsIn } from "./rules.js";

// The variation selector keeps a phone from drawing a suit as an emoji.
const PIPS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };
const MOST_PLACES = 3;

let offered = null; // {name, piles}: what the card is called where it is now, and where else it could be

/** It is called after each redraw too, since a reply writes its own message. */
function showOtherPlaces() {
  const message = document.getElementById("message");
  const { position, ending } = forecast();
  if (!offered || ending || message.matches(".refused, :has(button)")) return;
  const own = optionsIn(position).filter(({ names }) => names[0] === offered.name);
  const options = own.filter(({ target }) => offered.piles.includes(target));
  // Two places that show the same card could not be told apart here. Dragging reaches either.
  const buttons = options.map(({ move, target }) => buttonFor(move, position.piles[target].at(-1)));
  const distinct = buttons.filter((button) => button === buttons.find((it) => it.textContent === button.textContent));
  if (!distinct.length) return;
  message.replaceChildren(words("other places"), ...distinct.slice(0, MOST_PLACES));
  if (!waiting().length) announce(together(document.getElementById("said").value, words("has other places")));
}

function buttonFor(move, onto) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "other" });
  button.dataset.move = move;
  button.textContent = move.endsWith("cell") ? words("empty cell") : words("empty column");
  if (onto) {
    button.textContent = onto[0].replace("T", "10") + PIPS[onto[1]];
    button.classList.add(onto[1]);
    button.setAttribute("aria-label", words("put it on", { card: cardInWords(onto) }));
  }
  return button;
}

on("chosen", ({ position, best, others }) => {
  const targetOf = (move) => optionFor(position, move).target;
  const piles = others.map(targetOf).filter((pile) => !isFoundation(pile));
  offered = { name: nameOf(best.slice(0, 2), targetOf(best)), piles };
  whenCardsAreMoving(showOtherPlaces);
});
on("redrawn", showOtherPlaces);
for (const event of ["sent", "picked", "wrong"]) on(event, () => (offered = null));
