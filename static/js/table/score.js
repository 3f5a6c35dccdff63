// The count of moves, and the score, for players who ask for them.

import { words } from "../words.js";
import { byId, write } from "./board.js";
import { forecast } from "./forecast.js";

export function drawScore() {
  const { moves, score } = forecast();
  if (byId("moves-made")) write(byId("moves-made"), words("moves", { count: moves }));
  if (byId("score")) write(byId("score"), words("score", { score }));
}
