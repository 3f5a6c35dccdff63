// How the board should look once the server has caught up, from what the server has said that each
// action does. The next board replaces it.

import { game } from "../solitaire/board.js";
import { follow, foreseeWith } from "../solitaire/line.js";
import { waiting } from "../solitaire/outbox.js";
import { areInReach, automaticMoves, possibleMove, takenBy } from "./possible.js";
import { isBack, landing, trail } from "./trail.js";

/** The cards take the server's landing spots in turn, and face-down ones follow from the stock. */
function landed({ spots, stock }, name) {
  const dealt = Array.from({ length: Math.min(stock, landing().length - spots.size) }, (_, n) => `${name}${stock - n}`);
  return { spots: new Map([...spots.keys(), ...dealt].map((id, index) => [id, landing()[index]])), stock: stock - dealt.length };
}

function wouldMoveCards(position) {
  const moves = ([id, { x, y }]) => x !== position.spots.get(id)?.x || y !== position.spots.get(id).y;
  return landing().length > 0 && [...landed(position, "back").spots].some(moves);
}

function without({ spots, stock }, move) {
  return { spots: new Map([...spots].filter(([id]) => !takenBy(move)?.includes(id))), stock };
}

function after(position, move) {
  const next = move === "stock" && landing().length ? landed(position, "back") : without(position, move);
  return "automatic" in game.dataset ? automaticMoves().reduce(without, next) : next;
}

const cellOf = ({ x, y }) => y * Number(game.dataset.columns) + x;

/** The move that takes these one or two cards, if they are free and lie right in that position. */
export function removalOf({ spots }, ...ids) {
  const lying = ids.map((id) => spots.get(id));
  if (!possibleMove(...ids) || lying.some((at) => !at || spots.has(at.under))) return undefined;
  return ids.length === 1 || areInReach(...lying.map(cellOf)) ? possibleMove(...ids) : undefined;
}

/** Whether no card can leave. That is not known while one is face down, or has yet to be dealt into a gap. */
function hasNoRemoval(position) {
  const ids = [...position.spots.keys()];
  if (ids.some(isBack) || (position.stock > 0 && !landing().length)) return false;
  return !ids.some((one) => removalOf(position, one) || ids.some((other) => removalOf(position, one, other)));
}

function endingOf(position) {
  if (!position.spots.size && !position.stock) return "cleared";
  return waiting().length && !wouldMoveCards(position) && hasNoRemoval(position) ? "no moves" : "";
}

/** A position, where a face-down card has a stand-in's name; how it ends, if that is plain; what the controls can do. */
export function forecast({ peeking = false } = {}) {
  const { position, isKnown, resigned, canUndo, canRedo } = follow(trail(), after);
  const { spots, stock } = position;
  return {
    spots: peeking ? landed(position, "back-peek").spots : spots,
    stock,
    left: spots.size + stock,
    isKnown,
    ending: resigned ? "resigned" : isKnown ? endingOf(position) : "",
    canPress: !resigned && wouldMoveCards(position),
    canUndo,
    canRedo,
  };
}

foreseeWith(forecast);

/** Whether pressing the stock is all that is left to do. */
export const needsTheStock = (foreseen) => foreseen.canPress && foreseen.spots.size > 0 && hasNoRemoval(foreseen);
