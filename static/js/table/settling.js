// A result appears under a finger that may still be tapping. It takes no press until the taps have paused.

import { game } from "./board.js";

const PAUSE_IN_TAPS_MS = 600;

let settlingTimer;

export function letEndingSettle() {
  game.toggleAttribute("data-ui-settling", true);
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => game.removeAttribute("data-ui-settling"), PAUSE_IN_TAPS_MS);
}

addEventListener("pointerdown", () => game.hasAttribute("data-ui-settling") && letEndingSettle());
