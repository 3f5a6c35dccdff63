// Picking cards. The first needs no request; the second sends the pair or explains why not.

import { announce } from "../announce.js";
import { cards, emit, game, isGone, isPlaying, nameOf, partners, say } from "./board.js";
import { forecast } from "./forecast.js";
import { cardsOf } from "./moves.js";
import { send, waiting } from "./outbox.js";

export const picked = () => cards().find((button) => button.ariaPressed === "true");

export function select(button) {
  picked()?.setAttribute("aria-pressed", "false");
  button?.setAttribute("aria-pressed", "true");
}

export const isCovered = (button) => button.dataset.uiCovered === "true";

export function pick(button) {
  if (isGone(button) || forecast().ending || !(isPlaying() || waiting().length)) return;
  if (isCovered(button)) return refuse(button, `The ${nameOf(button)} is covered.`);
  const first = picked();
  if (button.hasAttribute("data-lone")) return send(button.dataset.card);
  if (first === button) {
    select(null);
    announce("Put back.");
  } else if (!first) {
    select(button);
    emit("picked");
    announce(`Picked the ${nameOf(button)}.`);
  } else if (mayPair(first, button)) {
    send(`${first.dataset.card}-${button.dataset.card}`);
  } else {
    select(button);
    refuse(button, reason(first, button));
  }
}

const ranksMatch = (one, other) => one.dataset.wants === other.dataset.card[0];

function mayPair(one, other) {
  if (partners(one).includes(other.dataset.card)) return true;
  // The marks are out of date while cards are moving or being uncovered: the server decides.
  const moving = waiting().some(({ action }) => !cardsOf(action).length && action !== "hint");
  return ranksMatch(one, other) && Boolean(moving || one.dataset.under || other.dataset.under);
}

function reason(one, other) {
  const [first, second] = [one, other].map((button) => nameOf(button).split(" ")[0]);
  return (ranksMatch(one, other) ? game.dataset.apart : game.dataset.unlike)
    .replace("{one}", first)
    .replace("{other}", second)
    .replace("{ranks}", first + (first.endsWith("x") ? "es" : "s"));
}

function refuse(button, text) {
  say(text, { refused: true });
  emit("wrong", button);
}
