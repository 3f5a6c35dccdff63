// The game as the player has it: the server's trail of moves, and then the actions that are waiting.
// It follows app/engine/game.py.

import { prefers } from "../preferences.js";
import { finished, movesToFinish, sequelsOf } from "./automatic.js";
import { game } from "./board.js";
import { knownGame, waiting } from "./known_game.js";
import { apply, cardsLeft, dealt, optionsIn, rules } from "./rules.js";
import { scoreAfter, scoreAfterFinish } from "./scoring.js";

/**
 * A step is {position, moves, score, run}: where an entry of the log leads, the moves and points since the deal, and
 * the moves since the stock was pressed.
 */
function stepAfter({ position, moves, score, run }, entry, isAutomatic) {
  if (entry === "finish") {
    const all = moves + movesToFinish(position);
    return { position: finished(position), moves: all, score: scoreAfterFinish(score, position) };
  }
  const played = entry.split("+");
  if (isAutomatic && apply(position, entry)) played.push(...sequelsOf(position, entry));
  for (const move of played) {
    const reached = apply(position, move);
    if (!reached) return undefined;
    if (prefers("score")) score = scoreAfter(score, position, move);
    position = reached;
    run = move === "stock" ? 0 : run + 1;
  }
  return { position, moves: moves + played.length, score, run };
}

/** Plays [entry, isAutomatic] pairs from the deal. One that the server will refuse changes nothing. */
function replay(entries) {
  const start = { position: dealt.view, moves: 0, score: rules.scoring?.start ?? 0, run: 0 };
  let [steps, undone, resigned] = [[start], [], false];
  for (const [entry, isAutomatic] of entries) {
    if (entry === "restart") [steps, undone, resigned] = [steps.slice(0, 1), [], false];
    else if (entry === "resign") resigned = true;
    else if (entry === "undo" && resigned) resigned = false;
    else if (entry === "undo") undone.push(...(steps.length > 1 ? [steps.pop()] : []));
    else if (entry === "redo") steps.push(...undone.splice(-1));
    else if (entry !== "hint") {
      const step = stepAfter(steps.at(-1), entry, isAutomatic);
      if (step) [steps, undone] = [[...steps, step], []];
    }
  }
  const ending = resigned ? "resigned" : endingOf(steps.at(-1).position);
  return { ...steps.at(-1), ending, canUndo: resigned || steps.length > 1, canRedo: !resigned && undone.length > 0 };
}

export function endingOf(position) {
  if (!cardsLeft(position)) return "cleared";
  if (!optionsIn(position).length) return "no moves";
  return rules.isDeadEnd?.(position) ? "dead end" : "";
}

/** The entries of a trail. It may name a card by its place in the deal, so that no markup gives it away. */
function entriesIn(trail) {
  const cardsInOrder = dealt.whole.piles.flat();
  return trail.replace(/#(\d+)/g, (_, place) => cardsInOrder[place]).split(" ").filter(Boolean);
}

/** Whether moves play themselves on this table: "on" or "off". */
export const AUTOMATIC = "automatic" in game.dataset ? "on" : "off";

/** The game after the waiting actions, and any more: its step, with {ending, canUndo, canRedo}. */
export function forecastWith(...more) {
  const saved = entriesIn(knownGame().trail).map((entry) => [entry, false]);
  const actions = [...waiting(), ...more.map((action) => ({ action }))];
  return replay([...saved, ...actions.map(({ action, automatic = AUTOMATIC }) => [action, automatic === "on"])]);
}

let lastForecast = {}; // one press asks many times

export function forecast() {
  const question = `${knownGame().trail} | ${waiting().map(({ action }) => action)}`;
  if (lastForecast.question !== question) lastForecast = { question, answer: forecastWith() };
  return lastForecast.answer;
}
