// Asking before a restart, a giving up or a new deal, when there is something to lose.

import { toast } from "../announce.js";
import { isReachable } from "../fetching.js";
import { slugOf, sparesOf, wantedLevel } from "../keeping/games.js";
import { closePanel, openPanel } from "../panels.js";
import { holdDeliveries, line } from "../saving/courier.js";
import { words } from "../words.js";
import { act, canPlay } from "./acting.js";
import { byId, game, say } from "./board.js";
import { takeWatchedSeconds } from "./clock.js";
import { forecast } from "./forecast.js";
import { isAllSaved, knownGame, path, waiting } from "./known_game.js";
import { send } from "./outbox.js";

const LEAVING_RETRY_MS = 500;

const askFirst = (id) => openPanel(byId(id), { modal: true });

/** As it will be once the waiting moves are saved. */
function standing() {
  if (forecast().ending || waiting().some(({ ends }) => ends)) return "decided";
  return knownGame().standing === "new" && waiting().length ? "counts" : knownGame().standing;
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

game.addEventListener("click", (event) => {
  const button = event.target.closest("[data-asks]");
  if (!button) return;
  event.preventDefault();
  closePanel(byId("menu"));
  ANSWERS[button.dataset.asks]();
});

const NEW_DEAL = `/${slugOf(path)}/new`;

let dealing = null; // the form that asked for a new deal
let attempt = 0; // closing the question, or confirming again, ends the one before

/** Whether the service worker will deal what is asked for, with no word from the server. */
function hasSpare() {
  const level = dealing?.elements.level?.value;
  const isUsualLevel = !level || level === wantedLevel();
  return Boolean(navigator.serviceWorker?.controller) && isUsualLevel && sparesOf(slugOf(path)).length > 0;
}

async function dealAnother() {
  if (hasSpare()) return location.assign(NEW_DEAL);
  // A server on this very machine answers a browser that thinks it is offline.
  if ((!navigator.onLine || line.failures) && !(await isReachable())) {
    toast(words(dealing?.elements.level && sparesOf(slugOf(path)).length ? "level offline" : "deal offline"));
  } else if (dealing?.elements.level) dealing.submit();
  else location.assign(NEW_DEAL);
}

function askForNewDeal(event, form) {
  event.preventDefault();
  for (const id of ["deals", "menu"]) closePanel(byId(id));
  dealing = form;
  attempt++;
  byId("leaving").textContent = "";
  if (standing() === "counts") askFirst("give-up");
  else dealAnother();
}

document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-deals]")) askForNewDeal(event, event.target);
});
byId("foreseen-new").addEventListener("click", (event) => askForNewDeal(event, null));

// The loss must come after the moves. With no spare deal, the question stays open until they are saved.
game.addEventListener("click", async ({ target }) => {
  if (target.id !== "leave") return;
  if (hasSpare()) {
    holdDeliveries(); // the next page sends it
    if (canPlay()) send("resign", { isLeaving: true });
    return location.assign(NEW_DEAL);
  }
  const mine = ++attempt;
  const isWanted = () => mine === attempt && byId("give-up").open;
  while (isWanted() && !(isAllSaved() && (await isReachable()))) {
    byId("leaving").textContent = words("deal waits");
    await new Promise((resolve) => setTimeout(resolve, LEAVING_RETRY_MS));
  }
  if (!isWanted()) return;
  const fields = Object.entries({ confirm: "yes", watched: takeWatchedSeconds() }).map(([name, value]) =>
    Object.assign(document.createElement("input"), { type: "hidden", name, value }),
  );
  dealing.append(...fields);
  dealing.submit();
  for (const field of fields) field.remove();
});
