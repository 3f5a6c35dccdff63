// Actions on their way to the server: one at a time, in order, each retried until answered.

import { announce, toast } from "../announce.js";
import { board, card, cardsOf, emit, game, say } from "./board.js";

const OWN_ROUTE = ["restart", "resign", "hint"];
const SLOW_MS = 1200;
const LONGEST_PAUSE_MS = 4000;
const KEY = `outbox:${game.dataset.path}`;

/** Oldest first, each {action, version}. A retry keeps its version, which makes it harmless. */
export const waiting = [];

let draining = null;
let trouble = ""; // stays in view while the moves behind it are answered
let wake = () => {};

export function send(action) {
  waiting.push({ action });
  keep();
  emit("sent", action);
  start();
}

/** Resolves once the server has answered everything. */
export const settled = () => draining ?? Promise.resolve();

/** Takes up what a reload interrupted. */
export function resume() {
  try {
    waiting.push(...JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
  } catch {
    // Storage is off; the moves live as long as the page.
  }
  if (waiting.length) start();
}

function keep() {
  try {
    if (waiting.length) sessionStorage.setItem(KEY, JSON.stringify(waiting));
    else sessionStorage.removeItem(KEY);
  } catch {
    // As above.
  }
}

function start() {
  draining ??= drain().finally(() => (draining = null));
}

async function drain() {
  let failures = 0;
  while (waiting.length) {
    const next = waiting[0];
    next.version ??= board().dataset.version;
    keep();
    const slow = setTimeout(() => failures || toast("Saving…"), SLOW_MS);
    const reply = await post(next);
    clearTimeout(slow);
    if (!reply || (!reply.drawn && reply.status >= 500)) {
      const moves = waiting.length === 1 ? "1 move is" : `${waiting.length} moves are`;
      toast(`${reply?.reason ?? "No connection."} ${moves} not saved yet. Retrying…`);
      await pause(Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++));
      continue;
    }
    failures = 0;
    toast("");
    answered(waiting.shift(), reply);
  }
}

function answered({ action, version }, reply) {
  const refused = reply.status !== 200;
  const message = reply.drawn ? document.getElementById("message").textContent : reply.reason;
  if (refused) trouble = message;
  // Waiting moves were chosen on the board that was expected, which another tab may have changed.
  const elsewhere = Number(board().dataset.version) > Number(version) + (refused ? 0 : 1);
  if (elsewhere && !refused) trouble = "This game has moved on in another tab. Here it is now.";
  if (elsewhere || !reply.drawn) dropFrom(0);
  // Pairs name their cards, so they still hold after a refused one. A press of the stock may not.
  else if (refused && cardsOf(action).length) dropFrom(waiting.findIndex((next) => !cardsOf(next.action).length));
  // A King that the server removed by itself needs no second removal.
  while (waiting[0]?.action.length === 2 && !card(waiting[0].action)) waiting.shift();
  keep();
  if (trouble) say(trouble, { refused: true });
  else announce(board().dataset.said);
  if (!waiting.length) trouble = "";
  emit("answered", { action, refused });
}

function dropFrom(index) {
  const dropped = index < 0 ? 0 : waiting.splice(index).length;
  if (dropped) trouble += ` ${dropped} later ${dropped === 1 ? "move was" : "moves were"} not played.`;
}

/** Resolves to nothing if no whole reply came. Only a board is ever swapped in. */
async function post({ action, version }) {
  let reply;
  const inspect = (event) => {
    const { text, response } = event.detail.ctx;
    reply = { status: response.status, drawn: text.includes('id="board"') };
    if (reply.drawn) return;
    event.preventDefault();
    const page = new DOMParser().parseFromString(text, "text/html");
    reply.reason = page.getElementById("reason")?.textContent ?? "The server isn't answering.";
  };
  game.addEventListener("htmx:after:request", inspect);
  const own = OWN_ROUTE.includes(action);
  await htmx.ajax("POST", `${game.dataset.path}/${own ? action : "moves"}`, {
    source: game,
    target: "#board",
    swap: "outerMorph",
    values: own ? { version } : { move: action, version },
  });
  game.removeEventListener("htmx:after:request", inspect);
  return reply;
}

function pause(ms) {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, ms);
  });
}

addEventListener("online", () => wake());
addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
