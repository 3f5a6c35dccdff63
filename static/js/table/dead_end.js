// Whether a game is lost although moves remain. It follows app/engine/dead_end.py, which has the reasoning.

import { afterPut, copyOf, DOWN, isFoundation, isRun, pilesToTurnUp, puts, rules, takes } from "./rules.js";
import { canPressStock, stockOf, wasteOf, withinReach } from "./stock.js";

const cardsHome = ({ piles }) => rules.foundations.flatMap((pile) => piles[pile]).length;
const faceUp = (cards) => cards.filter((card) => card !== DOWN);

function positionKey({ piles }) {
  const others = rules.takers.filter((pile) => !isFoundation(pile));
  const isOneRun = (pile) => {
    const { lifts, builds } = rules.piles[pile];
    return lifts === "any" && builds && isRun(builds, faceUp(piles[pile]));
  };
  const twinsAreAlike = others.every(isOneRun);
  const parts = others.map((pile) => (twinsAreAlike ? faceUp(piles[pile])[0] : piles[pile].join("")));
  return `${rules.foundations.map((pile) => piles[pile].length)} ${parts.sort()}`;
}

/** The position after each move; and after sending home a card that the move has uncovered. */
function nextPositions(position) {
  return puts(position).flatMap((put) => {
    const next = afterPut(position, put);
    const uncovered = rules.tableau.includes(put.source) && next.piles[put.source].at(-1);
    const homes = rules.foundations.filter((pile) => uncovered && takes(next, pile, uncovered));
    return [next, ...homes.map((target) => afterPut(next, { ...put, depth: put.depth - 1, target }))];
  });
}

function noProgressPossible(start, reachable) {
  const positions = new Map([[positionKey(start), start]]);
  for (const position of positions.values()) {
    if (reachable.some((card) => rules.takers.some((pile) => takes(position, pile, card)))) return false;
    for (const next of nextPositions(position)) {
      if (pilesToTurnUp(next).length || cardsHome(next) > cardsHome(start)) return false;
      if (!positions.has(positionKey(next))) positions.set(positionKey(next), next);
    }
    if (positions.size > rules.dead_end_positions) return false;
  }
  return true;
}

let lastAsked = {}; // every turn of the stock asks the same question again

export function isDeadEnd(position) {
  if (!rules.dead_end_positions) return false;
  const draws = rules.stock.kind === "draw";
  if (draws ? [...stockOf(position), ...wasteOf(position)].includes(DOWN) : canPressStock(position)) return false;
  const reachable = draws ? withinReach(position).sort() : [];
  const rest = copyOf(position);
  stockOf(rest).length = wasteOf(rest).length = 0;
  const question = `${rest.piles.join(" ")} ${reachable}`;
  if (lastAsked.question !== question) lastAsked = { question, answer: noProgressPossible(rest, reachable) };
  return lastAsked.answer;
}
