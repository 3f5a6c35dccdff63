// The buttons and counts around the cards: keeping them true to the forecast, and pressing them.

import { words } from "../words.js";
import { act, canPlay, isFull } from "./acting.js";
import { movesToFinish } from "./automatic.js";
import { board, byId, game, on, say, write } from "./board.js";
import { forecast } from "./forecast.js";
import { isAhead } from "./known_game.js";
import { cardsLeft, optionsIn, rules } from "./rules.js";
import { canPressStock, stockOf } from "./stock.js";

const DOUBLE_PRESS_MS = 700;
const DOUBLE_TURN_MS = 250; // nobody has read the first card by then

let stockPressedAt = -Infinity; // if that was the last action

export function drawControls() {
  const { position, ending, canUndo, canRedo } = forecast();
  write(byId("cards-left"), words("cards left", { count: cardsLeft(position) }));
  const enabled = {
    '[data-move="undo"]': canUndo,
    '[data-move="redo"]': canRedo,
    '[data-action="hint"]': !ending,
  };
  for (const [selector, yes] of Object.entries(enabled)) {
    game.querySelector(selector)?.setAttribute("aria-disabled", !yes || isFull());
  }
  drawStock(position);
  if (isAhead()) drawFinish();
}

const canFinish = () => canPlay() && !isFull() && movesToFinish(forecast().position) > 0;

/** Finish takes the place of a stock that stands beside the table. */
function drawFinish() {
  const isOffered = canFinish();
  if (isOffered && !byId("finish")) {
    const facts = { id: "finish", className: "stock invites finish", type: "button", textContent: words("finish") };
    const button = Object.assign(document.createElement("button"), facts);
    button.dataset.move = "finish";
    byId("felt").after(button);
  }
  if (!isOffered) byId("finish")?.remove();
  board().querySelector("#stock.stock")?.toggleAttribute("hidden", isOffered);
}

/** What the player must do next, if there is no choice. */
export function nextStepInWords() {
  if (canFinish()) return words("press finish");
  const [first, second] = optionsIn(forecast().position);
  return canPlay() && first.move === "stock" && !second ? rules.only_the_stock : "";
}

function drawStock(position) {
  const count = rules.stockPile === undefined ? position.redeals : stockOf(position).length;
  if (byId("stock-count")) write(byId("stock-count"), String(count));
  byId("pile")?.classList.toggle("empty", !count);
  const button = byId("stock");
  if (!button) return;
  if (isAhead()) nameStockCount(button, count);
  const canPress = canPlay() && canPressStock(position);
  if (button.dataset.state) button.dataset.state = count ? "cards" : canPressStock(position) ? "turn" : "empty";
  // A grid with no gap will soon have one, so its button stays bright.
  if (rules.stock.kind !== "consolidate") button.setAttribute("aria-disabled", !canPress);
  // Once it has answered, the server knows best: it invites nobody into a puzzle's dead end.
  const isOnlyMove = canPress && optionsIn(position).length === 1;
  button.dataset.uiInvites = isAhead() ? isOnlyMove : button.classList.contains("invites");
}

/** Keeps the words around the count of a stock that stands beside the table, as in templates/table/stock.html. */
function nameStockCount(button, count) {
  const [spoken, redeals] = [button.querySelector(":scope > .spoken"), button.querySelector("small")];
  if (spoken) write(spoken, words("in the stock", { count }));
  const [before, after] = words("redeals left", { count, figure: "\n" }).split("\n");
  const isOutdated = redeals && redeals.textContent !== before + count + after;
  if (isOutdated) redeals.replaceChildren(before, byId("stock-count"), after);
}

/** Quick turns of an endless stock all count. Any other stock is pressed once by a double tap. */
function isDoublePress({ isTouch, isRepeat }) {
  if (rules.stock.redeals === null) return false;
  const isSoon = performance.now() - stockPressedAt < (rules.stock.kind === "draw" ? DOUBLE_TURN_MS : DOUBLE_PRESS_MS);
  return isSoon && (rules.stock.kind === "redeal" || isTouch || isRepeat || !canPressStock(forecast().position));
}

export function pressControl(button, how) {
  const action = button.dataset.move ?? button.dataset.action;
  if (action === "stock") {
    if (isDoublePress(how) || !canPlay()) return;
    const { position } = forecast();
    const why = rules.refusals[stockOf(position).length ? "stock" : "empty stock"];
    if (!canPressStock(position)) return say(why, { refused: true });
  }
  // A key presses its button even while that is hidden.
  if (button.hidden || button.getAttribute("aria-disabled") === "true") return;
  const times = action === "undo" && !isAhead() ? Number(byId("to-choice")?.dataset.undos ?? 1) : 1;
  for (let turn = 0; turn < times; turn++) act(action);
}

on("sent", (action) => (stockPressedAt = action === "stock" ? performance.now() : -Infinity));
