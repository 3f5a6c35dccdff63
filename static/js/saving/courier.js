// Sends the stored moves from any page, each retried until it is answered. They go in the order of
// play, across deals too, because the order of results decides streaks and rescues.

import { htmxHasLoaded, leaveToTheServer, post } from "../fetching.js";
import { forgetGame } from "../keeping/games.js";
import { COMMANDS, followers, isAnswer, refusalOfGame, settleBatch, SHORT_LIMIT_SECONDS } from "./answers.js";
import { dropPractice, practiceToSend, sendPractice } from "./practice.js";
import { countOf, dropMoves, PAGE_ASKED_AT, runFrom, store, unsaved } from "./store.js";

const MOVES_A_REQUEST = 80; // with their times, they fit the server's limit on a request's size
const LATE_MS = 5000;
export const SLOW_MS = 1200;
const LONGEST_PAUSE_MS = 4000;
const LONGEST_TURN_MS = 3000;
const ABANDONED_MS = 3000;
const FAULTS_UNTIL_STUCK = 4;
const PASSING = [408, 429, 502, 503, 504, 511]; // these mend themselves, so nothing need be dropped

/**
 * Fires "trouble" when `line` changes, "delivered" with the tally of a deal that has no moves left,
 * "refused elsewhere" with the outcome of a move that another tab sent, "set aside" with what became of
 * moves that another device got ahead of, and "no hint" when one was dropped for want of a connection.
 */
export const courier = new EventTarget();
const tell = (name, detail) => courier.dispatchEvent(new CustomEvent(name, { detail }));
const tabs = new BroadcastChannel("refusals");
tabs.onmessage = ({ data }) => tell("refused elsewhere", data);

/** How sending is going. `reply` is the latest that was no answer. */
export const line = { slow: false, failures: 0, reply: null };

/** The deal on this page, if there is one: its path, and what draws its replies. */
export const home = { path: null, receive: null };

const faults = new Map(); // move id → how often the server has failed on it
const tallies = new Map(); // path → {path, saved, lost, reason, won}
// The last move that was answered. The server dates it late by the time it spent on the way, and a
// move of another deal must not be dated before it, or their results would change places.
let lastAnswered = { path: null, datedBy: 0 };
let isDelivering = false;
let isOnHold = false;
let takesTurns = true;
let wake = () => {};

export const isStuck = (move) => faults.get(move.id) >= FAULTS_UNTIL_STUCK;

/** Stops sending, on a page that is only passing through. */
export const holdDeliveries = () => (isOnHold = true);

/** Each deal's next move, the oldest first. */
export function nextMoves() {
  const firsts = new Map();
  for (const move of unsaved()) if (!firsts.has(move.path)) firsts.set(move.path, move);
  return [...firsts.values()].sort((one, other) => one.madeAt - other.madeAt);
}

export async function deliver() {
  wake();
  if (isOnHold || isDelivering) return;
  isDelivering = true;
  takesTurns = true;
  try {
    await htmxHasLoaded; // it draws the replies
    while (unsaved().length || practiceToSend().length) {
      const slow = setTimeout(noteLine, SLOW_MS, { slow: true });
      const answered = await inTurn(sendNext);
      clearTimeout(slow);
      noteLine({ slow: false, failures: answered ? 0 : line.failures + 1 });
      for (const tally of tallies.values()) {
        if (unsaved(tally.path).length) continue;
        tallies.delete(tally.path);
        tell("delivered", tally);
      }
      if (!answered) await pauseBeforeRetry();
    }
  } finally {
    isDelivering = false;
    noteLine({ failures: 0 });
  }
}

/** Gives up on a deal's moves. Later ones were chosen on the board after the first, so all go. */
export function giveUpOn(path) {
  dropMoves(unsaved(path));
  tell("delivered", { path, abandoned: true });
  wake();
}

