// Asking before a restart, a giving up or a new deal, when there is something to lose.

import { toast } from "../announce.js";
import { closePanel, openPanel } from "../panels.js";
import { store } from "../saving/store.js";
import { board, game, isPlaying, say } from "./board.js";
import { forecast } from "./forecast.js";
import { isAllSaved, send, waiting } from "./outbox.js";

const byId = (id) => document.getElementById(id);
const isAhead = () => waiting().length > 0;
const standing = () => (board().dataset.standing === "new" && isAhead() ? "counts" : board().dataset.standing);
const askFirst = (id) => openPanel(byId(id), { modal: true });

const ANSWERS = {
  restart() {
    if (forecast().canUndo) askFirst("ask-restart");
    else say("The cards are already as they were dealt.");
  },
  resign() {
    if (standing() === "counts") askFirst("ask-resign");
    else if (standing() === "new") say("There is nothing to give up: this deal hasn't been started.");
    else if (isPlaying() || isAhead()) send("resign");
    else say("This game is already over.");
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
let confirmed = false;

for (const form of document.querySelectorAll("[data-deals]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closePanel(byId("menu"));
    [dealing, confirmed] = [form, false];
    byId("leaving").textContent = "";
    if (standing() === "counts") askFirst("give-up");
    else if (navigator.onLine) form.submit();
    else toast("A new deal needs a connection.");
  });
}

/** The loss must come after the moves. The question stays open until then, and closing it cancels. */
function leaveWhenSaved() {
  if (!confirmed || !byId("give-up").open) return;
  if (isAllSaved() && navigator.onLine) {
    confirmed = false;
    const field = Object.assign(document.createElement("input"), { type: "hidden", name: "confirm", value: "yes" });
    dealing.append(field);
    dealing.submit();
    field.remove();
  } else byId("leaving").textContent = "Waiting for Monte to answer. The new deal follows once your moves are saved.";
}

byId("leave").addEventListener("click", () => {
  confirmed = true;
  leaveWhenSaved();
});
store.addEventListener("change", leaveWhenSaved);
addEventListener("online", leaveWhenSaved);
