// Wires a board together, for a deal or an exercise.

import { announce } from "../announce.js";
import { countDown } from "../daily.js";
import { celebrate } from "../motion.js";
import "../page.js";
import { closePanel } from "../panels.js";
import { line } from "../saving/courier.js";
import { sound } from "../sounds.js";
import { listed, words } from "../words.js";
import { board, game, isPlaying, nameOf, on, say } from "./board.js";
import "./clock.js";
import "./dragging.js";
import { draw } from "./draw.js";
import { shake } from "./effects.js";
import { forecast } from "./forecast.js";
import { keepFocus } from "./keyboard.js";
import { resume, send, waiting } from "./outbox.js";
import { pick, select } from "./picking.js";
import { isFollowing } from "./plan.js";
import { takenBy } from "./possible.js";
import "./preview.js";
import { loadTrail } from "./trail.js";

game.addEventListener("click", (event) => {
  const button = event.target.closest("[data-card], [data-move], [data-action]");
  if (!button) return;
  event.preventDefault();
  closePanel(button.closest("dialog"));
  const action = button.dataset.move ?? button.dataset.action;
  // A second press of the stock with nothing left to close is a double click.
  const repeated = action === "stock" && (waiting().length || event.detail > 1) && !forecast().canPress;
  if (button.dataset.card) pick(button);
  else if (!repeated && button.getAttribute("aria-disabled") !== "true") send(action);
});

function redraw() {
  draw();
  keepFocus();
}

function foreseen(action) {
  const cards = takenBy(action)?.map((id) => words("the card", { card: nameOf(id) }));
  if (cards) return words("removed cards", { cards: listed(cards) });
  return { stock: words("consolidated"), undo: words("taken back") }[action] ?? "";
}

let status = board().dataset.status;

on("picked", () => sound("pick"));
on("wrong", (button) => {
  shake(button);
  sound("wrong");
});
on("sent", (action) => {
  select(null);
  if (!isFollowing() || document.querySelector("#message.refused")) say("");
  redraw();
  sound(takenBy(action) ? "pair" : "stock");
  // On a good line the server's fuller account comes at once.
  if (line.slow || line.failures || !navigator.onLine) announce(foreseen(action));
});
on("changed", redraw);
on("answered", () => {
  redraw();
  countDown();
  // With big text, a hint's words may be below the screen.
  if ("afterHint" in board().dataset) document.getElementById("message").scrollIntoView({ block: "nearest" });
  const ended = status !== board().dataset.status && !isPlaying();
  status = board().dataset.status;
  if (ended) sound(status);
  if (ended && status === "won") celebrate(game.dataset.sprite);
});

// Coming back through the browser's history must not show an old position.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!navigator.cookieEnabled) say(words("cookies blocked"), { refused: true });
loadTrail(document.getElementById("trail"));
resume();
redraw();
