// Sending the player's actions.

import { post } from "../fetching.js";
import "../page.js";
import { closePanel } from "../panels.js";
import { words } from "../words.js";
import { notice } from "./notices.js";
import { inFlight, room, show, table } from "./room.js";
import { connect } from "./stream.js";

const TO_A_NEW_PAGE = ["again", "switch"];

let sending = Promise.resolve();

async function act(formId, body, tries = 30) {
  const { version } = table().dataset;
  const reply = await post(`${room.dataset.path}/actions`, body);
  if ((reply?.status === 503 || reply?.lackedCookie) && tries > 1) {
    notice(reply.lackedCookie ? words("cookies blocked") : words("table not saved"), formId);
    await new Promise((resolve) => setTimeout(resolve, reply.headers.get("Retry-After") * 1000 || 2000));
    return act(formId, body, tries - 1);
  }
  // The menu comes last, so a reply that has it was not cut short.
  const fresh = reply?.page.querySelector("#table > #menu")?.parentElement;
  const accepted = fresh && reply.status === 200;
  const isDoneWithPanels = accepted && body.has("panel") && body.get("panel") !== "side-bets";
  if (isDoneWithPanels) room.querySelectorAll("dialog").forEach(closePanel);
  if (fresh) await show(fresh.outerHTML);
  const reason = reply?.page.querySelector("#notice, #reason")?.textContent;
  if (accepted || reason) return notice(accepted ? "" : reason, formId);
  // Only the reply may have been lost, if the stream has shown the action's result meanwhile.
  const wasSeen = table().dataset.version !== version && !document.getElementById(formId);
  notice(wasSeen ? "" : words("table silent"), formId, true);
}

room.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form));
  // By hand: Safari before 16.4 leaves the pressed button out of FormData.
  if (submitter?.name) body.set(submitter.name, submitter.value);
  if (!body.has("action") || TO_A_NEW_PAGE.includes(body.get("action"))) return;
  event.preventDefault();
  const { id } = form;
  if (inFlight.has(id)) return; // a double click
  inFlight.add(id);
  sending = sending.then(() => act(id, body)).finally(() => inFlight.delete(id));
});

// Opening the page again, or coming back to it, is returning to the table.
function comeBack() {
  if (!document.hidden) document.getElementById("do-back")?.requestSubmit();
}
document.addEventListener("visibilitychange", () => setTimeout(comeBack, 1000));
comeBack();
connect();
