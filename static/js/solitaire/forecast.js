// How the board should look once the server has caught up. Only a guess for the eye:
// the server's next board replaces it.

import { board, can, cards, cardsOf, game, home } from "./board.js";
import { waiting } from "./outbox.js";

export const COLUMNS = Number(game.dataset.columns);
export const isBack = (id) => id.startsWith("back");

/** The waiting actions, less those that a waiting undo takes back. */
function actions() {
  const kept = [];
  for (const { action } of waiting) {
    if (action === "undo" && (kept.at(-1) === "stock" || cardsOf(kept.at(-1) ?? "undo").length)) kept.pop();
    else kept.push(action);
  }
  return kept;
}

/**
 * places: card (or face-down stand-in) → {x, y}. stock: its count.
 * gaps: whether pressing the stock would have something to do.
 */
export function forecast({ peeking = false } = {}) {
  let places = new Map(cards().map((button) => [button.dataset.card, home(button)]));
  let stock = Number(board().dataset.stock);
  let gaps = can("stock");
  const closeUp = (name) => {
    const ids = [...places.keys()];
    const dealt = Math.min(stock, COLUMNS * COLUMNS - ids.length);
    for (let n = 0; n < dealt; n++) ids.push(`${name}${stock - n}`);
    places = new Map(ids.map((id, cell) => [id, { x: cell % COLUMNS, y: Math.floor(cell / COLUMNS) }]));
    return dealt;
  };
  for (const action of actions()) {
    if (action === "stock") stock -= closeUp("back");
    else for (const id of cardsOf(action)) places.delete(id);
    if (action !== "hint") gaps = action !== "stock";
  }
  if (peeking) closeUp("back-peek");
  return { places, stock, gaps };
}
