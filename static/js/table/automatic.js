// Moves that are made for the player: lone cards, safe cards home, and all of them at the finish.

import { apply, awaitsCard, copyOf, DOWN, find, isFoundation, optionsIn, RANKS, rules, takes } from "./rules.js";
import { wasteOf } from "./stock.js";

/** Whether a card that goes home can't be needed again. */
export function isSafe({ piles }, card) {
  return rules.safe_after[card].every((other) => rules.foundations.some((pile) => piles[pile].includes(other)));
}

export function automaticMove(position) {
  const isLone = ({ move, names }) => rules.pairs && move === names[0];
  const goesSafelyHome = ({ source, target, names }) => {
    const changesLaterDraws = source === rules.wastePile && rules.stock.cards > 1;
    return isFoundation(target) && !changesLaterDraws && isSafe(position, names[0].slice(0, 2));
  };
  return optionsIn(position).find((option) => isLone(option) || goesSafelyHome(option))?.move;
}

/** The position once nothing more plays itself. A card that was taken from home is not sent straight back. */
export function withAutomaticMoves(position, before) {
  let further = position;
  for (let move; (move = automaticMove(further)); ) further = apply(further, move);
  return JSON.stringify(further) === JSON.stringify(before) ? position : further;
}

const suitOf = (foundation) => rules.piles[foundation].starts[0][1];

export function finished({ piles, redeals }) {
  const wholeSuit = (pile) => [...RANKS].map((rank) => rank + suitOf(pile));
  return { piles: piles.map((_, pile) => (isFoundation(pile) ? wholeSuit(pile) : [])), redeals };
}

/** The cards that may no longer lie as shown, because an unseen card may have gone home by itself. */
export function cardsInDoubt(position) {
  if (!awaitsCard(position) && !wasteOf(position).includes(DOWN)) return [];
  const supposed = copyOf(position);
  const nextFor = (pile) => RANKS[supposed.piles[pile].length] + suitOf(pile);
  const mayGrow = (pile) => {
    const [card, at] = [nextFor(pile), find(supposed, nextFor(pile))];
    const mayBeFree = !at || supposed.piles[at.pile].at(-1) === card;
    return takes(supposed, pile, card) && mayBeFree && isSafe(supposed, card);
  };
  const doubtful = [];
  for (let pile; (pile = rules.foundations.find(mayGrow)) !== undefined; ) {
    const card = nextFor(pile);
    doubtful.push(card, ...supposed.piles[pile].slice(-1));
    supposed.piles[find(supposed, card)?.pile]?.pop();
    supposed.piles[pile].push(card);
  }
  return doubtful;
}
