// Lays the forecast over the server's board, and animates whatever changed since the last draw.

import { board, can, card, cards, game, isPlaying, partners } from "./board.js";
import * as effects from "./effects.js";
import { COLUMNS, forecast, isBack } from "./forecast.js";
import { waiting } from "./outbox.js";

let shown = null; // id → {x, y, holder, face}
let stockShown = Number(board().dataset.stock);

export function draw() {
  const { places, stock, gaps } = forecast({ peeking: game.hasAttribute("data-ui-preview") });
  for (const button of cards()) {
    button.toggleAttribute("data-ui-gone", !places.has(button.dataset.card));
    button.toggleAttribute("data-ui-free", !places.has(button.dataset.under));
  }

  const now = new Map();
  for (const [id, at] of places) {
    const holder = isBack(id) ? (shown?.get(id)?.holder ?? newBack(at)) : card(id);
    effects.place(holder, at);
    now.set(id, { ...at, holder, face: holder.firstElementChild });
  }
  if (shown) animateChanges(shown, now, stock < stockShown);
  [shown, stockShown] = [now, stock];
  drawControls(places, stock, gaps);
}

function newBack(at) {
  return effects.prop(Object.assign(document.createElement("span"), { className: "back" }), at);
}

function animateChanges(before, now, dealing) {
  const left = [...before].filter(([id]) => !now.has(id));
  const backs = left.filter(([id]) => isBack(id)).map(([, was]) => was);
  const gone = left.filter(([id]) => !isBack(id)).map(([, was]) => was);
  let dealt = 0;
  for (const [id, is] of now) {
    const was = before.get(id);
    const back = backs.find(({ x, y }) => x === is.x && y === is.y);
    if (was) {
      if (was.x !== is.x || was.y !== is.y) effects.slide(is.holder, was, is, COLUMNS);
    } else if (dealing) effects.deal(is.holder, dealt++);
    else if (back) effects.reveal(is.holder, back.holder);
    else effects.appear(is.holder);
  }
  for (const { holder } of backs) holder.remove();
  gone.forEach((was, index) => effects.leave(was.face, was, gone.length === 2 ? gone[1 - index] : was));
}

function drawControls(places, stock, gaps) {
  const count = board().querySelector(".pile b");
  if (count) count.textContent = stock;
  const playable = (button) =>
    places.has(button.dataset.card) &&
    (button.hasAttribute("data-lone") || partners(button).some((id) => places.has(id)));
  const onlyRemovals = waiting.every(({ action }) => !/^[a-z]/.test(action));
  const invites = isPlaying() && gaps && onlyRemovals && places.size > 0 && !cards().some(playable);
  document.getElementById("stock")?.setAttribute("data-ui-invites", invites);
  const enabled = {
    '[data-move="undo"]': can("undo") || waiting.length > 0,
    '[data-move="redo"]': waiting.length ? waiting.at(-1).action === "undo" : can("redo"),
    '[data-action="hint"]': isPlaying(),
  };
  for (const [selector, yes] of Object.entries(enabled)) {
    game.querySelector(selector)?.setAttribute("aria-disabled", !yes);
  }
}
