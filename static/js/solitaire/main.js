// Wires the solitaire page together.

import "../daily.js";
import { celebrate } from "../motion.js";
import "../share.js";
import { sound } from "../sounds.js";
import { board, cardsOf, game, isPlaying, on, say } from "./board.js";
import "./dragging.js";
import { draw } from "./draw.js";
import { shake } from "./effects.js";
import { forecast } from "./forecast.js";
import { keepFocus } from "./keyboard.js";
import { resume, send, settled, waiting } from "./outbox.js";
import { pick, select } from "./picking.js";
import "./preview.js";

// In "/monte-carlo/#48,213" the number never reaches the server.
if (/^#(%20)*\d/.test(location.hash)) {
  const slug = game.dataset.path.split("/")[1];
  location.replace(`/${slug}/${location.hash.slice(1)}`);
}

game.addEventListener("click", (event) => {
  const button = event.target.closest("[data-card], [data-move], [data-action], [data-close]");
  if (!button) return;
  event.preventDefault();
  button.closest("[popover]")?.hidePopover();
  button.closest("dialog")?.close();
  const action = button.dataset.move ?? button.dataset.action;
  // A second press of the stock with nothing left to close is a double click.
  const repeated = action === "stock" && (waiting.length || event.detail > 1) && !forecast().gaps;
  if (button.dataset.card) pick(button);
  else if (action && !repeated && button.ariaDisabled !== "true") send(action);
});

document.getElementById("new-deal").addEventListener("submit", async (event) => {
  event.preventDefault();
  await settled();
  if (board().dataset.standing === "counts") document.getElementById("give-up").showModal();
  else event.target.submit();
});

function redraw() {
  draw();
  keepFocus();
}

let status = board().dataset.status;

on("picked", () => sound("pick"));
on("wrong", (button) => {
  shake(button);
  sound("wrong");
});
on("sent", (action) => {
  select(null);
  say("");
  redraw();
  sound(cardsOf(action).length ? "pair" : "stock");
});
on("answered", ({ action, refused }) => {
  redraw();
  if (action === "resign" && !refused && isPlaying()) say("There is nothing to give up: this deal hasn't been started.");
  const ended = status !== board().dataset.status && !isPlaying();
  status = board().dataset.status;
  if (ended) sound(status);
  if (ended && status === "won") celebrate(game.dataset.sprite);
});

// Coming back through the browser's history must not show an old position.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!navigator.cookieEnabled) say(game.dataset.cookies, { refused: true });
resume();
redraw();
