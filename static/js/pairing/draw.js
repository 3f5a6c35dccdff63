// Lays the forecast over the server's board, and animates whatever changed since the last draw.

import { board, cards, game } from "../solitaire/board.js";
import { drawTable } from "../solitaire/table.js";
import * as effects from "./effects.js";
import { forecast, needsTheStock } from "./forecast.js";
import { buttonFor, isBack } from "./trail.js";

let shown = null; // id → {x, y, holder, face}
let stockShown = Number(board().dataset.stock);

export function draw() {
  const position = forecast({ peeking: game.hasAttribute("data-ui-preview") });
  const { spots, stock } = position;
  const now = new Map();
  let button = null;
  for (const [id, at] of spots) {
    if (!isBack(id)) {
      button = buttonFor(id, button);
      button.dataset.uiCovered = spots.has(at.under);
    }
    const holder = isBack(id) ? (shown?.get(id)?.holder ?? newBack(at)) : button;
    effects.put(holder, at);
    now.set(id, { ...at, holder, face: holder.firstElementChild });
  }
  for (const other of cards()) other.toggleAttribute("data-ui-gone", !spots.has(other.dataset.card));
  if (shown) animateChanges(shown, now, stock < stockShown);
  [shown, stockShown] = [now, stock];
  drawControls(position);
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
      if (was.x !== is.x || was.y !== is.y) effects.slide(is.holder, was, is, Number(game.dataset.columns));
    } else if (dealing) effects.deal(is.holder, dealt++);
    else if (back) effects.reveal(is.holder, back.holder);
    else effects.appear(is.holder);
  }
  for (const { holder } of backs) holder.remove();
  gone.forEach((was, index) => effects.leave(was.face, was, gone.length === 2 ? gone[1 - index] : was));
}

function drawControls(position) {
  const isAhead = drawTable(position);
  const control = document.getElementById("stock");
  // Once it has answered, the server knows best: it invites nobody into a puzzle's dead end.
  control?.setAttribute("data-ui-invites", isAhead ? needsTheStock(position) : control.classList.contains("invites"));
}
