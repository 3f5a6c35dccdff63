// This deal's side of saving: it hands moves to the courier, and keeps the board up to date.

import { announce } from "../announce.js";
import { ask } from "../fetching.js";
import { boardIn, courier, deliver, deliveries, home } from "../saving/courier.js";
import { add, runFrom, store, unsaved, unsavedAt } from "../saving/store.js";
import { board, emit, game, say, version } from "./board.js";
import { loadTrail, notePosition } from "./trail.js";

const RETRY_MS = 2000;
const { path, title } = game.dataset;

export const PAGE_ASKED_AT = Date.now() - performance.now();
let askedAt = PAGE_ASKED_AT; // when the board was asked for
let drawnAt = Date.now();
let trouble = ""; // stays in view while the moves behind it are answered

/** The moves that the server's board doesn't show yet, oldest first. */
export const waiting = () => runFrom(version(), unsavedAt(askedAt, path));
export const isAllSaved = () => !unsaved(path).length;
export const isCutOff = () => !navigator.onLine || deliveries.get(path)?.failures > 0;

export function send(action) {
  add({ path, title, action, version: version() + waiting().length });
  emit("sent", action);
  deliver(path);
}

/** The page has changed by the time that this returns, so no tap can fall between two boards. */
const morph = (fresh) =>
  htmx.swap({ text: fresh.outerHTML, target: `#${fresh.id}`, swap: "outerMorph", sourceElement: game });

/** Draws the board in a reply to a move, or else in a whole page. Never an older one. */
function receive(reply, asked, outcome) {
  const [fresh, figures] = [boardIn(reply), reply.page.getElementById("figures")];
  const advance = Number(fresh.dataset.version) - version();
  if (advance < 0 && asked < drawnAt) return;
  const isOurs = advance <= waiting().length;
  const isNews = Boolean(outcome || advance);
  [askedAt, drawnAt] = [Math.max(askedAt, asked), Date.now()];

  figures?.remove();
  figures?.removeAttribute("hx-swap-oob");
  if (figures) morph(figures);
  if (isNews) morph(fresh);
  const trail = reply.page.getElementById("trail");
  const jumped = advance < 0 || advance > 1;
  if (trail) loadTrail(trail);
  else notePosition({ jumped });
  if (jumped && !trail) refresh();
  if (isNews) tell(outcome ?? {}, isOurs);
  emit("answered");
}

function tell({ reason, later }, isOurs) {
  const message = document.getElementById("message");
  const lost = later ? ` ${later} later ${later === 1 ? "move was" : "moves were"} not played.` : "";
  if (reason) {
    // The server's own line may hold a link.
    message.append(lost);
    announce((trouble = reason + lost));
  } else if (!isOurs) say("This game has moved on in another tab, or on another device. Here it is now.");
  else if (trouble) say(trouble, { refused: true });
  else announce(board().dataset.said);
  if (isAllSaved()) trouble = "";
}

let refreshing = false;
let refreshAgain = false;

/** Fetches the board, for when it may have changed without this page being answered. */
async function refresh() {
  refreshAgain = true;
  if (refreshing || document.hidden) return;
  refreshing = true;
  while (refreshAgain) {
    refreshAgain = false;
    const asked = Date.now();
    const reply = await ask(path);
    if (reply?.status === 200 && boardIn(reply) && reply.page.getElementById("trail")) receive(reply, asked);
    else if ((refreshAgain ||= waiting().some((move) => move.savedAt))) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  refreshing = false;
}

/** The first release kept a deal's unsaved moves in the tab's own storage. */
function adoptOlderMoves() {
  try {
    const older = JSON.parse(sessionStorage.getItem(`outbox:${path}`) ?? "[]");
    sessionStorage.removeItem(`outbox:${path}`);
    older.forEach(({ action }, index) => add({ path, title, action, version: Number(older[0].version ?? version()) + index }));
  } catch {
    // Storage is off.
  }
}

/** Takes up what an earlier page, or another tab, has left. */
export function resume() {
  Object.assign(home, { path, receive });
  adoptOlderMoves();
  if (waiting().some((move) => move.savedAt)) refresh();
  store.addEventListener("change", ({ detail }) => {
    if (detail === path) refresh();
  });
  addEventListener("storage", () => emit("changed"));
  courier.addEventListener("delivered", ({ detail }) => {
    // Another deal's result changes the figures, and a dropped move may have been stored after all.
    if (detail.path === path && !detail.abandoned) return;
    emit("changed");
    refresh();
  });
  document.addEventListener("visibilitychange", refresh);
}
