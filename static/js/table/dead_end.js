// Whether no move gets any further. It follows app/engine/dead_end.py, which has the reasoning.
//
// Only the games that need it load it. It gives their rules `isDeadEnd`.

import { afterPut, apply, cardsLeft, copyOf, DOWN, isFoundation, isRun, pilesToTurnUp, puts } from "./rules.js";
import { optionsIn, rules, takes, takeWholeRuns } from "./rules.js";
import { stockOf, wasteOf, withinReach } from "./stock.js";

const faceUp = (cards) => cards.filter((card) => card !== DOWN);

function positionKey({ piles }) {
  const others = rules.takers.filter((pile) => !isFoundation(pile));
  const isOneRun = (pile) => {
    const { lifts, builds } = rules.piles[pile];
    return lifts === "any" && builds && isRun(builds, faceUp(piles[pile]));
  };
  const twinsAreAlike = others.every(isOneRun);
  const keyOf = (pile) => (twinsAreAlike ? faceUp(piles[pile])[0] : rules.piles[pile].role + piles[pile].join(""));
  const parts = others.map(keyOf);
  return `${rules.foundations.map((pile) => piles[pile].length)} ${parts.sort()}`;
}

/** The position after each move; and after sending home a card that the move has uncovered. */
function nextPositions(position) {
  return puts(position).flatMap((put) => {
    const next = afterPut(position, put);
    takeWholeRuns(next);
    const uncovered = rules.tableau.includes(put.source) && next.piles[put.source].at(-1);
    const homes = rules.foundations.filter((pile) => uncovered && takes(next, pile, uncovered));
    return [next, ...homes.map((target) => afterPut(next, { ...put, depth: put.depth - 1, target }))];
  });
}

function noProgressPossible(start, reachable, most) {
  const positions = new Map([[positionKey(start), start]]);
  for (const position of positions.values()) {
    if (reachable.some((card) => rules.takers.some((pile) => takes(position, pile, card)))) return false;
    for (const next of nextPositions(position)) {
      if (pilesToTurnUp(next).length || cardsLeft(next) < cardsLeft(start)) return false;
      if (!positions.has(positionKey(next))) positions.set(positionKey(next), next);
    }
    if (positions.size > most) return false;
  }
  return true;
}

function onlyTurnsAreLeft(position) {
  if (stockOf(position).includes(DOWN)) return false;
  const [met, keyOf] = [new Set(), JSON.stringify];
  for (; !met.has(keyOf(position)) && optionsIn(position)[0]?.move === "stock"; position = apply(position, "stock")) {
    met.add(keyOf(position));
  }
  return optionsIn(position).every(({ move }) => move === "stock");
}

let lastAsked = {}; // every turn of the stock asks the same question again

/** It gives up, and says no, once it has met the `most` positions. */
export function getsNoFurther(position, most) {
  if (rules.pairs) return onlyTurnsAreLeft(position);
  const draws = rules.stock.kind === "draw";
  if (draws ? stockOf(position).includes(DOWN) : stockOf(position).length || position.redeals) return false;
  const reachable = draws ? withinReach(position).sort() : [];
  const rest = copyOf(position);
  stockOf(rest).length = wasteOf(rest).length = 0;
  const question = `${rest.piles.join(" ")} ${reachable}`;
  if (lastAsked.question !== question) lastAsked = { question, answer: noProgressPossible(rest, reachable, most) };
  return lastAsked.answer;
}

rules.isDeadEnd = (position) => rules.dead_end_positions > 0 && getsNoFurther(position, rules.dead_end_positions);
