// The points that moves bring, in a game with a score. It follows app/engine/scoring.py.

import { apply, cardsLeft, DOWN, isFoundation, optionFor, RANKS, rules } from "./rules.js";

const faceDownIn = ({ piles }) => rules.tableau.flatMap((pile) => piles[pile]).filter((card) => card === DOWN).length;

/** The score after a legal move in that position. */
export function scoreAfter(score, position, move) {
  if (!rules.scoring) return 0;
  const { each_move, from_waste, turned_up, sent_home, taken_back, whole_run, stops_at_zero } = rules.scoring;
  const [{ source, target }, next] = [optionFor(position, move), apply(position, move)];
  const forLeaving = { waste: from_waste, foundation: taken_back }[rules.piles[source]?.role] ?? 0;
  const turned = faceDownIn(position) - faceDownIn(next);
  const runs = Math.floor((position.piles.flat().length - next.piles.flat().length) / RANKS.length);
  const forPut = isFoundation(target) ? sent_home : forLeaving;
  const total = score + each_move + turned * turned_up + runs * whole_run + forPut;
  return stops_at_zero ? Math.max(0, total) : total;
}

/** Finish only sends cards home. */
export const scoreAfterFinish = (score, position) => score + cardsLeft(position) * (rules.scoring?.sent_home ?? 0);
