// The points that moves bring, in a game with a score. It follows app/engine/scoring.py.

import { apply, cardsLeft, DOWN, isFoundation, optionFor, rules } from "./rules.js";

const faceDownIn = ({ piles }) => rules.tableau.flatMap((pile) => piles[pile]).filter((card) => card === DOWN).length;

/** The score after a legal move in that position. */
export function scoreAfter(score, position, move) {
  if (!rules.scoring) return 0;
  const { from_waste, turned_up, sent_home, taken_back } = rules.scoring;
  const { source, target } = optionFor(position, move);
  const forLeaving = { waste: from_waste, foundation: taken_back }[rules.piles[source]?.role] ?? 0;
  const turned = faceDownIn(position) - faceDownIn(apply(position, move));
  return Math.max(0, score + turned * turned_up + (isFoundation(target) ? sent_home : forLeaving));
}

/** Finish only sends cards home. */
export const scoreAfterFinish = (score, position) => score + cardsLeft(position) * (rules.scoring?.sent_home ?? 0);
