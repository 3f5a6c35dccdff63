// This deal's side of saving: it hands actions to the courier, and draws the boards that the server sends.

import { announce, report } from "../announce.js";
import { ask, htmxHasLoaded, leaveToTheServer } from "../fetching.js";
import { gameOnBoard, isDealPath, overhearOfGame, slugOf } from "../keeping/games.js";
import { setItem, storage } from "../keeping/storage.js";
import { boardIn, refusalOfGame } from "../saving/answers.js";
import { courier, deliver, home, SLOW_MS } from "../saving/courier.js";
import { causeOf } from "../saving/notices.js";
import { addMove, store, unsaved } from "../saving/store.js";
import { isInOtherLanguage, together, words } from "../words.js";
import { announceBoard, board, byId, emit, game, isBlank, say } from "./board.js";
import { finishChores, whenCardsAreMoving } from "./chores.js";
import { takeWatchedSeconds } from "./clock.js";
import { AUTOMATIC, forecast, forecastWith } from "./forecast.js";
import { keepThisGame, knownGame, nextVersion, path, waiting } from "./known_game.js";

const FIRST_REFRESH_PAUSE_MS = 1000;
const LONGEST_REFRESH_PAUSE_MS = 8000;
const FIRST_COACH_PAUSE_MS = 400;
const LONGEST_COACH_PAUSE_MS = 5000;
// What a blank table lacks, besides its board.
const SURROUNDINGS = "#masthead, #menu, #sharing, #give-up, #ask-resign";

const isPending = () => board().querySelector("#ending[data-pending]"); // the coach was late for it
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const whatShows = () => JSON.stringify([forecast().position, forecast().ending]);

let trouble = null; // {text, through}: a refusal, which stays in view until the board is past that version
let lacksSurroundings = isBlank();
let shownBefore; // what the player last had on the table

export const isAllSaved = () => !unsaved(path).length;

export function send(action, { isLeaving } = {}) {
  const [follows, version, watched] = [waiting().length > 0, nextVersion(), takeWatchedSeconds()];
  const ends = Boolean(forecastWith(action).ending);
  keepThisGame({ playedAt: Date.now(), watched: 0 });
  addMove({ path, action, version, follows, watched, automatic: AUTOMATIC, ends, isLeaving });
  trouble = follows && trouble ? { ...trouble, through: version + 1 } : null;
  shownBefore = whatShows();
  emit("sent", action);
  whenCardsAreMoving(() => {
    if (isDealPath(path)) setItem("last game", slugOf(path));
    report("unchecked", "");
    deliver();
  });
}

/** The page has changed by the time that this returns, so no tap can fall between two boards. */
const morph = (fresh) =>
  htmx.swap({ text: fresh.outerHTML, target: `#${fresh.id}`, swap: "outerMorph", sourceElement: game });

/** After a merge, another game may stand at the same version. */
const gameKey = ({ dataset }) => [dataset.version, dataset.standing, dataset.trail, dataset.blank].join();

function isInOtherLook({ documentElement: { dataset } }) {
  const { prefers, theme } = document.documentElement.dataset;
  return lacksSurroundings && "theme" in dataset && (dataset.prefers !== prefers || dataset.theme !== theme);
}

/** Draws the board in the answer to some moves, which has an `outcome`; or else in a whole page. */
function receive(reply, askedAt, outcome) {
  finishChores();
  const fresh = boardIn(reply);
  keepThisGame();
  if (!outcome) overhearOfGame(gameOnBoard(path, fresh), askedAt);
  // After an upgrade of the server, this page's scripts and styles may not fit its boards. Or the line
  // may have broken before htmx came.
  const cannotDraw = fresh.dataset.release !== board().dataset.release || !window.htmx;
  const isOutdated = cannotDraw || isInOtherLanguage(fresh) || isInOtherLook(reply.page);
  if (isOutdated && isAllSaved()) return leaveToTheServer(path);
  if (cannotDraw || Number(fresh.dataset.version) !== knownGame().version) return;
  const isNews = Boolean(outcome) || gameKey(fresh) !== gameKey(board());
  const [wasPending, wasBlank, hasChanged] = [isPending(), isBlank(), whatShows() !== shownBefore];
  shownBefore = whatShows();

  announceBoard(fresh);
  if (lacksSurroundings && !outcome && !isOutdated) fillSurroundings(reply.page);
  for (const part of reply.page.querySelectorAll("#figures, #beside")) {
    part.remove();
    part.removeAttribute("hx-swap-oob");
    morph(part);
  }
  if (isNews || wasPending) morph(fresh);
  else if (byId("rivals")) morph(fresh.querySelector("#rivals") ?? fresh);
  const isWorthTelling = hasChanged || outcome || (isNews && !wasBlank) || (wasPending && !isPending());
  if (isWorthTelling) tellOutcome(outcome ?? {}, hasChanged);
  waitForTheCoach();
  emit("answered");
}

