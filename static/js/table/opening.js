// On a blank table from the service worker, chooses the deal that the address stands for, and makes the page that
// deal's. It runs before the table's other scripts. A deal that this browser doesn't have is left to the server.

import { today } from "../dates.js";
import { leaveToTheServer } from "../fetching.js";
import { dealSpare, gameToResume, keptGame, keptGames, slugOf, untouchedSpare } from "../keeping/games.js";
import { getItem } from "../keeping/storage.js";
import { unsaved } from "../saving/store.js";
import { dailyTitle, dayInWords, words } from "../words.js";
import { byId, game, isBlank } from "./board.js";

const FROM_THE_FRONT = "#front"; // `/` was given another solitaire's blank table, and has led on to this one

function addressThatResumes() {
  if (location.hash === FROM_THE_FRONT) return "/";
  return location.pathname.split("/").length === 2 && location.pathname;
}

/** The address that was asked for, if it leaves the choice of a game to resume: `/` or `/{game}`. */
export const resumedFrom = isBlank() && addressThatResumes();

function gameAtAddress() {
  const [, slug, deal, day = today()] = location.pathname.split("/");
  if (deal === "daily") return keptGames(slug).find((kept) => kept.day === day && day <= today());
  if (deal === "new") return dealSpare(slug);
  if (deal) return keptGame(location.pathname);
  // A number may have been typed after a #; and moves may wait on a game that was never kept.
  if (location.hash || unsaved().some((move) => !keptGame(move.path))) return undefined;
  const usual = slug || (getItem("last game") ?? game.dataset.defaultGame);
  return gameToResume(usual) ?? untouchedSpare(usual) ?? dealSpare(usual);
}

/** Writes a deal's number wherever the page has the blank one. */
function writeNumber(number) {
  const blank = game.dataset.path.split("/")[2];
  const nodes = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    for (const node of nodes.currentNode.attributes ?? [nodes.currentNode]) {
      if (node.nodeValue.includes(blank)) node.nodeValue = node.nodeValue.replaceAll(blank, number);
    }
  }
}

function nameTheDay(slug, day) {
  document.title = `${dailyTitle(slug, day)} · Monte`;
  const time = { id: "day", dateTime: day, textContent: dayInWords(day) };
  document.querySelector("h1").append(" ", Object.assign(document.createElement("time"), time));
}

function becomeDeal({ path, day, grade, version, standing }) {
  history.replaceState(null, "", resumedFrom ? path : path + location.hash);
  writeNumber(path.split("/")[2]);
  Object.assign(byId("board").dataset, { version, standing });
  if (day) nameTheDay(slugOf(path), day);
  if (grade) byId("difficulty")?.append(words(`grade ${grade}`));
  else byId("difficulty")?.remove();
  document.body.classList.remove("blank");
}

if (isBlank()) {
  const found = gameAtAddress();
  if (found && slugOf(found.path) === slugOf(game.dataset.path)) becomeDeal(found);
  else {
    if (found) location.replace(found.path + FROM_THE_FRONT);
    else leaveToTheServer(location.pathname);
    await new Promise(() => {}); // nothing more of this page is to run
  }
}
