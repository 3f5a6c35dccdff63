// Wires the Spanish Monte page together.

import { post } from "../fetching.js";
import "../page.js";
import { closePanel } from "../panels.js";
import { words } from "../words.js";
import { notice, room, show } from "./room.js";
import { connect } from "./stream.js";

let sending = Promise.resolve();
const inFlight = new Set();

async function act(body, tries = 30) {
  const reply = await post(`${room.dataset.path}/actions`, body);
  if (reply?.status === 503 && tries > 1) {
    notice(words("table not saved"));
    await new Promise((resolve) => setTimeout(resolve, reply.headers.get("Retry-After") * 1000 || 2000));
    return act(body, tries - 1);
  }
  // The menu comes last, so a reply that has it was not cut short.
  const table = reply?.page.querySelector("#table > #menu")?.parentElement;
  const accepted = table && reply.status === 200;
  if (accepted) closePanel(document.getElementById("menu"));
  if (table) await show(table.outerHTML);
  const reason = reply?.page.querySelector("#notice, #reason")?.textContent;
  notice(accepted ? "" : reason || words("table silent"));
}

room.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form));
  // By hand: Safari before 16.4 leaves the pressed button out of FormData.
  if (submitter?.name) body.set(submitter.name, submitter.value);
  // Playing again and switching language each lead to a new page.
  if (!body.has("action") || body.get("action") === "again") return;
  event.preventDefault();
  if (inFlight.has(form.id)) return; // a double click
  if (body.get("action") === "end" && !confirm(words("end the match"))) return;
  inFlight.add(form.id);
  sending = sending.then(() => act(body)).finally(() => inFlight.delete(form.id));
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
