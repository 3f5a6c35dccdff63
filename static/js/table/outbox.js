// This deal's side of saving: it keeps each action, and hands it to the courier.

import { isDealPath, slugOf } from "../keeping/games.js";
import { setItem } from "../keeping/storage.js";
import { deliver } from "../saving/courier.js";
import { addMove } from "../saving/store.js";
import { emit } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import { takeWatchedSeconds } from "./clock.js";
import { AUTOMATIC, forecastWith } from "./forecast.js";
import { keepThisGame, nextVersion, path, waiting } from "./known_game.js";

export function send(action, { isLeaving } = {}) {
  const [follows, version, watched] = [waiting().length > 0, nextVersion(), takeWatchedSeconds()];
  const ends = Boolean(forecastWith(action).ending);
  keepThisGame({ playedAt: Date.now(), watched: 0 });
  addMove({ path, action, version, follows, watched, automatic: AUTOMATIC, ends, isLeaving });
  emit("sent", action);
  whenCardsAreMoving(() => {
    if (isDealPath(path)) setItem("last game", slugOf(path));
    deliver();
  });
}
