// The one way in for a player's action. What the server would refuse is refused here, so that no
// later move is ever chosen on a board that the server will not have.

import { movesCards } from "../saving/answers.js";
import { locale, words } from "../words.js";
import { game, say } from "./board.js";
import { forecast } from "./forecast.js";
import { nextVersion } from "./known_game.js";
import { send } from "./outbox.js";

const MOST_ACTIONS = Number(game.dataset.mostActions);

export const isFull = () => nextVersion() >= MOST_ACTIONS;

/** Whether the game goes on, once the waiting actions have been played. */
export const canPlay = () => !forecast().ending;

/** Sends an action that the game's own rules allow. Returns whether it did. */
export function act(action) {
  if (movesCards(action) && !canPlay()) return false;
  const isOverTheLimit = isFull() && action !== "resign";
  if (isOverTheLimit) say(words("game too long", { most: MOST_ACTIONS.toLocaleString(locale()) }), { refused: true });
  else send(action);
  return !isOverTheLimit;
}
