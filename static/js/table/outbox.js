// This deal's side of saving: it hands moves to the courier, and keeps the board up to date.

import { announce } from "../announce.js";
import { ask } from "../fetching.js";
import { boardIn } from "../saving/answers.js";
import { courier, deliver, home } from "../saving/courier.js";
import { add, PAGE_ASKED_AT, runFrom, store, unsaved, unsavedAt } from "../saving/store.js";
import { isInOtherLanguage, together, words } from "../words.js";
import { announceBoard, board, emit, game, say, version } from "./board.js";
import { finishChores, whenCardsAreMoving } from "./chores.js";

const RETRY_MS = 2000;
const FIRST_COACH_PAUSE_MS = 400;
const LONGEST_COACH_PAUSE_MS = 5000;
const { path } = game.dataset;
const rivals = () => document.getElementById("rivals"); // a challenge's standings, in the ending
const isPending = () => board().querySelector("#ending[data-pending]"); // the coach was late for it

let askedAt = PAGE_ASKED_AT; // when the board was asked for
let drawnAt = Date.now();
let trouble = null; // {text, through}: a refusal, which stays in view until the board is past that version

/** The moves that the server's board doesn't show yet, oldest first. */
export const waiting = () => runFrom(version(), unsavedAt(askedAt, path));

export const isAhead = () => waiting().some(({ action }) => action !== "hint");
export const isAllSaved = () => !unsaved(path).length;

export function send(action) {
  const ahead = waiting().length;
  add({ path, action, version: version() + ahead, follows: ahead > 0 });
  trouble = ahead && trouble ? { ...trouble, through: version() + ahead + 1 } : null;
  emit("sent", action);
  whenCardsAreMoving(deliver);
}

/** The page has changed by the time that this returns, so no tap can fall between two boards. */
const morph = (fresh) =>
  htmx.swap({ text: fresh.outerHTML, target: `#${fresh.id}`, swap: "outerMorph", sourceElement: game });

/** After a merge, another game may stand at the same version. */
const gameKey = ({ dataset }) => [dataset.version, dataset.steps, dataset.standing, dataset.position].join();

/** Draws the board in a reply to a move, or else in a whole page. Never an older one. */
function receive(reply, asked, outcome) {
  finishChores();
  const fresh = boardIn(reply);
  const advance = Number(fresh.dataset.version) - version();
  if (advance < 0 && asked < drawnAt) return;
  // After an upgrade of the server, this page's scripts and styles may not fit its boards.
  const isOtherRelease = fresh.dataset.release !== board().dataset.release;
  if ((isOtherRelease || isInOtherLanguage(fresh)) && isAllSaved()) return location.reload();
  if (isOtherRelease) return;
  const isOurs = advance <= waiting().length;
  const isNews = Boolean(outcome) || gameKey(fresh) !== gameKey(board());
  [askedAt, drawnAt] = [Math.max(askedAt, asked), Date.now()];

  const wasPending = isPending();
  const whole = reply.page.getElementById("trail");
  const jumped = advance < 0 || advance > 1;
  announceBoard(fresh, { whole, jumped });
  for (const part of reply.page.querySelectorAll("#figures, #beside")) {
    part.remove();
    part.removeAttribute("hx-swap-oob");
    morph(part);
  }
  if (isNews || wasPending) morph(fresh);
  else if (rivals()) morph(fresh.querySelector("#rivals") ?? fresh);
  if (!whole && jumped) refresh();
  if (isNews || (wasPending && !isPending())) tell(outcome ?? {}, isOurs);
  waitForTheCoach();
  emit("answered");
}

function tell({ reason, sequel, through }, isOurs) {
  if (version() > trouble?.through) trouble = null;
  if (reason) {
    // The server's own line may hold a link, so it stays if it gives this reason.
    const message = document.getElementById("message");
    if (!message.textContent.includes(reason)) message.textContent = reason;
    if (sequel) message.append(" ", sequel);
    trouble = { text: message.textContent, through };
    announce(trouble.text);
  } else if (trouble) say(trouble.text, { refused: true });
  else if (isOurs) announce(document.getElementById("said").value);
  else say(together(words("game moved on"), words("here it is")));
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

let isWaitingForCoach = false;

/** Asks for an ending again, less and less often, until it has all that the coach was late with. */
async function waitForTheCoach() {
  if (isWaitingForCoach) return;
  isWaitingForCoach = true;
  for (let pause = FIRST_COACH_PAUSE_MS; isPending(); pause = Math.min(1.5 * pause, LONGEST_COACH_PAUSE_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (isPending()) await refresh();
  }
  isWaitingForCoach = false;
}

/** Takes up what an earlier page, or another tab, has left. */
export function resume() {
  Object.assign(home, { path, receive });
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
  courier.addEventListener("refused elsewhere", ({ detail }) => {
    if (detail.path !== path) return;
    trouble = { text: together(detail.reason, detail.sequel), through: detail.through };
    say(trouble.text, { refused: true });
  });
  document.addEventListener("visibilitychange", refresh);
  waitForTheCoach();
}
