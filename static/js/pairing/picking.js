// Picking cards. The first needs no request; the second sends the pair or explains why not.

import { announce } from "../announce.js";
import { words } from "../words.js";
import { act, canPlay } from "../solitaire/acting.js";
import { cards, emit, game, isGone, moveOnto, nameOf, rankOf, say } from "../solitaire/board.js";
import { forecast, removalOf } from "./forecast.js";
import { waiting } from "../solitaire/outbox.js";
import { mismatch, possibleMove } from "./possible.js";

export const picked = () => cards().find((button) => button.ariaPressed === "true");

export function select(button) {
  picked()?.setAttribute("aria-pressed", "false");
  button?.setAttribute("aria-pressed", "true");
}

export const isCovered = (button) => button.dataset.uiCovered === "true";

/** The move that takes these cards. The board's own marks hold only while the page is not ahead of it. */
function moveTaking(first, second) {
  const ids = [first, second].filter(Boolean).map((button) => button.dataset.card);
  if (waiting().length) return removalOf(forecast(), ...ids);
  return second ? moveOnto(first, second) : first.dataset.lone;
}

export function pick(button) {
  if (isGone(button) || !canPlay()) return;
  const card = nameOf(button.dataset.card);
  if (isCovered(button)) return refuse(button, words("covered", { card }));
  if (moveTaking(button)) return act(moveTaking(button));
  const first = picked();
  if (first === button) {
    select(null);
    announce(words("put back"));
  } else if (!first) {
    select(button);
    emit("picked");
    announce(words("picked", { card }));
  } else pickSecond(first, button);
}

function pickSecond(first, second) {
  const [one, other] = [first.dataset.card, second.dataset.card];
  const possible = possibleMove(one, other);
  const move = moveTaking(first, second);
  if (move) return act(move);
  select(second);
  const facts = { one: rankOf(one), other: rankOf(other), ranks: words(`ranks ${one[0]}`) };
  const [code, more] = mismatch(one, other) ?? [possible ? game.dataset.apart : game.dataset.unlike];
  const anyOf = (rank) => words(`a rank ${rank}`);
  refuse(second, words(code, more ? { ...more, a_rank: anyOf(more.a_rank), partner: anyOf(more.partner) } : facts));
}

function refuse(button, text) {
  say(text, { refused: true });
  emit("wrong", button);
}
