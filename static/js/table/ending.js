// An ending as the page sees it, until the server has drawn its own with the figures.

import { sound } from "../sounds.js";
import { words } from "../words.js";
import { byId, game, isServerPlaying, write } from "./board.js";
import { celebrateWin } from "./celebrating.js";
import { timePlayed } from "./clock.js";
import { forecast } from "./forecast.js";
import { isAhead, knownGame, waiting } from "./known_game.js";
import { canRescue, isFirstEnding } from "./rescue.js";
import { cardsLeft } from "./rules.js";
import { letEndingSettle } from "./settling.js";

// Its buttons wait this long, by when the server's own ending has usually come.
const LINGER_MS = 700;

let lingerTimer;

export function resultInWords() {
  const { position, moves } = forecast();
  const count = words("moves", { count: moves });
  const isPractice = knownGame().standing === "practice";
  const score = isPractice ? count : words("moves in time", { moves: count, time: timePlayed() });
  return words(cardsLeft(position) ? "score with cards left" : "score cleared", { score, count: cardsLeft(position) });
}

function linger() {
  const panel = byId("foreseen");
  panel.toggleAttribute("data-ui-lingers", true);
  if (document.activeElement.matches("body, #board *")) panel.focus({ preventScroll: true });
}

export function drawEnding() {
  const [{ ending, position }, panel] = [forecast(), byId("foreseen")];
  const shows = isAhead() && Boolean(ending);
  const isLoss = shows && cardsLeft(position) > 0;
  game.toggleAttribute("data-ui-lost", isLoss);
  game.toggleAttribute("data-ui-revived", isAhead() && !isServerPlaying());
  if (shows) {
    panel.dataset.foreseen = ending;
    for (const heading of panel.querySelectorAll("h2")) heading.hidden = heading.dataset.ending !== ending;
    const offersRescue = isLoss && canRescue() && Boolean(byId("day")); // a daily is known to have a win
    const wayBack = ending === "resigned" ? "undo" : "restart";
    write(byId("foreseen-result"), offersRescue ? words("daily rescue") : resultInWords());
    for (const button of panel.querySelectorAll("button")) {
      button.hidden = offersRescue ? button.dataset.action !== wayBack : button.id !== "foreseen-new";
    }
    panel.classList.toggle("loss", isLoss);
    panel.dataset.uiAwaits = waiting().length ? (isFirstEnding() ? "figures" : "result") : "nothing";
  }
  if (shows !== panel.hidden) return;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !shows;
  clearTimeout(lingerTimer);
  panel.removeAttribute("data-ui-lingers");
  if (shows) lingerTimer = setTimeout(linger, LINGER_MS);
  else if (hadFocus) (byId("ending-heading") ?? game.querySelector('#cards [tabindex="0"]'))?.focus();
}

/** Greets the ending that an action has just brought, if it has. */
export function cheerOrSigh() {
  const { ending } = forecast();
  if (ending) letEndingSettle();
  if (ending === "cleared") celebrateWin();
  else if (ending) sound("lost");
}
