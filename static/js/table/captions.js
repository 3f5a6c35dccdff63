// Keeps the words under the piles true to the forecast. They come from app/web/solitaire/captions.py.

import { on, stack } from "./board.js";
import { forecast } from "./forecast.js";
import { rules } from "./rules.js";

function drawCaptions() {
  const { position, run } = forecast();
  for (const [pile, goesBy, texts] of rules.captions) {
    stack(pile).dataset.caption = texts[goesBy === "run" ? run : position.redeals];
  }
}

on("arranged", drawCaptions);
drawCaptions();
