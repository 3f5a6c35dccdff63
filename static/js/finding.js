// A review's first page. htmx draws it; this only says so when it can't.

import { toast } from "./announce.js";
import "./page.js";
import { words } from "./words.js";

document.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
  const wasReplaced = ctx.request.signal.aborted; // by a tap on the other side
  if (target.closest?.("#sides") && ctx.status !== "swapped" && !wasReplaced) {
    toast(ctx.reply?.page.getElementById("reason")?.textContent ?? words("no connection"));
  }
});
