// Sends the stored moves, from any page: a deal's in order, each retried until it is answered.

import { post } from "../fetching.js";
import { cardsOf } from "../solitaire/moves.js";
import { countOf, drop, markSaved, runFrom, store, unsaved } from "./store.js";

const OWN_ROUTE = ["restart", "resign", "hint"];
const SLOW_MS = 1200;
const LONGEST_PAUSE_MS = 4000;
const LONGEST_TURN_MS = 3000;
const ABANDONED_MS = 3000;
const SHORT_LIMIT_SECONDS = 60;

/** Fires "trouble" when a delivery's changes, and "delivered" with one that has run out of moves. */
export const courier = new EventTarget();
const emit = (name, detail) => courier.dispatchEvent(new CustomEvent(name, { detail }));

/** Under way, by the deal's path: {path, title, slow, failures, reply, saved, lost, reason, won} */
export const deliveries = new Map();

/** The deal on this page, if there is one: its path, and what draws its replies. */
export const home = { path: null, receive: null };

/** The board in a reply, unless it was cut short. */
export const boardIn = (reply) => reply?.page.querySelector("#board > #version")?.parentElement;

let held = false;

/** For a page that is only passing through. */
export const holdDeliveries = () => (held = true);

export async function deliver(path) {
  const [first] = unsaved(path);
  if (held || !first || deliveries.has(path)) return;
  const delivery = { path, title: first.title, failures: 0, saved: 0, lost: 0 };
  deliveries.set(path, delivery);
  try {
    while (unsaved(path).length) {
      const slow = setTimeout(() => note(delivery, { slow: true }), SLOW_MS);
      const done = await inTurn(path, () => sendNext(delivery));
      clearTimeout(slow);
      note(delivery, { slow: false, failures: done ? 0 : delivery.failures + 1 });
      if (!done) await pause(delivery);
    }
  } finally {
    deliveries.delete(path);
    emit("trouble");
  }
  emit("delivered", delivery);
}

export function deliverAll() {
  for (const { path } of unsaved()) {
    deliveries.get(path)?.wake?.();
    deliver(path);
  }
}

/** Gives up on a deal's moves. Later ones were chosen on the board after the first, so all go. */
export function abandon(path) {
  drop(unsaved(path));
  note(deliveries.get(path) ?? {}, { failures: 0, abandoned: true });
  deliveries.get(path)?.wake?.();
}

function note(delivery, news) {
  Object.assign(delivery, news);
  emit("trouble");
}

/** Tabs take turns, which spares repeats. A repeat is harmless, so nobody waits long for a turn. */
async function inTurn(path, work) {
  let began = false;
  const begin = () => (began = true) && work();
  try {
    return await navigator.locks.request(path, { signal: AbortSignal.timeout(LONGEST_TURN_MS) }, begin);
  } catch (error) {
    if (began) throw error;
    return work(); // also on plain http, which has no locks
  }
}

async function sendNext(delivery) {
  const [move] = unsaved(delivery.path);
  if (!move) return true;
  const { path, action, version, madeAt } = move;
  const askedAt = Date.now();
  // The game's clock runs by when a move was made, not by when it got through.
  const fields = { version, waited: Math.min(Math.max(0, Math.floor((askedAt - madeAt) / 1000)), 1e8) };
  const reply = OWN_ROUTE.includes(action)
    ? await post(`${path}/${action}`, fields)
    : await post(`${path}/moves`, { move: action, ...fields });
  delivery.reply = reply;
  if (!isAnswer(reply, move)) return false;
  const outcome = settle(move, reply);
  delivery.saved += outcome.saved;
  delivery.lost += outcome.lost;
  delivery.reason = outcome.reason || delivery.reason;
  delivery.won = boardIn(reply).dataset.status === "won";
  if (path === home.path) home.receive(reply, askedAt, outcome);
  return true;
}

/** Only Monte's own yes or no ends the retrying. */
function isAnswer(reply, { action, version }) {
  const now = Number(boardIn(reply)?.dataset.version);
  if (Number.isNaN(now)) return false;
  // Restarting, giving up and a hint may have nothing to record.
  if (reply.status === 200) return OWN_ROUTE.includes(action) ? now >= version : now > version;
  if ([409, 422].includes(reply.status)) return true;
  if (action === "hint") return now === version; // the coach is busy
  return reply.status === 429 && reply.headers.get("Retry-After") > SHORT_LIMIT_SECONDS;
}

/** Updates the store. Says how many moves were saved, and how many were lost and why. */
function settle(move, reply) {
  const board = boardIn(reply);
  const now = Number(board.dataset.version);
  const [first, ...later] = runFrom(move.version, unsaved(move.path));
  if (first?.id !== move.id) return { saved: 0, lost: 0 }; // another tab got its answer first
  if (reply.status === 200 && now > move.version) {
    markSaved(move);
    return { saved: countOf([move]), lost: 0 };
  }
  // A King that the server removed by itself needs no second removal.
  const [lone, partner] = cardsOf(move.action);
  const wasDone = lone && !partner && now === move.version && !board.querySelector(`[data-card="${lone}"]`);
  const refused = reply.status !== 200 && !wasDone;
  let kept = later;
  if (now !== move.version) kept = [];
  else if (refused && move.action !== "hint") {
    // Pairs name their cards, so they still hold after a refused move. An undo or the stock may not.
    const doubtful = later.findIndex(({ action }) => !cardsOf(action).length);
    if (doubtful >= 0) kept = later.slice(0, doubtful);
  }
  const dropped = later.slice(kept.length);
  drop([...dropped, move], kept, now);
  if (!refused) return { saved: 0, lost: 0 };
  const reason = board.querySelector("#message").firstChild.textContent.trim();
  const lost = countOf([move, ...dropped]);
  // A reason that is about the move itself already says that it was not played.
  return { saved: 0, lost, later: now === move.version ? countOf(dropped) : lost, reason };
}

function pause(delivery) {
  const asked = Math.min(delivery.reply?.headers.get("Retry-After") * 1000 || 0, SHORT_LIMIT_SECONDS * 1000);
  return new Promise((resolve) => {
    delivery.wake = resolve;
    setTimeout(resolve, Math.max(asked, Math.min(LONGEST_PAUSE_MS, 125 * 2 ** delivery.failures)));
  });
}

// Another tab sends its own moves, unless it is closed first.
let adopting;
store.addEventListener("change", () => {
  clearTimeout(adopting);
  adopting = setTimeout(() => unsaved().forEach(({ path }) => deliver(path)), ABANDONED_MS);
});
addEventListener("online", deliverAll);
document.addEventListener("visibilitychange", () => document.hidden || deliverAll());
