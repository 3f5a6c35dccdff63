// This table's game as the server last had it, and the actions that follow it but are not saved yet.

import { gameOnBoard, isDealPath, keepGame, keptGame, overhearOfGame } from "../keeping/games.js";
import { PAGE_ASKED_AT, runFrom, unsaved } from "../saving/store.js";
import { board, byId, game, isBlank, serverFacts } from "./board.js";
import { learnCards } from "./rules.js";

export const { path } = game.dataset;

const cards = globalThis.dealtCards ?? keptGame(path)?.cards;
const grade = isDealPath(path) ? byId("difficulty")?.dataset.level : undefined;
if (!isBlank()) overhearOfGame({ ...gameOnBoard(path, board()), cards, grade }, PAGE_ASKED_AT);
// The line broke as the page was loading. Its plain forms still work, and a reload may get further.
if (!cards) await new Promise(() => addEventListener("online", () => location.reload()));
learnCards(cards);

let lastKnown; // another tab may clear the kept game away

export const knownGame = () => (lastKnown = keptGame(path) ?? lastKnown);

/** Has the browser keep this game, with some new facts. */
export const keepThisGame = (facts) => keepGame({ ...knownGame(), ...facts });

/** The actions that the server has yet to confirm, oldest first. */
export const waiting = () => runFrom(knownGame().version, unsaved(path));

export const isAllSaved = () => !unsaved(path).length;

/** The version that the next action will be played on. */
export const nextVersion = () => knownGame().version + waiting().length;

/** Whether the cards have gone beyond the board that the server drew. */
export function isAhead() {
  const isOtherBoard = isBlank() || serverFacts().trail !== knownGame().trail;
  return isOtherBoard || waiting().some(({ action }) => action !== "hint");
}
