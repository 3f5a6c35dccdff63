// Says so when moves remain, but none gets any further. The game goes on, with Undo and Give up at hand.

import { announce } from "../announce.js";
import { together } from "../words.js";
import { byId, game, on } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import { getsNoFurther } from "./dead_end.js";
import { forecast } from "./forecast.js";
import { rules } from "./rules.js";
import { letEndingSettle } from "./settling.js";

function drawStalled() {
  const [{ position, ending }, panel] = [forecast(), byId("stalled")];
  const hasStalled = !ending && getsNoFurther(position, rules.stall_positions);
  if (hasStalled === !panel.hidden) return;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !hasStalled;
  if (hasStalled) letEndingSettle();
  else if (hadFocus) game.querySelector('#cards [tabindex="0"]')?.focus();
}

function sayStalled(before) {
  if (!byId("stalled").hidden) announce(together(before, byId("stalled-heading").textContent));
}

on("redrawn", drawStalled);
on("sent", () => whenCardsAreMoving(sayStalled));
on("answered", () => sayStalled(byId("said").value));
drawStalled();
