// Turns fingers and the mouse into presses and drags, and leaves out the presses that are slips.
//
// A finger's tap is acted on as it lifts. The browser's own click can't be relied on: none comes just after a
// flick, or while another finger rests on the screen.

import { closePanel } from "../panels.js";
import { emit, game, on } from "./board.js";
import { pressControl } from "./controls.js";
import { abandon, drop, follow, lift } from "./dragging.js";
import { ageOf } from "./draw.js";
import { press, pressPile } from "./playing.js";

const BUTTONS = "[data-card], [data-move], [data-action]";
const DRAG_PX = 10; // a pointer that has gone this far is dragging
const NUDGE_PX = 25; // a drag that ends this near was a hurried tap
const PINCH_MS = 200; // two fingers that land this close together mean to zoom
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 20; // a finger that has moved further has chosen another card
const GLANCE_MS = 200; // nobody has seen a card that came up more lately than this

const pointers = new Map(); // those that are down on a button, by id: {button, x, y, downAt, drag}
let isHandled = false; // the latest release has been acted on, so any click that follows is not another press
let lastPress = { at: -Infinity }; // of a card: {at, x, y, hasPlayed}

/** Whether a press would play a card that the player had no time to see, as the second half of a double tap does. */
function isSlip(button, { isTouch, isRepeat, x, y }) {
  const followsAPlay = lastPress.hasPlayed && performance.now() - lastPress.at < DOUBLE_TAP_MS;
  const isSameSpot = isTouch ? Math.hypot(x - lastPress.x, y - lastPress.y) < DOUBLE_TAP_PX : isRepeat;
  if (followsAPlay && isSameSpot) return true;
  return (isTouch || isRepeat) && ageOf(button) < GLANCE_MS;
}

function pressButton(button, how) {
  closePanel(button.closest("dialog"));
  if (!button.dataset.card) return pressControl(button, how);
  if (isSlip(button, how) || !emit("pressing", { button, ...how })) return;
  lastPress = { ...how, at: performance.now() };
  press(button);
}

on("sent", () => (lastPress.hasPlayed = true));

game.addEventListener("click", (event) => {
  const button = event.target.closest(BUTTONS);
  if (!button && !event.target.closest("[data-stack]")) return;
  event.preventDefault(); // the buttons are forms too, for a page without scripts
  if (button) pressButton(button, { isTouch: false, isRepeat: event.detail > 1 });
  else pressPile(event.target);
});

function swallowIfHandled(event) {
  if (isHandled && event.detail) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  isHandled = false;
}

addEventListener("click", swallowIfHandled, { capture: true });

addEventListener("pointerdown", (event) => {
  isHandled = false;
  const button = event.target.closest(`#game :is(${BUTTONS}):not(dialog *, :disabled)`);
  if (!button || event.button !== 0) return;
  pointers.set(event.pointerId, { button, x: event.clientX, y: event.clientY, downAt: event.timeStamp });
});

addEventListener("pointermove", (event) => {
  const pointer = pointers.get(event.pointerId);
  if (!pointer?.button.dataset.card) return;
  const [x, y] = [event.clientX - pointer.x, event.clientY - pointer.y];
  const isFree = ![...pointers.values()].some(({ drag }) => drag);
  if (isFree && Math.hypot(x, y) > DRAG_PX) pointer.drag = lift(pointer.button);
  if (pointer.drag) follow(pointer.drag, x, y);
});

function release(event) {
  const pointer = pointers.get(event.pointerId);
  if (!pointer) return;
  // A finger that came down earlier, and has not moved, is only resting.
  for (const [id, other] of pointers) if (other.downAt <= pointer.downAt && !other.drag) pointers.delete(id);
  pointers.delete(event.pointerId);
  const { button, drag, x, y } = pointer;
  const [isLifted, isTouch] = [event.type === "pointerup", event.pointerType !== "mouse"];
  const isNear = Math.hypot(event.clientX - x, event.clientY - y) < NUDGE_PX;
  if (!drag && !isTouch) return; // the mouse's click follows
  isHandled = true;
  if (drag && isLifted && !isNear) return drop(drag);
  if (drag) abandon(drag);
  if (isLifted && isNear && button.isConnected) pressButton(button, { isTouch, isRepeat: false, x, y });
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);

/** Keeps a drag from becoming a scroll, a fling or, with a thumb resting nearby, a zoom. */
function claimTouch(event) {
  const [one, other] = [...pointers.values()].filter(({ button }) => button.closest("#board"));
  const isPinch = other && other.downAt - one.downAt < PINCH_MS;
  if (one && !isPinch && event.cancelable) event.preventDefault();
}

document.addEventListener("touchmove", claimTouch, { passive: false });
