// Dragging a card, with any cards on it, to a pile.

import { canPlay } from "../solitaire/acting.js";
import { card, game } from "../solitaire/board.js";
import { noteDrop } from "../solitaire/table.js";
import { settle } from "./flights.js";
import { forecast } from "./forecast.js";
import { destination, hold, press, put } from "./playing.js";
import { isFree, movesOf } from "./possible.js";
import { cardsIn, stackOf, stacks } from "./stacks.js";

const SLACK_PX = 10;
let drag = null;

game.addEventListener("pointerdown", (event) => {
  const id = event.target.closest("[data-card]")?.dataset.card;
  if (id && event.isPrimary && event.button === 0 && canPlay() && isFree(forecast().position, id)) {
    drag = { id, pointer: event.pointerId, x: event.clientX, y: event.clientY, run: null };
  }
});

addEventListener("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId || !card(drag.id)) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.run && Math.hypot(x, y) > SLACK_PX) {
    const pile = cardsIn(stackOf(card(drag.id)));
    drag.run = pile.slice(pile.indexOf(card(drag.id)));
    hold(drag.id);
  }
  for (const button of drag.run ?? []) {
    button.toggleAttribute("data-ui-dragged", true);
    button.firstElementChild.style.translate = `${x}px ${y}px`;
  }
});

function overlap(one, pile) {
  const other = pile.getBoundingClientRect();
  const along = (from, to) => Math.max(0, Math.min(one[to], other[to]) - Math.max(one[from], other[from]));
  return along("left", "right") * along("top", "bottom");
}

/** The pile that the card lies on most. One that would take it wins with a quarter of the card. */
function landing(id) {
  const { position } = forecast();
  const box = card(id).firstElementChild.getBoundingClientRect();
  const most = (piles, least) => piles.filter((pile) => overlap(box, pile) > least).sort((a, b) => overlap(box, b) - overlap(box, a))[0];
  const takers = movesOf(position, id).map((move) => destination(position, move));
  return most(takers, (box.width * box.height) / 4) ?? most(stacks(), 0);
}

function release(event) {
  if (drag?.pointer !== event.pointerId) return;
  const { id, run, x, y } = drag;
  drag = null;
  if (!run) return;
  const pile = event.type === "pointerup" && card(id) && canPlay() && landing(id);
  const isNudge = Math.hypot(event.clientX - x, event.clientY - y) < 2.5 * SLACK_PX;
  const from = card(id) && stackOf(card(id));
  noteDrop();
  hold(null);
  // A drag that went nowhere was a hurried tap.
  if (pile && isNudge) press(card(id));
  else if (pile && pile !== from) put(id, pile);
  for (const button of run) settle(button);
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);
