// Long columns that end in a run. runs.css closes them up; this keeps their marks, and opens one for a finger.

import { words } from "../words.js";
import { area, cardsIn, game, on, say, stack } from "./board.js";
import { forecast } from "./forecast.js";
import { inHand } from "./playing.js";
import { canLift, isRun, rules } from "./rules.js";

const A_FINGER_PX = 20; // a card that shows less of itself can't be hit for sure
const NEIGHBOURS = 2; // on either side of a card, which open with it

/** As in templates/table/cards.html. They decide each card's room, so they can't wait for a frame. */
function markRuns() {
  const { position } = forecast();
  for (const pile of rules.tableau) {
    const [cards, { clears }] = [position.piles[pile], rules.piles[pile]];
    stack(pile).querySelectorAll(".card").forEach((element, depth) => {
      if (!element.dataset.card) return;
      const around = depth ? cards.slice(depth - 1, depth + 2) : [];
      element.toggleAttribute("data-inside", Boolean(clears) && around.length === 3 && isRun(clears, around));
      element.toggleAttribute("data-covered", !canLift(position, pile, depth));
    });
  }
}

function closeUpAgain() {
  for (const card of area().querySelectorAll("[data-ui-open]")) card.removeAttribute("data-ui-open");
}

/** A finger on a card that is too thin to aim at plays nothing: it gives that part of the column more room. */
function openForFinger(event) {
  const { button, isTouch } = event.detail;
  if (!isTouch || inHand() || button.hasAttribute("data-ui-open")) return;
  if (button.getBoundingClientRect().height >= A_FINGER_PX) return;
  event.preventDefault();
  closeUpAgain();
  say(button.hasAttribute("data-covered") ? "" : words("tap again"));
  const cards = cardsIn(button.parentElement);
  const depth = cards.indexOf(button);
  for (const card of cards.slice(Math.max(0, depth - NEIGHBOURS), depth + NEIGHBOURS + 1)) {
    card.toggleAttribute("data-ui-open", true);
  }
}

on("arranged", markRuns);
game.addEventListener("pressing", openForFinger);
game.addEventListener("sent", closeUpAgain, { capture: true }); // before the cards are measured for their flights
markRuns();
