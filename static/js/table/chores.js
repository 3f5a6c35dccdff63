// Gets the cards moving first. After a tap or a click, the rest of a move's work waits for one frame.
//
// After a key, nothing waits: the focus must never be lost, even for a frame.

import { calm } from "../motion.js";

const A_FRAME_MS = 16;

let chores = null; // a list, from a pointer's release until the frame that answers it is on the screen

/** Does a chore at once, unless a press is waiting for its first frame. */
export function whenCardsAreMoving(chore) {
  if (chores) chores.push(chore);
  else chore();
}

export function finishChores() {
  const due = chores ?? [];
  chores = null;
  for (const chore of due) chore();
}

function putOffChores() {
  finishChores();
  if (calm.matches) return;
  const own = (chores = []);
  requestAnimationFrame(() => setTimeout(() => chores === own && finishChores(), A_FRAME_MS));
}

addEventListener("pointerup", putOffChores, { capture: true });
for (const type of ["pointerdown", "keydown", "visibilitychange"]) {
  addEventListener(type, finishChores, { capture: true });
}
