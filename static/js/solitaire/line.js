// Where the waiting actions lead, along the line of play that undo and redo move on.

import { isResigned, steps } from "./board.js";
import { waiting } from "./outbox.js";

let guess;

/** A family of games gives its forecast, which has at least `ending`, `isKnown` and `canUndo`. */
export const foreseeWith = (forecast) => (guess = forecast);
export const foreseen = () => guess();

/**
 * `trail` has the positions from the deal on, with holes where the page knows none. `after` plays a move.
 * If the actions lead to a hole, the board's own position stands in, and `isKnown` is false.
 */
export function follow(trail, after) {
  let [step] = steps();
  const drawn = trail[step];
  let line = Array.from(trail);
  let resigned = isResigned();
  for (const { action } of waiting()) {
    if (action === "undo") [step, resigned] = [resigned ? step : Math.max(0, step - 1), false];
    else if (action === "redo") step = Math.min(step + 1, line.length - 1);
    else if (action === "restart") [line, step, resigned] = [line.slice(0, 1), 0, false];
    else if (action === "resign") resigned = true;
    else if (action !== "hint") [line, step] = [[...line.slice(0, step + 1), line[step] && after(line[step], action)], step + 1];
  }
  return {
    position: line[step] ?? drawn,
    isKnown: Boolean(line[step]),
    resigned,
    canUndo: resigned || step > 0,
    canRedo: !resigned && step < line.length - 1,
  };
}
