// What the server's reply to some moves means for the moves that are stored.

import { forgetGamesBut, gameOnBoard, hearOfGame, isDealPath, keptGame } from "../keeping/games.js";
import { words } from "../words.js";
import { setAsideAsPractice } from "./practice.js";
import { countOf, dropMoves, holdMoves, runFrom, unsaved } from "./store.js";

/** These have routes of their own, and may have nothing to record. */
export const COMMANDS = ["restart", "resign", "hint"];
export const SHORT_LIMIT_SECONDS = 60;

export const movesCards = (action) => ![...COMMANDS, "undo", "redo"].includes(action);

/** The board in a reply, unless it was cut short. */
export const boardIn = (reply) => reply?.page.querySelector("#board > #version")?.parentElement;

/** Why no move of this deal can be played, if so: the server can't even draw its board. */
export const refusalOfGame = (reply) => reply?.status === 409 && reply.page.getElementById("reason")?.textContent;

/** Whether a reply is Monte's own yes or no. Nothing else ends the retrying. */
export function isAnswer(reply, batch) {
  const { action, version } = batch.at(-1);
  const now = Number(boardIn(reply)?.dataset.version);
  if (Number.isNaN(now)) return false;
  if (reply.status === 200) return COMMANDS.includes(action) ? now >= version : now > version;
  if ([409, 422].includes(reply.status)) return true;
  return action === "hint" && reply.status === 429 && reply.headers.get("Retry-After") > SHORT_LIMIT_SECONDS;
}

/** The moves that were chosen on the board that this one was expected to leave. */
export function followers(move) {
  const later = runFrom(move.version + 1, unsaved(move.path));
  const end = later.findIndex(({ follows }) => !follows);
  return end < 0 ? later : later.slice(0, end);
}

/**
 * Of the actions after a move that the server has not played, those that mean nothing without it:
 * any undo or redo of the move itself and, if the game was over, all that was played on top of it.
 */
function builtOn(later, isOver) {
  const found = [];
  let height = 1; // how many moves the page had played since the position before that one
  let resigned = false;
  for (const next of later) {
    const { action } = next;
    if (action === "restart" || (height <= 0 && movesCards(action))) break;
    const before = height;
    if (action === "undo" && !resigned) height--;
    if (action === "redo" || movesCards(action)) height++;
    resigned = action === "resign";
    const playsItOrTakesItBack = before + height === 1;
    if (playsItOrTakesItBack || (isOver && height > 0)) found.push(next);
  }
  return found;
}

/** The later actions that go with one which changed nothing on the server. */
function lostWith({ action }, later, isOver) {
  if (movesCards(action) || action === "redo") return builtOn(later, isOver);
  // The game had already ended, so an undo would now take back a move instead.
  if (action === "resign") return later[0]?.action === "undo" ? [later[0]] : [];
  return action === "undo" ? later : [];
}

const isStillWaiting = (move) =>
  unsaved(move.path).some(({ id, version }) => id === move.id && version === move.version);

/**
 * Updates the store and the kept game. Says how many moves were {saved}, or how many were {lost}, the {reason},
 * its {sequel}, and the version that the moves which still hold will take the board {through}.
 * A batch `hadToWait` if it could not be sent when it was made.
 */
export function settleBatch(batch, reply, { askedAt, hadToWait }) {
  const [board, [{ path, version }]] = [boardIn(reply), batch];
  const wasRecorded = Number(board.dataset.version) > version;
  const accepted = reply.status === 200 ? wasRecorded * batch.length : Number(reply.headers.get("Monte-Accepted"));
  // Another tab may have got its answer first.
  const saved = batch.slice(0, accepted).filter(isStillWaiting);
  const unplayed = batch.slice(accepted, accepted + 1).find(isStillWaiting);
  const seconds = unsaved(path).reduce((sum, move) => sum + (move.watched ?? 0), keptGame(path)?.seconds ?? 0);
  hearOfGame(gameOnBoard(path, board), askedAt);
  dropMoves(saved);
  return {
    saved: countOf(saved.filter((move) => hadToWait || !move.isLeaving)),
    won: board.matches('[data-status="won"][data-standing="decided"]'),
    ...(unplayed && settleUnplayed(unplayed, reply, { seconds, hadToWait })),
  };
}

/** For a move that the server refused, or a command that had nothing to record. */
function settleUnplayed(move, reply, { seconds, hadToWait }) {
  const board = boardIn(reply);
  const now = Number(board.dataset.version);
  const later = followers(move);
  // A hint that was given up on got through after all. It changed no card.
  if (now === move.version + 1 && board.hasAttribute("data-after-hint")) {
    dropMoves([], [move, ...later], now);
    return {};
  }
  const inStep = now === move.version;
  const refused = reply.status !== 200;
  const reason = refused && board.querySelector("[data-reason]").textContent;
  if (refused && board.hasAttribute("data-signed-out")) {
    holdMoves([move, ...later], "rejoins");
    forgetGamesBut(move.path);
    return { held: true, reason, sequel: words("held"), through: now };
  }
  // The browser is withholding the token that they were played under, and sending a newer one.
  if (refused && now === 0 && !inStep && move.device && move.device !== reply.device) {
    holdMoves([move, ...later], "token");
    return { held: true, reason: words("record missing"), through: now };
  }
  // Another device got there first. One tap on a board that was out of date is no game worth keeping.
  const isWorthKeeping = (hadToWait || later.length > 0) && [move, ...later].some(({ action }) => movesCards(action));
  if (refused && now > 0 && !inStep && isDealPath(move.path) && isWorthKeeping) {
    setAsideAsPractice([move, ...later], seconds);
    dropMoves([move, ...later]);
    return { reason, through: now };
  }
  const dropped = inStep ? lostWith(move, later, board.dataset.status !== "playing") : later;
  const kept = later.filter((next) => !dropped.includes(next));
  dropMoves([...dropped, move], kept, now);
  if (!refused) return {};
  // The reason speaks for the refused move, unless the game moved on behind an earlier one.
  const missed = inStep ? dropped.filter(({ action }) => movesCards(action)) : dropped;
  const others = countOf(missed) + (!inStep && move.follows ? countOf([move]) : 0);
  const sequel = others ? words("later not played", { count: others }) : "";
  return { lost: countOf([move, ...missed]), reason, sequel, through: now + kept.length };
}
