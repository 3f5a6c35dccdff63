// Where a browser knows better than the server which deal its player came for.

import { holdDeliveries } from "../saving/courier.js";
import { PAGE_ASKED_AT, unsavedAt } from "../saving/store.js";
import { game } from "./board.js";

const { path } = game.dataset;
const wanted = new URLSearchParams(location.search).get("resume");

/** The server resumed a game, or dealt one, without knowing of the moves that wait here. */
function lastPlayed() {
  const moves = unsavedAt(PAGE_ASKED_AT).filter((move) => wanted === "any" || move.path.startsWith(`/${wanted}/`));
  return moves.sort((one, other) => one.madeAt - other.madeAt).at(-1)?.path ?? path;
}

// In "/monte-carlo/#48,213" the number never reaches the server.
const typed = /^#(%20)*\d/.test(location.hash) && `/${path.split("/")[1]}/${location.hash.slice(1)}`;
const destination = typed || (wanted ? lastPlayed() : path);

if (destination !== path) {
  holdDeliveries(); // the next page shows them being played, and a win as a win
  location.replace(destination);
} else if (wanted) history.replaceState(null, "", path);
