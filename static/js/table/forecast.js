// How the table will look once the server has caught up with the actions that are waiting.
// A card that the player has not seen stays face down until the server names it.

import { finished, withAutomaticMoves } from "./automatic.js";
import { facts, game, steps } from "./board.js";
import { isDeadEnd } from "./dead_end.js";
import { waiting } from "./outbox.js";
import { apply, awaitsCard, cardsLeft, DOWN, optionsIn, readPosition } from "./rules.js";

// The line of play from the deal on: a position for each step. Beyond the board, a step may be only the log
// entry that redo would play. It has holes wherever the page knows neither.
let trail = [];
let latest = {};

/** Takes in a board from the server; with the `#trail` of its page, if a whole page came. */
export function noteBoard({ whole, jumped }) {
  const [step, ahead] = steps();
  if (whole) {
    const { positions, redo } = whole.dataset;
    trail = [...positions.split(" ").map(readPosition), ...redo.split(" ").filter(Boolean)];
  } else if (jumped) trail = [];
  trail[step] = readPosition(facts().position);
  trail.length = step + 1 + ahead;
  latest = {};
}

function afterMove(position, move) {
  if (move === "finish") return finished(position);
  const next = apply(position, move);
  return next && "automatic" in game.dataset ? withAutomaticMoves(next, position) : next;
}

const afterEntry = (position, entry) => entry.split("+").reduce((now, move) => now && apply(now, move), position);

/** Whether a remembered position is this one, with perhaps more of its cards known. */
function isSameAs({ piles, redeals }, remembered) {
  const agrees = (cards, others) =>
    cards.length === others.length && cards.every((card, depth) => card === DOWN || card === others[depth]);
  return redeals === remembered?.redeals && piles.every((cards, pile) => agrees(cards, remembered.piles[pile]));
}

function follow(actions) {
  let [step] = steps();
  const drawn = trail[step];
  let line = Array.from(trail);
  let resigned = "resigned" in facts();
  for (const action of actions) {
    if (action === "undo") {
      if (!resigned) step = Math.max(0, step - 1);
      resigned = false;
    } else if (action === "redo") {
      step = Math.min(step + 1, line.length - 1);
      if (typeof line[step] === "string") line[step] = afterEntry(line[step - 1], line[step]);
    } else if (action === "restart") {
      [line, step, resigned] = [line.slice(0, 1), 0, false];
    } else if (action === "resign") {
      resigned = true;
    } else if (action !== "hint") {
      const next = line[step] && afterMove(line[step], action);
      // A move that was undone, and is now made again, turns up the same cards.
      const isReplayed = next && line[step] === trail[step] && isSameAs(next, trail[step + 1]);
      step++;
      line = [...line.slice(0, step), isReplayed ? trail[step] : next];
    }
  }
  const position = line[step] ?? line.slice(0, step).findLast((known) => known?.piles) ?? drawn;
  return {
    position,
    isKnown: Boolean(line[step]),
    ending: resigned ? "resigned" : line[step] && actions.length ? endingOf(position) : "",
    canUndo: resigned || step > 0,
    canRedo: !resigned && step < line.length - 1,
  };
}

export function endingOf(position) {
  if (!cardsLeft(position)) return "cleared";
  if (awaitsCard(position)) return "";
  if (!optionsIn(position).length) return "no moves";
  return isDeadEnd(position) ? "dead end" : "";
}

/**
 * Returns {position, isKnown, ending, canUndo, canRedo}. `ending` is one that the server has yet to confirm.
 * If the actions lead where the page can't follow, the nearest position stands in, and `isKnown` is false.
 */
export function forecast() {
  const actions = waiting().map(({ action }) => action);
  if (latest.actions !== actions.join(" ")) latest = { actions: actions.join(" "), found: follow(actions) };
  return latest.found;
}
