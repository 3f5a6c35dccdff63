// A stock whose top card shows. Dragging that card to the waste turns the stock, and so does a tap on its empty place.

import { byId, game, stack } from "./board.js";
import { optionOnto } from "./playing.js";
import { rules } from "./rules.js";

game.addEventListener("dropping", (event) => {
  const { name, from, onto } = event.detail;
  if (from !== rules.stockPile || onto !== rules.wastePile || optionOnto(name, onto)) return;
  event.preventDefault();
  byId("stock").click();
});

game.addEventListener("click", ({ target }) => {
  if (target === stack(rules.stockPile)) byId("stock").click();
});
