// Asking before a restart, a giving up or a new deal, when there is something to lose.

import { toast } from "../announce.js";
import { isReachable } from "../fetching.js";
import { closePanel, openPanel } from "../panels.js";
import { words } from "../words.js";
import { act, canPlay } from "./acting.js";
import { board, game, say } from "./board.js";
import { forecast } from "./forecast.js";
import { isAllSaved, waiting } from "./outbox.js";

const RETRY_MS = 500;

const byId = (id) => document.getElementById(id);
const isAhead = () => waiting().length > 0;
const askFirst = (id) => openPanel(byId(id), { modal: true });

/** As it will be once the waiting moves are saved. */
function standing() {
  if (forecast().ending) return "decided";
  return board().dataset.standing === "new" && isAhead() ? "counts" : board().dataset.standing;
}

const ANSWERS = {
  restart() {
    if (forecast().canUndo) askFirst("ask-restart");
    else say(words("as dealt"));
  },
  resign() {
    if (standing() === "counts") askFirst("ask-resign");
    else if (standing() === "new") say(words("not started"));
    else if (canPlay()) act("resign");
    else say(words("already over"));
  },
};

for (const button of game.querySelectorAll("[data-asks]")) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    closePanel(byId("menu"));
    ANSWERS[button.dataset.asks]();
  });
}

let dealing = null; // the form that asked for a new deal
let attempt = 0; // closing the question, or confirming again, ends the one before

for (const form of document.querySelectorAll("[data-deals]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    closePanel(byId("menu"));
    dealing = form;
    attempt++;
    byId("leaving").textContent = "";
    if (standing() === "counts") askFirst("give-up");
    // A server on this very machine answers a browser that thinks it is offline.
    else if (!navigator.onLine && !(await isReachable())) toast(words("deal offline"));
    else if (form.elements.level) form.submit();
    else location.assign(`/${game.dataset.path.split("/")[1]}/new`);
  });
}

// The loss must come after the moves, so the question stays open until they are saved.
byId("leave").addEventListener("click", async () => {
  const mine = ++attempt;
  const isWanted = () => mine === attempt && byId("give-up").open;
  while (isWanted() && !(isAllSaved() && (await isReachable()))) {
    byId("leaving").textContent = words("deal waits");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (!isWanted()) return;
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "confirm", value: "yes" });
  dealing.append(field);
  dealing.submit();
  field.remove();
});
