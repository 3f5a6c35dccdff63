// Draws the boards that the server sends, and says so if one changes what the player had on the table.

import { announce } from "../announce.js";
import { leaveToTheServer } from "../fetching.js";
import { forgetGamesBut, gameOnBoard, overhearOfGame } from "../keeping/games.js";
import { getItem, storage } from "../keeping/storage.js";
import { boardIn } from "../saving/answers.js";
import { courier } from "../saving/courier.js";
import { isInOtherLanguage, together, words } from "../words.js";
import { announceBoard, board, byId, emit, game, isBlank, on, say } from "./board.js";
import { finishChores } from "./chores.js";
import { forecast } from "./forecast.js";
import { isAllSaved, keepThisGame, knownGame, nextVersion, path, waiting } from "./known_game.js";

// What a blank table lacks, besides its board.
const SURROUNDINGS = "#masthead, #menu, #deals, #sharing, #give-up, #ask-resign, #cleared";

/** Whether the coach was late for the ending that shows. */
export const isPending = () => board().querySelector("#ending[data-pending]");
const whatShows = () => JSON.stringify([forecast().position, forecast().ending]);

/** Whether this is a blank table that has yet to get its real page. */
export let lacksSurroundings = isBlank();
let trouble = null; // {text, through}: a refusal, which stays in view until the board is past that version
let shownBefore = whatShows(); // what the player last had on the table

/** The page has changed by the time that this returns, so no tap can fall between two boards. */
const morph = (fresh) =>
  htmx.swap({ text: fresh.outerHTML, target: `#${fresh.id}`, swap: "outerMorph", sourceElement: game });

/** After a merge, another game may stand at the same version. */
const gameKey = ({ dataset }) => [dataset.version, dataset.standing, dataset.trail, dataset.blank].join();

/** The preferences that a page was drawn with. */
const lookOf = ({ documentElement: { dataset } }) => Object.values(dataset).join(" ").match(/\S+/g)?.sort().join();
const isInOtherLook = (page) =>
  lacksSurroundings && !getItem("choices") && lookOf(page) && lookOf(page) !== lookOf(document);

/** Draws the board in the answer to some moves, which has an `outcome`; or else in a whole page. */
export function receive(reply, askedAt, outcome) {
  finishChores();
  const fresh = boardIn(reply);
  keepThisGame();
  if ("signedOut" in fresh.dataset) forgetGamesBut(path);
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

/** Shows the kept game, after something other than this page's own play has changed it. */
export function redrawAsKept() {
  shownBefore = whatShows();
  emit("changed");
}

on("sent", () => {
  trouble = trouble && waiting().length > 1 ? { ...trouble, through: nextVersion() } : null;
  shownBefore = whatShows();
});
storage.addEventListener("changed elsewhere", () => whatShows() === shownBefore || redrawAsKept());
courier.addEventListener("refused elsewhere", ({ detail }) => {
  if (detail.path !== path) return;
  trouble = { text: together(detail.reason, detail.sequel), through: detail.through };
  say(trouble.text, { refused: true });
});
courier.addEventListener("no hint", () => say(words("hint offline"), { refused: true }));
