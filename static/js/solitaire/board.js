// Reading the board that the server drew. The rules are its `data-*` marks; none is written here.

import { announce } from "../announce.js";
import { words } from "../words.js";

export const game = document.getElementById("game");
export const board = () => document.getElementById("board");
export const card = (id) => document.getElementById(`c${id}`);
export const cards = () => [...board().querySelectorAll("[data-card]")];
export const isGone = (button) => !button || button.hasAttribute("data-ui-gone");
export const liveCards = () => cards().filter((button) => !isGone(button));
export const partners = (button) => button.dataset.partners?.split(" ") ?? [];
export const moveOnto = (button, target) => button.dataset.moves?.split(" ")[partners(button).indexOf(target.dataset.card)];
export const isPlaying = () => board().dataset.status === "playing";
export const isResigned = () => board().hasAttribute("data-resigned");
export const version = () => Number(board().dataset.version);

/** How many moves undo can take back, and how many redo can play again. */
export const steps = () => board().dataset.steps.split(" ").map(Number);

/** Where the server put a card. */
export function home(button) {
  const [x, y] = button.dataset.spot.split(",").map(Number);
  return { x, y };
}

export const nameOf = (id) => words(`card ${id}`);
export const rankOf = (id) => words(`rank ${id[0]}`);

export function say(text, { refused = false } = {}) {
  const message = document.getElementById("message");
  message.textContent = text;
  message.classList.toggle("refused", refused);
  if (text) announce(text);
}

export const emit = (name, detail) => game.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => game.addEventListener(name, (event) => listener(event.detail));
