// Where the browser and the server disagree on which deal the player came for.

import { ask } from "../fetching.js";
import { slugOf } from "../keeping/games.js";
import { holdDeliveries } from "../saving/courier.js";
import { unsaved } from "../saving/store.js";
import { game, on } from "./board.js";
import { path } from "./known_game.js";
import { resumedFrom } from "./opening.js";

const frontPageOf = game.dataset.resumes; // a game's slug, or "any"
const resumedByServer = frontPageOf ?? new URLSearchParams(location.search).get("resume");

/** The server resumed a game, or dealt one, without knowing of the moves that wait here. */
function lastPlayed() {
  const moves = unsaved().filter((move) => resumedByServer === "any" || move.path.startsWith(`/${resumedByServer}/`));
  const last = moves.sort((one, other) => one.madeAt - other.madeAt).at(-1);
  return last && !last.isLeaving ? last.path : path;
}

/** This browser resumed a game, or dealt one, without knowing what was played on other devices. */
async function followOtherDevices() {
  let hasActed = false;
  on("sent", () => (hasActed = true));
  const reply = await ask(resumedFrom, { redirect: "follow" });
  const theirs = reply?.page.querySelector("#game:not([data-resumes])");
  if (!theirs || theirs.dataset.path === path || hasActed) return;
  const isUnfinished = theirs.querySelector("[data-standing=counts], [data-standing=rescue]");
  if (isUnfinished || slugOf(theirs.dataset.path) !== slugOf(path)) location.replace(theirs.dataset.path);
}

// In "/monte-carlo/#48,213" the number never reaches the server.
const typed = /^#(%20)*\d/.test(location.hash) && `/${slugOf(path)}/${location.hash.slice(1)}`;
const destination = typed || (resumedByServer ? lastPlayed() : path);

if (destination !== path) {
  holdDeliveries(); // the next page shows them being played, and a win as a win
  location.replace(destination);
} else if (frontPageOf) game.addEventListener("sent", () => history.replaceState(null, "", path), { once: true });
else if (resumedByServer) history.replaceState(null, "", path);
if (resumedFrom && !unsaved().length) followOtherDevices();
