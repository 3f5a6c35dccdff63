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

/**
 * The pile that a dropped card has at least a quarter of itself on. One that would take it comes first, and
 * counts down to the table's edge; any other only counts as far as its last card.
 */
function landing({ button, name }) {
  const card = button.firstElementChild.getBoundingClientRect();
  const shareOn = (element) => {
    const box = element.getBoundingClientRect();
    const along = (from, to) => Math.max(0, Math.min(card[to], box[to]) - Math.max(card[from], box[from]));
    return (along("left", "right") * along("top", "bottom")) / (card.width * card.height);
  };
  const most = (piles, elementOf) => {
    const shares = piles.map((pile) => [pile, shareOn(elementOf(pile))]).filter(([, share]) => share > 1 / 4);
    return shares.sort(([, one], [, other]) => other - one)[0]?.[0];
  };
  const others = rules.numbers.filter((pile) => stack(pile) && pile !== pileOf(button));
  const takers = others.filter((pile) => optionOnto(name, pile));
  return most(takers, stack) ?? most(others, (pile) => stack(pile).querySelector(".card:last-child") ?? stack(pile));
}

export function drop(drag) {
  const { button, name, run } = drag;
  const isStillHeld = button.isConnected && inHand() === name && canPlay();
  const pile = isStillHeld ? landing(drag) : undefined;
  if (pile === undefined) return abandon(drag);
  hold(null);
  const leavesAlone = optionsOf(name).some(({ move }) => move === name);
  if (leavesAlone && !optionOnto(name, pile)) pickUp(button);
  else if (emit("dropping", { name, from: pileOf(button), onto: pile })) playOnto(name, pile);
  settle(run);
}

/** Puts everything back as it was before the drag. */
export function abandon({ run, heldBefore }) {
  hold(heldBefore);
  settle(run);
}
