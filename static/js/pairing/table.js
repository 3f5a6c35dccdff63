// Wires a pairing game's board together, for a deal or an exercise.

import { shake } from "../motion.js";
import { canPlay } from "../solitaire/acting.js";
import { nameOf, on, say } from "../solitaire/board.js";
import { open } from "../solitaire/table.js";
import { sound } from "../sounds.js";
import { listed, words } from "../words.js";
import "./dragging.js";
import { draw } from "./draw.js";
import { forecast } from "./forecast.js";
import { keepFocus } from "./keyboard.js";
import { pick, select } from "./picking.js";
import { isFollowing } from "./plan.js";
import { takenBy } from "./possible.js";
import "./preview.js";
import { landing } from "./trail.js";

const DOUBLE_PRESS_MS = 700;
let consolidatedAt = -Infinity;

const hasNoGaps = (action) => action === "stock" && landing().length > 0 && canPlay() && forecast().isKnown && !forecast().canPress;

on("wrong", shake);
on("sent", (action) => {
  if (action === "stock") consolidatedAt = performance.now();
  select(null);
  if (!isFollowing() || document.querySelector("#message.refused")) say("");
  sound(takenBy(action) ? "pair" : "stock");
});

open({
  redraw() {
    draw();
    keepFocus();
  },
  press: pick,
  // A second press of the stock with nothing left to close is a double click.
  isSlip: (action, event) => hasNoGaps(action) && event.timeStamp - consolidatedAt < DOUBLE_PRESS_MS,
  whyNot: (action) => (hasNoGaps(action) ? words("no gaps") : ""),
  inWords(action) {
    const cards = takenBy(action)?.map((id) => words("the card", { card: nameOf(id) }));
    if (cards) return words("removed cards", { cards: listed(cards) });
    return action === "stock" ? words("consolidated") : "";
  },
});
