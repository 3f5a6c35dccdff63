// Why an action did nothing, shown beside what was pressed.

import { announce } from "../announce.js";
import { openedPanel } from "../panels.js";

const drawn = document.getElementById("notice").textContent; // by the server, after a plain form
let current = drawn ? { text: drawn } : null; // {text, formId, isSilence}

/** Where a notice goes: in its form; if that has gone, in the open panel; or else by the controls. */
function lineFor(formId) {
  const form = document.getElementById(formId);
  const inForm = form?.getClientRects().length && form.querySelector("[data-notice]");
  return inForm || openedPanel()?.querySelector(":scope > [data-notice]") || document.getElementById("notice");
}

/** Puts the notice where it now belongs, since its form or its panel may have gone. */
export function placeNotice() {
  const line = current && lineFor(current.formId);
  for (const other of document.querySelectorAll("[data-notice]")) {
    const text = other === line ? current.text : "";
    if (other.textContent !== text) other.textContent = text;
  }
  return line;
}

export function notice(text, formId, isSilence = false) {
  current = text ? { text, formId, isSilence } : null;
  placeNotice()?.scrollIntoView({ block: "nearest" });
  if (text) announce(text);
}

/** Clears a notice that the table was silent. */
export function heard() {
  if (!current?.isSilence) return;
  notice("");
  announce("");
}

function clearWithPanel({ target }) {
  if (target.querySelector("[data-notice]:not(:empty)")) notice("");
}
for (const name of ["beforetoggle", "close"]) {
  addEventListener(name, clearWithPanel, true);
}
