// Keeps the tracker true to the cards, while they are ahead of the server's board.

import { words } from "../words.js";
import { write } from "./board.js";
import { cardAt, RANKS, rules } from "./rules.js";

const OF_A_RANK = 4;

export function drawTracker(position) {
  const tallies = document.querySelectorAll("#tracker li");
  if (!tallies.length) return;
  const seen = position.piles.filter((_, pile) => pile !== rules.stockPile).flat();
  const left = position.piles.flatMap((cards, pile) => cards.map((_, depth) => cardAt(position, pile, depth)));
  tallies.forEach((tally, turn) => {
    const count = (cards) => cards.filter((card) => card[0] === RANKS[turn]).length;
    const [showing, unseen, gone] = [count(seen), count(left) - count(seen), OF_A_RANK - count(left)];
    if (tally.className !== `t${showing} s${unseen}`) tally.className = `t${showing} s${unseen}`;
    write(tally.lastElementChild, `: ${words("tally", { gone, showing, unseen })}`);
  });
}
