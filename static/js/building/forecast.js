// How the piles should look once the server has caught up. A card that the player has not seen stays
// face down until the server names it.

import { board, game, on, steps } from "../solitaire/board.js";
import { follow, foreseeWith } from "../solitaire/line.js";
import { waiting } from "../solitaire/outbox.js";
import { hasNoMove, isDeadEnd } from "./dead_end.js";
import { DOWN, firstHome, HOME, homeOf, isCard, isSafe, laid, moved, pileOf, readPosition, table, wasteOf } from "./possible.js";

let trail = []; // the positions that undo and redo lead to
const seen = new Map(); // cards that an undo may have put back in the stock, by how many lie under each

on("drawn", (drawn) => {
  const [step, ahead] = steps();
  if (drawn.trail) trail = drawn.trail.dataset.positions.split(" ").map(readPosition);
  else if (drawn.jumped) trail = [];
  trail[step] = readPosition(board().dataset.position);
  trail.length = step + 1 + ahead;
  if (table.draw && trail[step - 1]) remember(trail[step - 1], trail[step]);
});

function remember(before, after) {
  const turnedUp = after.piles[wasteOf(after)].slice(before.piles[wasteOf(before)].length);
  if (!before.stock.includes(DOWN) || turnedUp.length !== before.stock.length - after.stock.length) return;
  turnedUp.forEach((card, turn) => seen.set(before.stock.length - turn - 1, card));
}

function turned(position) {
  const { piles, stock, redeals } = position;
  if (!table.draw) {
    const faceDown = (pile, index) => (index < firstHome(position) ? pile.map(() => DOWN) : pile);
    return redeals ? { piles: piles.map(faceDown), stock, redeals: redeals - 1 } : position;
  }
  const at = wasteOf(position);
  const drawn = stock.slice(0, table.draw).map((card, turn) => (card === DOWN && seen.get(stock.length - turn - 1)) || card);
  const waste = stock.length ? [...piles[at], ...drawn] : [];
  return { piles: piles.map((pile, index) => (index === at ? waste : pile)), stock: stock.length ? stock.slice(table.draw) : piles[at], redeals };
}

function withSafeCardsHome(position) {
  const piles = [...laid(position), ...(table.wasteIsSafe ? [position.piles[wasteOf(position)]] : [])];
  const card = piles.map((pile) => pile.at(-1)).find((end) => isCard(end) && isSafe(position, end));
  return card ? withSafeCardsHome(moved(position, `${card}>${HOME}`)) : position;
}

function finished(position) {
  const piles = position.piles.map(() => []);
  for (const [card, { follows }] of Object.entries(table.cards)) piles[homeOf(position, card)][follows] = card;
  return { ...position, piles, stock: [] };
}

function after(position, move) {
  if (move === "finish") return finished(position);
  const next = move === "stock" ? turned(position) : moved(position, move);
  if (!("automatic" in game.dataset)) return next;
  // A card that was taken back from home is not sent straight there again.
  const further = withSafeCardsHome(next);
  return JSON.stringify(further) === JSON.stringify(position) ? next : further;
}

/** The cards that may no longer lie as shown, because an unseen card may have gone home by itself. */
function cardsInDoubt(position) {
  const hasUnseenEnd = laid(position).some((pile) => pile.at(-1) === DOWN) || (table.wasteIsSafe && position.piles[wasteOf(position)].includes(DOWN));
  if (!("automatic" in game.dataset && hasUnseenEnd)) return [];
  const piles = position.piles.map((pile) => [...pile]);
  const supposed = { ...position, piles };
  const mayGo = (card) => isSafe(supposed, card) && (pileOf(supposed, card) < 0 || piles[pileOf(supposed, card)].at(-1) === card);
  const doubtful = [];
  for (let card = Object.keys(table.cards).find(mayGo); card; card = Object.keys(table.cards).find(mayGo)) {
    const foundation = piles[homeOf(position, card)];
    doubtful.push(card, ...foundation.slice(-1));
    piles[pileOf(supposed, card)]?.pop();
    foundation.push(card);
  }
  return doubtful;
}

function endingOf(position, left) {
  if (!left) return "cleared";
  if (!waiting().length) return ""; // the server has said whether it is lost
  if (hasNoMove(position)) return "no moves";
  return isDeadEnd(position) ? "dead end" : "";
}

export function forecast() {
  const { position, isKnown, resigned, canUndo, canRedo } = follow(trail, after);
  const left = Object.keys(table.cards).length - position.piles.slice(firstHome(position)).flat().length;
  const ending = resigned ? "resigned" : isKnown ? endingOf(position, left) : "";
  return { position, isKnown, stock: position.stock.length || position.redeals, left, ending, canUndo, canRedo, inDoubt: () => cardsInDoubt(position) };
}

foreseeWith(forecast);
