// The keys that every game has. A letter presses its button, if the table has that button.

import { openedPanel, openPanel } from "../panels.js";
import { prefers } from "../preferences.js";
import { emit } from "./board.js";

const UNDO = '[data-move="undo"]';
const REDO = '[data-move="redo"]';
const HINT = '[data-action="hint"]';
const LETTERS = { s: "#stock", p: "#peek", f: "#finish", u: UNDO, r: REDO, h: HINT, n: "#new-deal button" };

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target.matches("input") || openedPanel()) return;
  const key = event.key.toLowerCase();
  let control;
  if (event.ctrlKey || event.metaKey) control = { z: event.shiftKey ? REDO : UNDO, y: REDO }[key];
  else if (key.startsWith("arrow")) {
    event.preventDefault();
    emit("arrow", event.key);
  } else if (key === "escape") emit("escape");
  else if (prefers("letter_keys") && !event.repeat) {
    if (key === "?") openPanel(document.getElementById("keys"));
    control = LETTERS[key];
  }
  if (!control) return;
  event.preventDefault();
  document.querySelector(control)?.click();
});
