// Wires the Spanish Monte page together.

import "../share.js";
import { notice, room, show } from "./room.js";
import { connect } from "./stream.js";

const TIMEOUT_MS = 10_000;
let sending = Promise.resolve();
const inFlight = new Set();

async function post(body, tries = 30) {
  try {
    const reply = await fetch(`${room.dataset.path}/actions`, {
      method: "POST",
      body,
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const html = await reply.text();
    if (reply.status === 503 && tries > 1) {
      notice("Not saved yet: the server can't reach its database. Retrying…");
      await new Promise((resolve) => setTimeout(resolve, reply.headers.get("Retry-After") * 1000 || 2000));
      return await post(body, tries - 1);
    }
    const page = new DOMParser().parseFromString(html, "text/html");
    if (reply.ok) document.querySelector("#menu:popover-open")?.hidePopover();
    if (page.getElementById("table")) await show(html);
    notice(reply.ok ? "" : page.querySelector("#notice, #reason").textContent);
  } catch {
    notice("The table didn't answer. If nothing has changed here, try again.");
  }
}

room.addEventListener("submit", (event) => {
  const form = event.target;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  if (body.get("action") === "again") return; // it leads to another page
  event.preventDefault();
  if (inFlight.has(form.id)) return; // a double click
  if (body.get("action") === "end" && !confirm("End the match? Nobody will have won it.")) return;
  inFlight.add(form.id);
  sending = sending.then(() => post(body)).finally(() => inFlight.delete(form.id));
});

let lastPressed = null;

room.addEventListener("click", (event) => {
  // By the second click of a double click, another button may have taken the first one's place.
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.id !== lastPressed?.id) return event.preventDefault();
  lastPressed = button;
  const step = event.target.closest("[data-step]")?.dataset.step;
  if (step) document.getElementById("stake").stepUp(Number(step));
});

// Opening the page again, or coming back to it, is returning to the table.
const comeBack = () => document.hidden || document.getElementById("back")?.click();
document.addEventListener("visibilitychange", () => setTimeout(comeBack, 1000));
comeBack();
connect();
