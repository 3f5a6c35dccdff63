// Keeps a form from ending on the browser's error page, which would lose what was typed.
// The service worker catches one that gets no answer. Without a worker, the page goes by what it knows of the line.

import { toast } from "./announce.js";
import { isReachable } from "./fetching.js";
import { removeItem } from "./keeping/storage.js";
import { closePanel, openedPanel } from "./panels.js";
import { deliver, line } from "./saving/courier.js";
import { holdMoves, releaseOwnMoves, unsaved, whenAllSaved } from "./saving/store.js";
import { words } from "./words.js";

const MOVES_PATIENCE_MS = 3000;
const REASON_MS = 6000;

let checkedForm = null;
let isSubmitting = false;

function sayFormFailed() {
  isSubmitting = false;
  releaseOwnMoves();
  deliver();
  closePanel(openedPanel()); // or it would hide the notice
  toast(words("form offline"), { ms: REASON_MS });
}

/** A merge chooses between two games of a deal, so it must see all that was played here. */
async function submitAfterMoves(event) {
  event.preventDefault();
  deliver();
  await Promise.race([whenAllSaved(), new Promise((resolve) => setTimeout(resolve, MOVES_PATIENCE_MS))]);
  if (unsaved().length) toast(words("moves first"), { ms: REASON_MS });
  else event.target.requestSubmit(event.submitter);
}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if ("afterMoves" in form.dataset && unsaved().length) return submitAfterMoves(event);
  if ((navigator.onLine && !line.failures) || checkedForm === form) {
    [checkedForm, isSubmitting] = [null, true];
    // The reply orders them forgotten, but a move or a choice that was sent meanwhile would begin a new record.
    if ("forgets" in form.dataset) {
      holdMoves(unsaved(), "token");
      removeItem("choices");
    }
    return;
  }
  event.preventDefault();
  // A server on this very machine answers a browser that thinks it is offline.
  if (!(await isReachable())) return sayFormFailed();
  checkedForm = form;
  form.requestSubmit(submitter);
});

navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data === "form failed" && (isSubmitting || document.hasFocus())) sayFormFailed();
});
