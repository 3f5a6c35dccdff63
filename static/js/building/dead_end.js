// Whether a game that builds is lost, judged by the cards that the page has seen. In doubt, it goes on.

import { choicesOf, DOWN, firstHome, goesHome, HOME, isCard, laid, moved, movesOf, table, wasteOf } from "./possible.js";

const MOST_POSITIONS = 400; // as in the engine's search, which this one follows

const lastCards = (position) => laid(position).map((pile) => pile.at(-1));
const waste = (position) => position.piles[wasteOf(position)] ?? [];
const foundations = (position) => position.piles.slice(firstHome(position));
const cardsHome = (position) => foundations(position).flat().length;
const movable = (position) => [...laid(position).flat(), ...foundations(position).map((pile) => pile.at(-1))].filter(isCard);

/** It leaves out whether a red 7 lies on one black 8 or the other, which blocks the same moves. */
const keyOf = (position) => `${foundations(position).map((pile) => pile.length)} ${laid(position).map((pile) => pile.find(isCard)).sort()}`;

export function hasNoMove(position) {
  if (position.redeals || position.stock.length || waste(position).length || lastCards(position).includes(DOWN)) return false;
  return movable(position).every((card) => !movesOf(position, card).length);
}

/** The cards that turning the stock, and nothing else, brings to the top of the waste. */
function withinReach(position) {
  const turned = waste(position).length;
  const cards = [...waste(position), ...position.stock];
  const comesUpThisPass = (count) => count >= turned && (count - turned) % table.draw === 0;
  return cards.filter((_, index) => comesUpThisPass(index + 1) || (index + 1) % table.draw === 0 || index + 1 === cards.length);
}

function hasPlaceFor(position, card) {
  const { goesOn, fills } = table.cards[card];
  return goesHome(position, card) || lastCards(position).some((last) => (last ? goesOn.includes(last) : fills));
}

/** Each card that can go home once the card on it has switched to its other place, with the position then. */
function homedAfterASwitch(position) {
  return laid(position).flatMap((pile) =>
    pile.slice(0, -1).flatMap((card, depth) => {
      const other = isCard(card) && goesHome(position, card) && lastCards(position).find((last) => table.cards[pile[depth + 1]].goesOn.includes(last));
      return other ? [[card, moved(moved(position, `${pile[depth + 1]}>${other}`), `${card}>${HOME}`)]] : [];
    }),
  );
}

/** Whether no series of moves can turn a card up, play one from the waste or get more home. */
function noProgressPossible(start, reachable) {
  const hiding = laid(start).filter((pile) => pile.includes(DOWN)).map((pile) => pile.find(isCard));
  const positions = new Map([[keyOf(start), start]]);
  for (const position of positions.values()) {
    if (positions.size > MOST_POSITIONS || cardsHome(position) > cardsHome(start)) return false;
    if (reachable.some((card) => hasPlaceFor(position, card))) return false;
    const options = movable(position).flatMap((card) => choicesOf(position, card).map((move) => [card, moved(position, move)]));
    for (const [card, next] of [...options, ...homedAfterASwitch(position)]) {
      if (hiding.includes(card)) return false;
      if (!positions.has(keyOf(next))) positions.set(keyOf(next), next);
    }
  }
  return true;
}

let latest = {}; // every redraw asks again, and so does every turn of the stock

export function isDeadEnd(position) {
  const hasUnseenCard = [...position.stock, ...waste(position), ...lastCards(position)].includes(DOWN);
  if (!table.hasDeadEnds || hasUnseenCard) return false;
  const reachable = withinReach(position).sort();
  const question = `${laid(position).join(" ")} ${reachable}`;
  if (latest.question !== question) latest = { question, answer: noProgressPossible(position, reachable) };
  return latest.answer;
}
