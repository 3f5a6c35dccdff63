// The page for when Monte can't be reached. It stands at the address that was asked for.

import { today } from "./dates.js";
import { isReachable } from "./fetching.js";
import { gameToResume, keptGames, sparesOf } from "./keeping/games.js";
import { isRefused, removeItem, setItem } from "./keeping/storage.js";
import { countOf, unsaved } from "./saving/store.js";
import { words } from "./words.js";

const PAUSE_MS = 2000;

const waitingHere = countOf(unsaved());
if (waitingHere) document.getElementById("waiting").textContent = words("waiting here", { count: waitingHere });

setItem("trial", true);
if (isRefused()) document.getElementById("safe").textContent = words("no storage");
removeItem("trial");

const needs = [...document.querySelectorAll("[data-for]")];
needs.find((line) => new RegExp(line.dataset.for).test(location.pathname)).hidden = false;

for (const row of document.querySelectorAll("[data-game]")) {
  const slug = row.dataset.game;
  const [play, daily] = row.querySelectorAll("a");
  play.hidden = !gameToResume(slug) && !sparesOf(slug).length;
  daily.hidden = !keptGames(slug).some(({ day }) => day === today());
  row.hidden = play.hidden && daily.hidden;
  if (!row.hidden) document.getElementById("playable").hidden = false;
}

const comeBack = () => (location.pathname === "/offline" ? location.replace("/") : location.reload());

async function lookForMonte() {
  if (await isReachable()) comeBack();
  else setTimeout(lookForMonte, PAUSE_MS);
}

document.getElementById("again").addEventListener("click", (event) => {
  event.preventDefault();
  comeBack();
});
setTimeout(lookForMonte, PAUSE_MS);
