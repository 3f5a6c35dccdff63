// What the server's reply to a move means for the moves that are stored.

import { words } from "../words.js";
import { countOf, drop, hold, markSaved, runFrom, unsaved } from "./store.js";

/** These have routes of their own, and may have nothing to record. */
export const COMMANDS = ["restart", "resign", "hint"];
export const SHORT_LIMIT_SECONDS = 60;

export const movesCards = (action) => ![...COMMANDS, "undo", "redo"].includes(action);

/** The board in a reply, unless it was cut short. */
export const boardIn = (reply) => reply?.page.querySelector("#board > #version")?.parentElement;

/** Why no move of this deal can be played, if so: the server can't even draw its board. */
export const refusalOfGame = (reply) => reply?.status === 409 && reply.page.getElementById("reason")?.textContent;

/** Whether a reply is Monte's own yes or no. Nothing else ends the retrying. */
export function isAnswer(reply, { action, version }) {
  const now = Number(boardIn(reply)?.dataset.version);
  if (Number.isNaN(now)) return false;
  if (reply.status === 200) return COMMANDS.includes(action) ? now >= version : now > version;
  if ([409, 422].includes(reply.status)) return true;
  return reply.status === 429 && reply.headers.get("Retry-After") > SHORT_LIMIT_SECONDS;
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

/**
 * Updates the store. Says how many moves were {saved}, or how many were {lost}, the {reason}, its
 * {sequel}, and the version that the moves which still hold will take the board {through}.
 */
export function settle(move, reply) {
  const board = boardIn(reply);
  const now = Number(board.dataset.version);
  if (!unsaved(move.path).some(({ id, version }) => id === move.id && version === move.version)) {
    return {}; // another tab got its answer first
  }
  const later = followers(move);
  const isOver = board.dataset.status !== "playing";
  if (reply.status === 200 && now > move.version) {
    markSaved(move);
    // Whoever is turning the stock quickly may turn it once more before they see the dead end.
    if (isOver && later.length && later.every(({ action }) => action === "stock")) drop(later);
    return { saved: countOf([move]), won: board.matches('[data-status="won"][data-standing="decided"]') };
  }
  // A hint that was given up on got through after all. It changed no card.
  if (now === move.version + 1 && board.hasAttribute("data-after-hint")) {
    drop([], [move, ...later], now);
    return {};
  }
  const inStep = now === move.version;
  const refused = reply.status !== 200;
  const reason = refused && board.querySelector("[data-reason]").textContent;
  if (refused && board.hasAttribute("data-signed-out")) {
    hold([move, ...later], "rejoins");
    return { held: true, reason, sequel: words("held"), through: now };
  }
  // The browser is withholding the token that they were played under, and sending a newer one.
  if (refused && now === 0 && !inStep && move.device && move.device !== reply.device) {
    hold([move, ...later], "token");
    return { held: true, reason: words("record missing"), through: now };
  }
  const dropped = inStep ? lostWith(move, later, isOver) : later;
  const kept = later.filter((next) => !dropped.includes(next));
  drop([...dropped, move], kept, now);
  if (!refused) return {};
  // The reason speaks for the refused move, unless the game moved on behind an earlier one.
  const missed = inStep ? dropped.filter(({ action }) => movesCards(action)) : dropped;
  const others = countOf(missed) + (!inStep && move.follows ? countOf([move]) : 0);
  const sequel = others ? words("later not played", { count: others }) : "";
  return { lost: countOf([move, ...missed]), reason, sequel, through: now + kept.length };
}
