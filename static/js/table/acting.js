// The one way in for a player's action. What the server would refuse is refused here, so that no
// later move is ever chosen on a board that the server will not have.

import { movesCards } from "../saving/answers.js";
import { locale, words } from "../words.js";
import { cardsInDoubt } from "./automatic.js";
import { game, isPlaying, say, version } from "./board.js";
import { forecast } from "./forecast.js";
import { send, waiting } from "./outbox.js";

const MOST_ACTIONS = Number(game.dataset.mostActions);

export const isFull = () => version() + waiting().length >= MOST_ACTIONS;

/** Whether the game goes on, once the waiting actions have been played. */
export const canPlay = () => !forecast().ending && (isPlaying() || waiting().length > 0);

function whyNot(action) {
  if (isFull() && action !== "resign") return words("game too long", { most: MOST_ACTIONS.toLocaleString(locale()) });
  if (!movesCards(action)) return "";
  const { position, isKnown } = forecast();
  const doubtful = "automatic" in game.dataset ? cardsInDoubt(position) : [];
  return isKnown && !doubtful.some((card) => action.includes(card)) ? "" : words("cards unknown");
}

/** Sends an action that the game's own rules allow. Returns whether it did. */
export function act(action) {
  if (movesCards(action) && !canPlay()) return false;
  const refusal = whyNot(action);
  if (refusal) say(refusal, { refused: true });
  else send(action);
  return !refusal;
}
