// After one press has sent a card to its best place, offers the other columns that it could have gone to.

import { announce } from "../announce.js";
import { together, words } from "../words.js";
import { cardInWords } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import { forecast } from "./forecast.js";
import { waiting } from "./known_game.js";
import { optionFor, rules } from "./rules.js";

// The variation selector keeps a phone from drawing a suit as an emoji.
const PIPS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

let offered = [];

export function offer(moves) {
  offered = moves;
  whenCardsAreMoving(showOtherPlaces);
}

/** It is called after each redraw too, since a reply writes its own message. */
export function showOtherPlaces() {
  if (!offered.length) return;
  const message = document.getElementById("message");
  const { position, ending } = forecast();
  offered = offered.filter((move) => !ending && rules.tableau.includes(optionFor(position, move)?.target));
  if (!offered.length || message.matches(".refused, :has(button)")) return;
  const buttons = offered.map((move) => buttonFor(move, position.piles[optionFor(position, move).target].at(-1)));
  message.replaceChildren(words("other places"), ...buttons);
  if (!waiting().length) announce(together(document.getElementById("said").value, words("has other places")));
}

function buttonFor(move, onto) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "other" });
  button.dataset.move = move;
  button.textContent = onto ? onto[0].replace("T", "10") + PIPS[onto[1]] : words("empty column");
  if (onto) {
    button.classList.add(onto[1]);
    button.setAttribute("aria-label", words("put it on", { card: cardInWords(onto) }));
  }
  return button;
}
