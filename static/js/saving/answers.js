// What the server's reply to a move means for the moves that are stored.

import { cardsOf } from "../solitaire/moves.js";
import { countOf, drop, markSaved, runFrom, unsaved } from "./store.js";

/** These have routes of their own, and may have nothing to record. */
export const COMMANDS = ["restart", "resign", "hint"];
export const SHORT_LIMIT_SECONDS = 60;

/** The board in a reply, unless it was cut short. */
export const boardIn = (reply) => reply?.page.querySelector("#board > #version")?.parentElement;

/** Only Monte's own yes or no ends the retrying. */
export function isAnswer(reply, { action, version }) {
  const now = Number(boardIn(reply)?.dataset.version);
  if (Number.isNaN(now)) return false;
  if (reply.status === 200) return COMMANDS.includes(action) ? now >= version : now > version;
  if ([409, 422].includes(reply.status)) return true;
  if (action === "hint") return now === version; // the coach is busy
  return reply.status === 429 && reply.headers.get("Retry-After") > SHORT_LIMIT_SECONDS;
}

/** The moves that were chosen on the board that this one was expected to leave. */
export function followers(move) {
  const later = runFrom(move.version + 1, unsaved(move.path));
  const end = later.findIndex(({ follows }) => !follows);
  return end < 0 ? later : later.slice(0, end);
}

/** Updates the store. Says how many moves were {saved}, or how many were {lost} and the {reason}. */
export function settle(move, reply) {
  const board = boardIn(reply);
  const now = Number(board.dataset.version);
  if (!unsaved(move.path).some(({ id, version }) => id === move.id && version === move.version)) {
    return {}; // another tab got its answer first
  }
  const later = followers(move);
  if (reply.status === 200 && now > move.version) {
    markSaved(move);
    return { saved: countOf([move]), won: board.matches('[data-status="won"][data-standing="decided"]') };
  }
  // A hint that was given up on got through after all. It changed no card.
  if (now === move.version + 1 && board.hasAttribute("data-after-hint")) {
    drop([], [move, ...later], now);
    return {};
  }
  const inStep = now === move.version;
  // A King that the server removed by itself needs no second removal.
  const [lone, partner] = cardsOf(move.action);
  const wasDone = inStep && lone && !partner && !board.querySelector(`[data-card="${lone}"]`);
  const refused = reply.status !== 200 && !wasDone;
  // Pairs name their cards, so they still hold after a refused move. An undo or the stock may not.
  const doubtful = refused && move.action !== "hint" ? later.findIndex(({ action }) => !cardsOf(action).length) : -1;
  const dropped = inStep ? later.splice(doubtful < 0 ? later.length : doubtful) : later.splice(0);
  drop([...dropped, move], later, now);
  if (!refused) return {};
  const lost = countOf([move, ...dropped]);
  const reason = board.querySelector("#message").firstChild.textContent.trim();
  // A reason that is about the move itself already says that it was not played.
  return { lost, unexplained: inStep ? countOf(dropped) : lost, reason };
}