function fillSurroundings(page) {
  lacksSurroundings = false;
  document.title = page.title;
  page.querySelectorAll(SURROUNDINGS).forEach(morph);
  // Once play has begun, a banner would move the cards under the player's finger.
  const news = page.getElementById("news");
  if (news && !(knownGame().playedAt > performance.timeOrigin)) document.body.prepend(news);
}

function tellOutcome({ reason, sequel, through }, hasChanged) {
  if (knownGame().version > trouble?.through) trouble = null;
  if (reason) {
    // The server's own line may hold a link, so it stays if it gives this reason.
    const message = byId("message");
    if (!message.textContent.includes(reason)) message.textContent = reason;
    if (sequel) message.append(" ", sequel);
    trouble = { text: message.textContent, through };
    announce(trouble.text);
  } else if (trouble) say(trouble.text, { refused: true });
  else if (!hasChanged || "signedOut" in board().dataset) announce(byId("said").value);
  else say(together(words(knownGame().version ? "game moved on" : "record moved on"), words("here it is")));
}

/** Says that the table shows only what this device knows, until the server has confirmed it. */
function sayUnchecked(cause) {
  if (!isBlank() || unsaved().length) return;
  const text = knownGame().version ? words("as last seen") : cause && words("play anyway");
  report("unchecked", together(cause, text), { isQuiet: true });
}

let refreshing = false;
let refreshAgain = false;
let endPause = () => {};

/** Fetches the page, for when its game may have changed without this page being answered. */
async function refresh() {
  refreshAgain = true;
  endPause();
  if (refreshing || document.hidden) return;
  refreshing = true;
  await htmxHasLoaded;
  let pause = FIRST_REFRESH_PAUSE_MS;
  for (; refreshAgain && !document.hidden; pause = Math.min(1.5 * pause, LONGEST_REFRESH_PAUSE_MS)) {
    refreshAgain = false;
    const [askedAt, slow] = [Date.now(), setTimeout(sayUnchecked, SLOW_MS, "")];
    const reply = await ask(path);
    clearTimeout(slow);
    if (reply?.status === 200 && boardIn(reply) && reply.page.getElementById("game")) {
      report("unchecked", "");
      receive(reply, askedAt);
    } else if (lacksSurroundings && (refusalOfGame(reply) || reply?.lackedCookie)) return leaveToTheServer(path);
    else sayUnchecked(causeOf(reply));
    if (lacksSurroundings || Number(board().dataset.version) !== knownGame().version) {
      if (!refreshAgain) await new Promise((resolve) => setTimeout((endPause = resolve), pause));
      refreshAgain = true;
    }
  }
  refreshing = false;
}

let isWaitingForCoach = false;

/** Asks for an ending again, less and less often, until it has all that the coach was late with. */
async function waitForTheCoach() {
  if (isWaitingForCoach) return;
  isWaitingForCoach = true;
  for (let pause = FIRST_COACH_PAUSE_MS; isPending(); pause = Math.min(1.5 * pause, LONGEST_COACH_PAUSE_MS)) {
    await sleep(pause);
    if (isPending()) await refresh();
  }
  isWaitingForCoach = false;
}

function redrawAsKept() {
  shownBefore = whatShows();
  emit("changed");
}

/** Takes up what an earlier page, or another tab, has left. */
export function resume() {
  Object.assign(home, { path, receive });
  shownBefore = whatShows();
  if (isBlank() || Number(board().dataset.version) !== knownGame().version) refresh();
  store.addEventListener("change", ({ detail }) => detail === path && refresh());
  storage.addEventListener("changed elsewhere", () => whatShows() === shownBefore || redrawAsKept());
  courier.addEventListener("delivered", ({ detail }) => {
    // Another deal's result changes the figures, and a dropped move may have been stored after all.
    if (detail.path === path && !detail.abandoned && !lacksSurroundings) return;
    redrawAsKept();
    refresh();
  });
  courier.addEventListener("refused elsewhere", ({ detail }) => {
    if (detail.path !== path) return;
    trouble = { text: together(detail.reason, detail.sequel), through: detail.through };
    say(trouble.text, { refused: true });
  });
  courier.addEventListener("no hint", () => say(words("hint offline"), { refused: true }));
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", () => endPause());
  waitForTheCoach();
}
