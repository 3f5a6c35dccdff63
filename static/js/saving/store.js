// Moves on their way to the server, kept where they outlive the tab and every tab can see them.
//
// A move is {id, path, action, version, follows, device, madeAt, savedAt}. It is played on that
// version, so the server plays it once however often it is sent. It `follows` if it was made while
// others waited. Each has a key of its own, so that two tabs never overwrite each other's. A saved
// move stays a while, for the sake of a page that was drawn before it was saved.

const PREFIX = "move:";
const SAVED_STAYS_MS = 5 * 60_000;

export const PAGE_ASKED_AT = Date.now() - performance.now();

// The id of the token that this page was drawn for.
const DEVICE = document.querySelector("meta[name=device]")?.content;

const refused = new Map(); // what the browser would not store; it lasts as long as the page
let known = null; // every move, by id. One press asks many times, so they are read once in each task.

/** Fires "change". If another tab has finished with a move, `detail` is the path of its deal. */
export const store = new EventTarget();
const changed = (detail) => store.dispatchEvent(new CustomEvent("change", { detail }));

function parse(text) {
  try {
    const move = JSON.parse(text);
    return move.path.startsWith("/") && Number.isInteger(move.version) ? move : null;
  } catch {
    return null;
  }
}

function stored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => parse(localStorage.getItem(key))).filter(Boolean);
  } catch {
    return [];
  }
}

function put(move) {
  known?.set(move.id, move);
  try {
    localStorage.setItem(PREFIX + move.id, JSON.stringify(move));
    refused.delete(move.id);
  } catch {
    refused.set(move.id, move);
  }
}

function remove({ id }) {
  known?.delete(id);
  refused.delete(id);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Storage is off, so the move was never in it.
  }
}

/** What the server can order for every move: after a deletion, staying signed out, and rejoining. */
const ORDERS = {
  "moves-forget": remove,
  "moves-forget-held": (move) => move.held && remove(move),
  "moves-release": (move) => move.held && put({ ...move, held: false }),
};

/** Carries out the server's orders. Each is a cookie, which stays until then. */
function obeyOrders() {
  for (const cookie of document.cookie.split("; ")) {
    const [name] = cookie.split("=");
    if (!Object.hasOwn(ORDERS, name)) continue;
    [...known.values()].forEach(ORDERS[name]);
    document.cookie = `${name}=; Max-Age=0; Path=/`;
  }
}

function all() {
  if (!known) {
    known = new Map([...stored(), ...refused.values()].map((move) => [move.id, move]));
    queueMicrotask(() => (known = null));
    obeyOrders();
  }
  return [...known.values()];
}

/** The moves of one deal or of all, in the order of play. */
function moves(path) {
  const found = all().filter((move) => !move.held && (!path || move.path === path));
  return found.sort((one, other) => one.version - other.version || one.madeAt - other.madeAt);
}

export const unsaved = (path) => moves(path).filter((move) => !move.savedAt);

/** The moves that a page asked for at that time may not show. */
export const unsavedAt = (time, path) => moves(path).filter((move) => !move.savedAt || move.savedAt >= time);

/** The moves that follow on from a version without a break. */
export function runFrom(version, list) {
  const run = [];
  for (const move of list) if (move.version === version + run.length) run.push(move);
  return run;
}

/** Counts moves as the player does: a hint is none. */
export const countOf = (list) => list.filter((move) => move.action !== "hint").length;

const sweep = (now) => moves().filter(({ savedAt }) => savedAt < now - SAVED_STAYS_MS).forEach(remove);
sweep(PAGE_ASKED_AT);

export function add(move) {
  put({ ...move, device: DEVICE, id: `${Date.now()}-${Math.random().toString(36).slice(2)}`, madeAt: Date.now() });
  changed();
}

export function markSaved(move) {
  put({ ...move, savedAt: Date.now() });
  sweep(Date.now());
  changed();
}

/** Drops some moves, and has others follow on from a version in their place. */
export function drop(dropped, kept = [], version = 0) {
  kept.forEach((move, index) => put({ ...move, version: version + index }));
  dropped.forEach(remove);
  changed();
}

export const forgetAll = () => drop(all());

/** Sets moves aside while their record is out of reach: `until` this device "rejoins", or their "token" is back. */
export function hold(list, until) {
  list.forEach((move) => put({ ...move, held: true, until }));
  changed();
}

for (const move of all()) {
  if (move.held && move.until === "token" && move.device === DEVICE) put({ ...move, held: false });
}

addEventListener("storage", ({ key, oldValue }) => {
  const before = parse(oldValue);
  if (!key || key.startsWith(PREFIX)) changed(before && !before.savedAt ? before.path : null);
});

addEventListener("beforeunload", (event) => {
  if ([...refused.values()].some((move) => !move.savedAt)) event.preventDefault();
});
