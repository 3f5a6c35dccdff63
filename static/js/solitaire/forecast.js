// How the board should look once the server has caught up. Only a guess for the eye:
// the server's next board replaces it.

import { prefers } from "../preferences.js";
import { game, isResigned, steps } from "./board.js";
import { cardsOf } from "./moves.js";
import { waiting } from "./outbox.js";
import { leavesAlone, trail } from "./trail.js";

export const COLUMNS = Number(game.dataset.columns);

function closedUp({ places, stock }, name) {
  const ids = [...places.keys()];
  const dealt = Math.min(stock, COLUMNS * COLUMNS - ids.length);
  for (let n = 0; n < dealt; n++) ids.push(`${name}${stock - n}`);
  const at = (cell) => ({ x: cell % COLUMNS, y: Math.floor(cell / COLUMNS) });
  return { places: new Map(ids.map((id, cell) => [id, at(cell)])), stock: stock - dealt, gaps: false };
}

function without(position, leaves) {
  const places = new Map([...position.places].filter(([id]) => !leaves(id)));
  return { places, stock: position.stock, gaps: position.gaps || places.size < position.places.size };
}

function after(position, move) {
  const next = move === "stock" ? closedUp(position, "back") : without(position, (id) => cardsOf(move).includes(id));
  return prefers("kings_at_once") ? without(next, leavesAlone) : next;
}

/** A position, where a face-down card has a stand-in's name; how it ends, if that is plain; what undo and redo can do. */
export function forecast({ peeking = false } = {}) {
  let [step] = steps();
  let line = Array.from(trail(), (position) => position ?? trail()[step]);
  let resigned = isResigned();
  for (const { action } of waiting()) {
    if (action === "undo") [step, resigned] = [resigned ? step : Math.max(0, step - 1), false];
    else if (action === "redo") step = Math.min(step + 1, line.length - 1);
    else if (action === "restart") [line, step, resigned] = [line.slice(0, 1), 0, false];
    else if (action === "resign") resigned = true;
    else if (action !== "hint") [line, step] = [[...line.slice(0, step + 1), after(line[step], action)], step + 1];
  }
  const { places, stock, gaps } = line[step];
  return {
    places: peeking ? closedUp(line[step], "back-peek").places : places,
    stock,
    gaps: gaps && !resigned,
    ending: resigned ? "resigned" : places.size || stock ? "" : "cleared",
    canUndo: resigned || step > 0,
    canRedo: !resigned && step < line.length - 1,
  };
}
