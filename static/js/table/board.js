// Finding things on the board that the server drew, saying things under it, and the table's own events.

import { announce } from "../announce.js";
import { words } from "../words.js";

export const byId = (id) => document.getElementById(id);
export const game = document.getElementById("game");
export const board = () => document.getElementById("board");
export const area = () => document.getElementById("cards");

let arriving = null;

/** The server's latest word on the game: the board's `data-*`, or those of the board that is replacing it. */
export const serverFacts = () => (arriving ?? board()).dataset;

/** Tells listeners of a new board before it is morphed in, so that they can move the cards to match it. */
export function announceBoard(fresh) {
  arriving = fresh;
  emit("arriving");
  arriving = null;
}

export const isServerPlaying = () => serverFacts().status === "playing";

/** Whether the page came from the browser's own store, and the server has yet to draw its board. */
export const isBlank = () => "blank" in serverFacts();

export const stack = (pile) => document.getElementById(`pile${pile}`);
export const pileOf = (element) => Number(element.closest("[data-stack]")?.dataset.stack ?? NaN);

/** The face-up cards in a pile's element, or on the whole table; buried ones first. */
export const cardsIn = (element = area()) => [...(element?.querySelectorAll("[data-card]") ?? [])];

export const cardInWords = (name) => words(`card ${name.slice(0, 2)}`);

/** Changes an element's text only if it differs, since any change costs a layout. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Writes the line under the cards. */
export function showMessage(text, { refused = false } = {}) {
  const message = document.getElementById("message");
  write(message, text);
  message.classList.toggle("refused", refused);
}

/** Shows a line, and has a screen reader say it. */
export function say(text, options) {
  showMessage(text, options);
  if (text) announce(text);
}

/** Returns false if a listener has prevented what the event tells of. */
export const emit = (name, detail) => game.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));
export const on = (name, listener) => game.addEventListener(name, (event) => listener(event.detail));
