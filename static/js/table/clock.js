// The time played. It runs only while the table is in view, and each action tells the server its share.

import { noteOnGame } from "../keeping/games.js";
import { byId, game, write } from "./board.js";
import { forecast } from "./forecast.js";
import { knownGame, nextVersion, path, waiting } from "./known_game.js";

const LONGEST_PAUSE = Number(game.dataset.longestPause);

let inViewSince = document.hidden ? null : Date.now();

/** The seconds that the table has been in view since the last action. The first action starts the clock. */
function watchedSeconds() {
  const lately = inViewSince === null ? 0 : Math.max(0, Date.now() - inViewSince) / 1000;
  return nextVersion() ? Math.min((knownGame().watched ?? 0) + lately, LONGEST_PAUSE) : 0;
}

/** The share of an action that is being made now. */
export function takeWatchedSeconds() {
  const seconds = Math.round(watchedSeconds() * 10) / 10;
  inViewSince &&= Date.now();
  return seconds;
}

function stopClock() {
  if (inViewSince !== null) noteOnGame(path, { watched: watchedSeconds() });
  inViewSince = null;
}

const twoDigits = (number) => String(number).padStart(2, "0");

/** As "2:05" or "1:02:05". */
export function timePlayed() {
  const untilLastAction = waiting().reduce((sum, { watched = 0 }) => sum + watched, knownGame().seconds);
  const all = Math.round(untilLastAction + (forecast().ending ? 0 : watchedSeconds()));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(all % 60)}`;
}

export const drawClock = () => byId("clock") && write(byId("clock"), timePlayed());

addEventListener("pagehide", stopClock);
document.addEventListener("visibilitychange", () => (document.hidden ? stopClock() : (inViewSince ??= Date.now())));
if (byId("clock")) setInterval(drawClock, 500);
