// Moves on their way to the server. Each has a key of its own, so that two tabs never overwrite each other's.
//
// A move is {id, path, action, version, follows, device, madeAt, watched, automatic, ends, isLeaving}. It is
// played on that version, so the server plays it once however often it is sent. It `follows` if it was made while
// others waited, `ends` if the game is then over, and `isLeaving` if it gives the game up for a new deal.

import { getItem, isRefused, itemsUnder, removeItem, removeItemsUnder, setItem, storage } from "../keeping/storage.js";

const MOVE = "move:";

export const PAGE_ASKED_AT = Date.now() - performance.now();

// The id of the token that this page was drawn for. A blank table is drawn for nobody, so it takes the last one.
export const DEVICE = document.querySelector("meta[name=device]")?.content ?? getItem("device");

/** Fires "change". If another tab has finished with a move, `detail` is the path of its deal. */
export const store = new EventTarget();
const tellOfChange = (detail) => store.dispatchEvent(new CustomEvent("change", { detail }));

const putMove = (move) => setItem(MOVE + move.id, move);
const removeMove = (move) => removeItem(MOVE + move.id);
const storedMoves = () => itemsUnder(MOVE).filter((move) => move.path && Number.isInteger(move.version));
const heldMoves = () => storedMoves().filter((move) => move.held && !isOtherPlayers(move));
const isOtherPlayers = (move) => move.awaitsTurn && move.device !== DEVICE;
const releaseMove = (move) => putMove({ ...move, held: false, awaitsTurn: false });

let lastTurn = getItem("turn");

/** A page that was drawn for one player must not play for the next. The one that chose them is on its way already. */
function leaveAfterTurn() {
  const turn = getItem("turn");
  if (turn !== lastTurn && turn !== DEVICE && location.pathname !== "/turns") location.reload();
  lastTurn = turn;
}

/** What the server can order: after a deletion, staying signed out, joining a record, and a change of player. */
const ORDERS = {
  "moves-forget"() {
    const others = storedMoves().filter(isOtherPlayers);
    removeItemsUnder("");
    others.forEach(putMove);
  },
  "moves-forget-held": () => heldMoves().forEach(removeMove),
  "moves-release"() {
    heldMoves().forEach(releaseMove);
    // The other record may have played any of these deals. Waiting moves still need the game that they follow.
    for (const { path } of itemsUnder("game:")) if (!unsaved(path).length) removeItem(`game:${path}`);
  },
  "moves-turn"(device) {
    for (const move of storedMoves()) putMove({ ...move, held: true, until: move.held ? move.until : "token", awaitsTurn: true });
    ["game:", "choices"].forEach(removeItemsUnder);
    ["device", "turn"].forEach((key) => setItem(key, device));
    leaveAfterTurn();
  },
};

let hasLookedForOrders = false; // in this task

/** Carries out the server's orders. Each is a cookie, which stays until then. */
export function obeyOrders() {
  if (hasLookedForOrders) return;
  hasLookedForOrders = true;
  queueMicrotask(() => (hasLookedForOrders = false));
  for (const cookie of document.cookie.split("; ")) {
    const [name, value] = cookie.split("=");
    if (!Object.hasOwn(ORDERS, name)) continue;
    document.cookie = `${name}=; Max-Age=0; Path=/`;
    ORDERS[name](value);
  }
}

let sorted = {}; // twenty games may be waiting, and one press asks many times

/** The moves of one deal or of all; each deal's in the order of play. */
export function unsaved(path) {
  obeyOrders();
  if (sorted.from !== itemsUnder(MOVE)) {
    const all = storedMoves().filter((move) => !move.held && !move.savedAt);
    all.sort((one, other) => one.version - other.version || one.madeAt - other.madeAt);
    sorted = { from: itemsUnder(MOVE), all, byPath: {} };
  }
  return path ? (sorted.byPath[path] ??= sorted.all.filter((move) => move.path === path)) : sorted.all;
}

export const whenAllSaved = () =>
  new Promise((resolve) => {
    if (!unsaved().length) resolve();
    else store.addEventListener("change", () => resolve(whenAllSaved()), { once: true });
  });

/** The moves that follow on from a version without a break. */
export function runFrom(version, list) {
  const run = [];
  for (const move of list) if (move.version === version + run.length) run.push(move);
  return run;
}

/** Counts moves as the player does: a hint is none. */
export const countOf = (list) => list.filter((move) => move.action !== "hint").length;

export function addMove(move) {
  putMove({ ...move, device: DEVICE, id: `${Date.now()}-${Math.random().toString(36).slice(2)}`, madeAt: Date.now() });
  tellOfChange();
}

/** Drops some moves, and has others follow on from a version in their place. */
export function dropMoves(dropped, kept = [], version = 0) {
  kept.forEach((move, index) => putMove({ ...move, version: version + index }));
  dropped.forEach(removeMove);
  tellOfChange();
}

/** Sets moves aside while their record is out of reach: `until` this device "rejoins", or their "token" is back. */
export function holdMoves(list, until) {
  list.forEach((move) => putMove({ ...move, held: true, until }));
  tellOfChange();
}

/** Takes up the moves that were waiting for this page's token. */
export function releaseOwnMoves() {
  obeyOrders();
  heldMoves()
    .filter((move) => move.until === "token" && (move.device ?? DEVICE) === DEVICE)
    .forEach(releaseMove);
}

releaseOwnMoves();
if (DEVICE && (document.getElementById("game") || getItem("device"))) setItem("device", DEVICE);
storedMoves().filter((move) => move.savedAt).forEach(removeMove); // release 2.0 kept these a while

storage.addEventListener("changed elsewhere", leaveAfterTurn);
document.addEventListener("visibilitychange", leaveAfterTurn);

const changedElsewhere = new Set(); // another tab drops a whole request's moves at once, which is one piece of news

storage.addEventListener("changed elsewhere", ({ detail: { key, before } }) => {
  if (key && !key.startsWith(MOVE)) return;
  if (!changedElsewhere.size) setTimeout(tellOfChangesElsewhere);
  changedElsewhere.add(before?.path);
});

function tellOfChangesElsewhere() {
  const paths = [...changedElsewhere];
  changedElsewhere.clear();
  paths.forEach(tellOfChange);
}

addEventListener("beforeunload", (event) => isRefused(MOVE) && event.preventDefault());
