// Keeps the words under the piles true to the forecast. They come from app/web/solitaire/captions.py.

import { on, stack } from "./board.js";
import { forecast } from "./forecast.js";
import { rules } from "./rules.js";

function drawCaptions() {
  const { position, run } = forecast();
  for (const [pile, goesBy, texts] of rules.captions) {
    const [{ dataset }, text] = [stack(pile), texts[goesBy === "run" ? run : position.redeals]];
    if (text !== (dataset.caption ?? "")) dataset.caption = text; // any change costs a layout
  }
}

on("arranged", drawCaptions);
drawCaptions();
