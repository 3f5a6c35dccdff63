// A win's moment: its last cards land, a pack flies, and only then does its panel come. A tap or a key skips that.

import { calm, celebrate } from "../motion.js";
import { sound } from "../sounds.js";
import { area, game } from "./board.js";
import { letEndingSettle } from "./settling.js";

const STRAY_TAP_MS = 450; // a tap this soon is the second half of the one that won

const untilOver = (animations) => Promise.allSettled(animations.map(({ finished }) => finished));
const cardsInFlight = () => area().getAnimations({ subtree: true });

export async function celebrateWin() {
  if (calm.matches) return sound("won");
  const cover = Object.assign(document.createElement("div"), { className: "skip" });
  const [wonAt, ended] = [performance.now(), new AbortController()];
  let shower = [];

  function end() {
    ended.abort();
    for (const flight of [...cardsInFlight(), ...shower]) flight.finish();
    cover.remove();
    game.removeAttribute("data-ui-celebrating");
  }

  game.toggleAttribute("data-ui-celebrating", true);
  document.body.append(cover);
  cover.addEventListener("click", () => {
    letEndingSettle();
    if (performance.now() - wonAt > STRAY_TAP_MS) end();
  });
  addEventListener("keydown", ({ repeat }) => repeat || end(), { capture: true, signal: ended.signal });
  await untilOver(cardsInFlight());
  sound("won");
  if (!ended.signal.aborted) shower = celebrate();
  await untilOver(shower);
  if (!ended.signal.aborted) end();
}
