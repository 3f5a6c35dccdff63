// The buttons and counts around the cards: keeping them true to the forecast, and pressing them.

import { words } from "../words.js";
import { act, canPlay, isFull } from "./acting.js";
import { game, isPlaying, on, say, write } from "./board.js";
import { forecast } from "./forecast.js";
import { isAhead, waiting } from "./outbox.js";
import { awaitsCard, cardsLeft, optionsIn, rules } from "./rules.js";
import { canPressStock, stockOf } from "./stock.js";

const DOUBLE_PRESS_MS = 700;

const byId = (id) => document.getElementById(id);
let stockPressedAt = -Infinity; // if that was the last action

export function drawControls() {
  const { position, ending, canUndo, canRedo } = forecast();
  game.toggleAttribute("data-ui-revived", isAhead() && !isPlaying());
  for (const note of game.querySelectorAll("[data-foreseen]")) {
    note.toggleAttribute("hidden", !isAhead() || note.dataset.foreseen !== ending);
  }
  write(byId("cards-left"), words("cards left", { count: cardsLeft(position) }));
  const enabled = {
    '[data-move="undo"]': canUndo,
    '[data-move="redo"]': canRedo,
    '[data-action="hint"]': isPlaying() && !ending,
  };
  for (const [selector, yes] of Object.entries(enabled)) {
    game.querySelector(selector)?.setAttribute("aria-disabled", !yes || isFull());
  }
  drawStock(position);
  if (byId("finish")) byId("finish").hidden = Boolean(ending) || !waiting().every(keepsFinish);
}

/** Sending cards home leaves the game as easy to finish as it was, unless that changes later draws. */
function keepsFinish({ action }) {
  const drawsSeveral = rules.stock.cards > 1;
  return action === "hint" || (!drawsSeveral && (action.endsWith("home") || (action === "stock" && rules.stock.cards)));
}

function drawStock(position) {
  const count = rules.stockPile === undefined ? position.redeals : stockOf(position).length;
  if (byId("stock-count")) write(byId("stock-count"), String(count));
  const button = byId("stock");
  if (!button) return;
  const canPress = canPlay() && canPressStock(position);
  if (button.dataset.state) button.dataset.state = count ? "cards" : canPressStock(position) ? "turn" : "empty";
  // A grid with no gap will soon have one, so its button stays bright.
  if (rules.stock.kind !== "consolidate") button.setAttribute("aria-disabled", !canPress);
  // Once it has answered, the server knows best: it invites nobody into a puzzle's dead end.
  const isOnlyMove = canPress && optionsIn(position).length === 1 && !awaitsCard(position);
  button.dataset.uiInvites = isAhead() ? isOnlyMove : button.classList.contains("invites");
}

/** Quick turns of a stock all count. Any other stock is pressed once by a double tap. */
function isDoublePress({ isTouch, isRepeat }) {
  if (rules.stock.kind === "draw") return false;
  if (rules.stock.kind === "redeal" && waiting().at(-1)?.action === "stock") return true;
  const isSoon = performance.now() - stockPressedAt < DOUBLE_PRESS_MS;
  return isSoon && (isTouch || isRepeat || !canPressStock(forecast().position));
}

export function pressControl(button, how) {
  const action = button.dataset.move ?? button.dataset.action;
  if (action === "stock") {
    if (isDoublePress(how) || !canPlay()) return;
    const { position, isKnown } = forecast();
    if (isKnown && !canPressStock(position)) return say(rules.refusals.stock, { refused: true });
  }
  // A key presses its button even while that is hidden.
  if (!button.hidden && button.getAttribute("aria-disabled") !== "true") act(action);
}

on("sent", (action) => (stockPressedAt = action === "stock" ? performance.now() : -Infinity));