function noteLine(news) {
  Object.assign(line, news);
  tell("trouble");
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

/** A command goes alone. A move takes along those after it, up to where another deal's next move was made. */
function batchFrom(first) {
  if (COMMANDS.includes(first.action)) return [first];
  const others = nextMoves().filter((move) => move.path !== first.path && !isStuck(move));
  const goesAlong = ({ action, automatic, follows, madeAt }) =>
    follows && !COMMANDS.includes(action) && automatic === first.automatic && !(madeAt > others[0]?.madeAt);
  const later = runFrom(first.version + 1, unsaved(first.path)).slice(0, MOVES_A_REQUEST - 1);
  const end = later.findIndex((move) => !goesAlong(move));
  return [first, ...(end < 0 ? later : later.slice(0, end))];
}

function postBatch(batch, waitedMs) {
  const [{ path, action, version, automatic = "" }] = batch;
  const isCommand = COMMANDS.includes(action);
  const fields = new URLSearchParams({ version, automatic });
  for (const move of batch) {
    if (!isCommand) fields.append("move", move.action);
    fields.append("waited", Math.min(waitedMs(move) / 1000, 1e8));
    fields.append("watched", move.watched ?? "");
  }
  return post(`${path}/${isCommand ? action : "moves"}`, fields);
}

const dropHint = (hint) => dropMoves([hint], followers(hint), hint.version);

async function sendSetAside(practice) {
  const { reply, isAnswered, review } = await sendPractice(practice);
  if (!isAnswered) noteFailure(practice, reply);
  if (!isAnswered && !isStuck(practice)) return false;
  dropPractice(practice);
  tell("set aside", { path: practice.path, count: practice.log.length, review });
  return true;
}

/** Sends one request. Resolves to whether Monte answered it. */
async function sendNext() {
  const moves = nextMoves();
  const move = moves.find((next) => !isStuck(next)) ?? moves[0];
  if (!move) return practiceToSend().length ? sendSetAside(practiceToSend()[0]) : true;
  const { path, action, madeAt } = move;
  // A hint that nobody is waiting for any more would spoil a clean win without being seen.
  if (action === "hint" && (followers(move).length || path !== home.path || madeAt < PAGE_ASKED_AT)) {
    dropHint(move);
    return true;
  }
  const [batch, askedAt] = [batchFrom(move), Date.now()];
  // A game is dated by when its moves were made, not by when they got through.
  const notBefore = path === lastAnswered.path ? 0 : lastAnswered.datedBy;
  const waitedMs = (one) => Math.max(0, askedAt - Math.max(one.madeAt, notBefore));
  const reply = await postBatch(batch, waitedMs);
  if (refusalOfGame(reply)) {
    tallies.set(path, { path, lost: countOf(unsaved(path)), reason: refusalOfGame(reply) });
    dropMoves(unsaved(path));
    forgetGame({ path });
    if (path === home.path) leaveToTheServer(path);
    return true;
  }
  if (!isAnswer(reply, batch)) {
    noteFailure(move, reply);
    return false;
  }
  lastAnswered = { path, datedBy: Date.now() - waitedMs(batch.at(-1)) };
  const hadToWait = line.failures > 0 || askedAt - madeAt > LATE_MS || (madeAt < PAGE_ASKED_AT && !move.isLeaving);
  const outcome = settleBatch(batch, reply, { askedAt, hadToWait });
  const before = { saved: 0, lost: 0, ...tallies.get(path) };
  const sums = { saved: before.saved + outcome.saved, lost: before.lost + (outcome.lost ?? 0) };
  tallies.set(path, { path, reason: before.reason, ...outcome, ...sums });
  if (outcome.reason) tabs.postMessage({ path, ...outcome });
  if (path === home.path) home.receive(reply, askedAt, outcome);
  return true;
}

function noteFailure(move, reply) {
  line.reply = reply;
  const isFault = reply?.status >= 400 && !PASSING.includes(reply.status) && !reply.lackedCookie;
  if (isFault) faults.set(move.id, (faults.get(move.id) ?? 0) + 1);
  // A busy coach is worth waiting for, but a hint that came after a tunnel would come unasked.
  const hint = !reply?.device && unsaved(home.path).findLast(({ action }) => action === "hint");
  if (!hint) return;
  dropHint(hint);
  tell("no hint");
}

function pauseBeforeRetry() {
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
  adopting = setTimeout(() => isDelivering || deliver(), ABANDONED_MS);
});
addEventListener("online", deliver);
document.addEventListener("visibilitychange", () => document.hidden || deliver());
