// Wires the solitaire page together.

import "../share.js";
import { board, game, on, say } from "./board.js";
import { resume, send, settled } from "./outbox.js";
import { pick, select } from "./picking.js";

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
  if (button.dataset.card) pick(button);
  else if (!button.hasAttribute("data-close")) send(button.dataset.move ?? button.dataset.action);
});

document.getElementById("new-deal").addEventListener("submit", async (event) => {
  event.preventDefault();
  await settled();
  if (board().dataset.standing === "counts") document.getElementById("give-up").showModal();
  else event.target.submit();
});

on("sent", () => select(null));
if (!navigator.cookieEnabled) say(game.dataset.cookies, { refused: true });
resume();
