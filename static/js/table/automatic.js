// Moves that are made for the player: lone cards, safe cards home, and all of them at the finish.

import { apply, canLift, cardAt, DOWN, isFoundation, optionsIn, RANKS, rules, takes } from "./rules.js";
import { pressStock, withinReach } from "./stock.js";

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

/** The moves that follow one by themselves. A card that was taken from home is not sent straight back. */
export function sequelsOf(before, move) {
  const sequels = [];
  let position = apply(before, move);
  for (let sequel; (sequel = automaticMove(position)); position = apply(position, sequel)) sequels.push(sequel);
  return JSON.stringify(position) === JSON.stringify(before) ? [] : sequels;
}

const suitOf = (foundation) => rules.piles[foundation].starts[0][1];

export function finished({ piles, redeals }) {
  const wholeSuit = (pile) => [...RANKS].map((rank) => rank + suitOf(pile));
  return { piles: piles.map((_, pile) => (isFoundation(pile) ? wholeSuit(pile) : [])), redeals };
}

/** How many moves Finish would make; 0 if it is not offered. It follows app/engine/going_home.py. */
export function movesToFinish(start) {
  const isEndless = rules.stock.kind === "draw" && rules.stock.redeals === null;
  const mayBeUnseen = (pile) => isEndless && rules.stock.cards === 1 && pile === rules.stockPile;
  const hasUnseen = start.piles.some((cards, pile) => cards.includes(DOWN) && !mayBeUnseen(pile));
  if (!rules.foundations.length || hasUnseen) return 0;
  const piles = start.piles.map((cards, pile) => cards.map((_, depth) => cardAt(start, pile, depth)));
  const position = { piles, redeals: start.redeals };
  const homeFor = (card) => rules.foundations.find((home) => takes(position, home, card));
  const canGoHome = (pile) => canLift(position, pile, piles[pile].length - 1) && homeFor(piles[pile].at(-1)) >= 0;
  const heightAtHome = (pile) => piles[homeFor(piles[pile].at(-1))].length;
  const sources = rules.numbers.filter((pile) => !isFoundation(pile));
  let moves = 0;
  for (; sources.some((pile) => piles[pile].length); moves++) {
    const [lowest] = sources.filter(canGoHome).sort((one, other) => heightAtHome(one) - heightAtHome(other));
    if (lowest !== undefined) piles[homeFor(piles[lowest].at(-1))].push(piles[lowest].pop());
    else if (isEndless && withinReach(position).some((card) => homeFor(card) >= 0)) pressStock(position);
    else return 0;
  }
  return moves;
}
