// A control that has just appeared ignores presses for a moment: they were meant for what was there.

import { animate } from "../motion.js";

const DOUBLE_TAP_MS = 350; // after the player's own press
const NEW_MS = 500;
const REPLACED_MS = 1000;

const timers = new WeakMap();
const acting = () => [...document.querySelectorAll("#table form[method=post] button:not([type=button])")];
const key = (control) => `${control.id} ${control.form?.elements.coup?.value}`;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Makes a control ignore the "pointer" for a while; or "all" presses, if the focus may have moved unasked. */
function arm(control, ms, against) {
  if (against === "pointer" && control.dataset.uiArming) return;
  control.dataset.uiArming = against;
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(() => delete control.dataset.uiArming, ms));
}

/** Notes where the controls are. Call what it returns once the table has changed, to arm the new ones. */
export function watchControls(isOwnDoing) {
  const buttons = [...document.querySelectorAll("#table button")];
  const before = buttons.map((control) => [key(control), control.getBoundingClientRect()]);
  return () => {
    for (const control of acting()) {
      const box = control.getBoundingClientRect();
      const isNew = !before.some(([old]) => old === key(control));
      const hasStayed = before.some(([old, was]) => old === key(control) && was.x === box.x && was.y === box.y);
      const replaces = !hasStayed && before.some(([old, was]) => old !== key(control) && overlap(was, box));
      if (!isNew && !replaces) continue;
      const othersMs = replaces ? REPLACED_MS : NEW_MS;
      const ms = isOwnDoing ? DOUBLE_TAP_MS : othersMs;
      arm(control, ms, isNew && !isOwnDoing ? "all" : "pointer");
      if (!isOwnDoing) animate(control, { opacity: [0.3, 1] }, { duration: ms, easing: "ease-in" });
    }
  };
}

// Opening a panel puts its buttons under the finger, and closing one uncovers the table's.
const armAll = () => acting().forEach((control) => arm(control, DOUBLE_TAP_MS, "pointer"));
for (const name of ["beforetoggle", "close"]) addEventListener(name, armAll, true);

let lastPressed = null;

addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    // A double click can be slower than the pause.
    const isSecondHalf = event.detail > 1 && button?.id !== lastPressed?.id;
    if (isSecondHalf || button?.dataset.uiArming === "all") return event.preventDefault();
    lastPressed = button;
    if (button?.hasAttribute("popovertarget")) armAll();
  },
  true,
);

// A key that is held down must not press whatever the focus moves on to.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
