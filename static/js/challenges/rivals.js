// Keeps a table's challenge up to date: the result to beat, a race's strip, and the standings at an ending.
// Only such a table loads it, apart from its other scripts, so it imports none of those.

import { followStream } from "../streams.js";
import { redrawer, roundIn } from "./redrawing.js";

const rival = () => document.getElementById("rival");
const redraw = redrawer(() => document.getElementById("rivals") ?? rival(), () => Number(rival()?.dataset.pause ?? 0));

let round; // as the stream last had it

function catchUp() {
  if (!round || !rival()) return;
  const { version, you, racing } = rival().dataset;
  const isRunning = round.dataset.phase === "running";
  if (isRunning) {
    round.querySelector(`[data-racer="${you}"]`)?.classList.add("yours");
    const strip = document.getElementById("race");
    if (strip && strip.innerHTML !== round.innerHTML) strip.innerHTML = round.innerHTML;
  }
  // Whoever is still racing needs nothing but the strip.
  const isRacing = isRunning && racing !== undefined && round.querySelector(".yours");
  if (Number(round.dataset.version) > Number(version) && !isRacing) redraw();
}

followStream(() => rival() && `${rival().dataset.path}/events`, {
  message(event) {
    round = roundIn(event);
    catchUp();
  },
  error: () => navigator.onLine && redraw(), // the group may be gone
})();
document.getElementById("game").addEventListener("answered", catchUp);
