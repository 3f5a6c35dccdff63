// Sends the stored moves from any page, each retried until it is answered. They go in the order of
// play, across deals too, because the order of results decides streaks and rescues.

import { post } from "../fetching.js";
import { COMMANDS, followers, isAnswer, refusalOfGame, settle, SHORT_LIMIT_SECONDS } from "./answers.js";
import { countOf, drop, PAGE_ASKED_AT, store, unsaved } from "./store.js";

const SLOW_MS = 1200;
const LONGEST_PAUSE_MS = 4000;
const LONGEST_TURN_MS = 3000;
const ABANDONED_MS = 3000;
const FAULTS_UNTIL_STUCK = 4;
const PASSING = [408, 429, 502, 503, 504, 511]; // these mend themselves, so nothing need be dropped

/**
 * Fires "trouble" when `line` changes, "delivered" with the tally of a deal that has no moves left,
 * and "refused elsewhere" with the outcome of a move that another tab sent.
 */
export const courier = new EventTarget();
const emit = (name, detail) => courier.dispatchEvent(new CustomEvent(name, { detail }));
const tabs = new BroadcastChannel("refusals");
tabs.onmessage = ({ data }) => emit("refused elsewhere", data);

/** How sending is going. `reply` is the latest that was no answer. */
export const line = { slow: false, failures: 0, reply: null };

/** The deal on this page, if there is one: its path, and what draws its replies. */
export const home = { path: null, receive: null };

const faults = new Map(); // move id → how often the server has failed on it
const tallies = new Map(); // path → {path, saved, lost, reason, won}
// The last move that was answered. The server dates it late by the time it spent on the way, and a
// move of another deal must not be dated before it, or their results would change places.
let latest = { path: null, datedBy: 0 };
let sending = false;
let held = false;
let takesTurns = true;
let wake = () => {};

export const isStuck = (move) => faults.get(move.id) >= FAULTS_UNTIL_STUCK;

/** Stops sending, on a page that is only passing through. */
export const holdDeliveries = () => (held = true);

/** Each deal's next move, the oldest first. */
export function nextMoves() {
  const firsts = new Map(unsaved().reverse().map((move) => [move.path, move]));
  return [...firsts.values()].sort((one, other) => one.madeAt - other.madeAt);
}

export async function deliver() {
  wake();
  if (held || sending) return;
  sending = true;
  takesTurns = true;
  try {
    while (unsaved().length) {
      const slow = setTimeout(note, SLOW_MS, { slow: true });
      const answered = await inTurn(sendNext);
      clearTimeout(slow);
      note({ slow: false, failures: answered ? 0 : line.failures + 1 });
      for (const tally of tallies.values()) {
        if (unsaved(tally.path).length) continue;
        tallies.delete(tally.path);
        emit("delivered", tally);
      }
      if (!answered) await pause();
    }
  } finally {
    sending = false;
    note({ failures: 0 });
  }
}

/** Gives up on a deal's moves. Later ones were chosen on the board after the first, so all go. */
export function abandon(path) {
  drop(unsaved(path));
  emit("delivered", { path, abandoned: true });
  wake();
}

function note(news) {
  Object.assign(line, news);
  emit("trouble");
}

/** Does the work in this tab's turn, to spare repeats. A repeat is harmless, so no tab waits long. */
async function inTurn(work) {
  let began = false;
  const begin = () => {
    began = true;
    return work();
  };
  try {
    const signal = AbortSignal.timeout(LONGEST_TURN_MS);
    if (takesTurns) return await navigator.locks.request("moves", { signal }, begin);
  } catch (error) {
    if (began) throw error;
    takesTurns = false; // the other tab is frozen, or this is plain http, which has no locks
  }
  return work();
}

async function sendNext() {
  const moves = nextMoves();
  const move = moves.find((next) => !isStuck(next)) ?? moves[0];
  if (!move) return true;
  const { path, action, version, madeAt } = move;
  // A hint that nobody is waiting for any more would spoil a clean win without being seen.
  if (action === "hint" && (followers(move).length || path !== home.path || madeAt < PAGE_ASKED_AT)) {
    drop([move], followers(move), version);
    return true;
  }
  const askedAt = Date.now();
  // The game's clock runs by when a move was made, not by when it got through.
  const waitedMs = Math.max(0, askedAt - (path === latest.path ? madeAt : Math.max(madeAt, latest.datedBy)));
  const fields = { version, waited: Math.min(waitedMs / 1000, 1e8) };
  const reply = await (COMMANDS.includes(action)
    ? post(`${path}/${action}`, fields)
    : post(`${path}/moves`, { move: action, ...fields }));
  if (refusalOfGame(reply)) {
    tallies.set(path, { path, lost: countOf(unsaved(path)), reason: refusalOfGame(reply) });
    drop(unsaved(path));
    if (path === home.path) location.reload();
    return true;
  }
  if (!isAnswer(reply, move)) {
    line.reply = reply;
    const isFault = reply?.status >= 400 && !PASSING.includes(reply.status) && !reply.lackedCookie;
    if (isFault) faults.set(move.id, (faults.get(move.id) ?? 0) + 1);
    return false;
  }
  latest = { path, datedBy: Date.now() - waitedMs };
  const outcome = settle(move, reply);
  const before = { saved: 0, lost: 0, ...tallies.get(path) };
  const saved = before.saved + (outcome.saved ?? 0);
  const lost = before.lost + (outcome.lost ?? 0);
  tallies.set(path, { path, reason: before.reason, ...outcome, saved, lost });
  if (outcome.reason) tabs.postMessage({ path, ...outcome });
  if (path === home.path) home.receive(reply, askedAt, outcome);
  return true;
}

function pause() {
  const asked = Math.min(line.reply?.headers.get("Retry-After") || 0, SHORT_LIMIT_SECONDS) * 1000 || 0;
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, Math.max(asked, Math.min(LONGEST_PAUSE_MS, 125 * 2 ** line.failures)));
  });
}

// Another tab sends its own moves, unless it is closed first.
let adopting;
store.addEventListener("change", () => {
  clearTimeout(adopting);
  adopting = setTimeout(() => sending || deliver(), ABANDONED_MS);
});
addEventListener("online", deliver);
document.addEventListener("visibilitychange", () => document.hidden || deliver());
