// What every table does, whatever its cards do: the controls, the counts, and a game's end.

import { announce } from "../announce.js";
import { countDown } from "../daily.js";
import { celebrate } from "../motion.js";
import "../page.js";
import { closePanel } from "../panels.js";
import { line } from "../saving/courier.js";
import { sound } from "../sounds.js";
import { words } from "../words.js";
import { act, isFull } from "./acting.js";
import { board, emit, game, isPlaying, on, say } from "./board.js";
import "./clock.js";
import "./keys.js";
import { resume, waiting } from "./outbox.js";

let dropped = false;

/** The click that follows a drop is not another press. */
export const noteDrop = () => (dropped = true);

function swallowAfterDrop(event) {
  if (dropped && event.detail) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  dropped = false;
}

game.addEventListener("pointerdown", () => (dropped = false));
game.addEventListener("click", swallowAfterDrop, { capture: true });

/** From a forecast. Returns whether the page is ahead of the server. */
export function drawTable({ stock, left, ending, canUndo, canRedo }) {
  const isAhead = game.toggleAttribute("data-ui-ahead", waiting().some(({ action }) => action !== "hint"));
  for (const note of game.querySelectorAll("[data-foreseen]")) note.hidden = !isAhead || note.dataset.foreseen !== ending;
  const count = document.getElementById("stock-count");
  if (count) count.textContent = stock;
  document.getElementById("cards-left").textContent = words("cards left", { count: left });
  const enabled = {
    '[data-move="undo"]': canUndo,
    '[data-move="redo"]': canRedo,
    '[data-action="hint"]': isPlaying() && !ending,
  };
  for (const [selector, yes] of Object.entries(enabled)) {
    game.querySelector(selector)?.setAttribute("aria-disabled", !yes || isFull());
  }
  return isAhead;
}

/**
 * A family of games says how to draw, what a press on a card does, which presses are slips to
 * ignore, why its rules refuse an action, and an action in words.
 */
export function open({ redraw, press, isSlip, whyNot = () => "", inWords }) {
  game.addEventListener("click", (event) => {
    const button = event.target.closest("[data-card], [data-move], [data-action]");
    if (!button) return;
    event.preventDefault();
    closePanel(button.closest("dialog"));
    const action = button.dataset.move ?? button.dataset.action;
    if (isSlip(action, event)) return;
    if (button.dataset.card) press(button);
    else if (whyNot(action)) say(whyNot(action), { refused: true });
    // A key presses its button even while that is hidden.
    else if (!button.hidden && button.getAttribute("aria-disabled") !== "true") act(action);
  });

  on("picked", () => sound("pick"));
  on("wrong", () => sound("wrong"));
  on("sent", (action) => {
    redraw();
    // On a good line the server's fuller account comes at once.
    if (line.slow || line.failures || !navigator.onLine) announce(action === "undo" ? words("taken back") : inWords(action));
  });
  on("changed", redraw);
  on("answered", redraw);
  on("answered", afterAnswer);

  if (!navigator.cookieEnabled) say(words("cookies blocked"), { refused: true });
  emit("drawn", { trail: document.getElementById("trail") });
  resume();
  redraw();
}

let status = board().dataset.status;

function afterAnswer() {
  countDown();
  // With big text, a hint's words may be below the screen.
  if ("hasHint" in board().dataset) document.getElementById("message").scrollIntoView({ block: "nearest" });
  const ended = status !== board().dataset.status && !isPlaying();
  status = board().dataset.status;
  if (ended) sound(status);
  if (ended && status === "won") celebrate(game.dataset.sprite);
}

// Coming back through the browser's history must not show an old position.
addEventListener("pageshow", (event) => event.persisted && location.reload());
