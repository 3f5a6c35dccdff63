// Dragging a card, with any cards on it, to a pile or to its partner.

import { canPlay } from "./acting.js";
import { cardsIn, emit, pileOf, stack } from "./board.js";
import { nameOfButton, showBeneath } from "./draw.js";
import { settle } from "./flights.js";
import { forecast } from "./forecast.js";
import { hold, inHand, optionOnto, optionsOf, pickUp, playOnto, whyStuck } from "./playing.js";
import { rules } from "./rules.js";

/** Begins a drag, if the card can be lifted. Returns it, for `follow`, `drop` and `abandon`. */
export function lift(button) {
  if (!button.isConnected || !canPlay() || whyStuck(button)) return null;
  emit("lifted");
  const [pile, name, heldBefore] = [pileOf(button), nameOfButton(button), inHand()];
  const cards = cardsIn(stack(pile));
  showBeneath(pile, forecast().position.piles[pile].at(-cards.length - 1));
  hold(name);
  const run = cards.slice(cards.indexOf(button));
  for (const card of run) card.toggleAttribute("data-ui-dragged", true);
  return { button, name, run, heldBefore };
}

export function follow({ run }, x, y) {
  for (const card of run) card.firstElementChild.style.translate = `${x}px ${y}px`;
}

/** The pile that the card lies on most. One that would take it wins with a quarter of the card. */
function landing({ button, name }) {
  const card = button.firstElementChild.getBoundingClientRect();
  const share = (pile) => {
    const box = stack(pile).getBoundingClientRect();
    const along = (from, to) => Math.max(0, Math.min(card[to], box[to]) - Math.max(card[from], box[from]));
    return (along("left", "right") * along("top", "bottom")) / (card.width * card.height);
  };
  const covered = rules.numbers.filter(stack).map((pile) => ({ pile, share: share(pile) }));
  covered.sort((one, other) => other.share - one.share);
  const taker = covered.find(({ pile, share }) => share > 1 / 4 && pile !== pileOf(button) && optionOnto(name, pile));
  return (taker ?? covered.find(({ share }) => share > 0))?.pile;
}

export function drop(drag) {
  const { button, name, run } = drag;
  const isStillHeld = button.isConnected && inHand() === name && canPlay();
  const pile = isStillHeld ? landing(drag) : undefined;
  hold(null);
  if (pile !== undefined && pile !== pileOf(button) && optionOnto(name, pile)) playOnto(name, pile);
  else if (isStillHeld && optionsOf(name).some(({ move }) => move === name)) pickUp(button); // it leaves alone
  else if (pile !== undefined && pile !== pileOf(button)) playOnto(name, pile);
  settle(run);
}

/** Puts everything back as it was before the drag. */
export function abandon({ run, heldBefore }) {
  hold(heldBefore);
  settle(run);
}
