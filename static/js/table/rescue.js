// Remembers the one loss that can still be rescued, so that a table with no signal can offer that.
// It follows `can_rescue` in app/services/solitaire/results.py.

import { isDealPath } from "../keeping/games.js";
import { getItem, removeItem, setItem } from "../keeping/storage.js";
import { prefers } from "../preferences.js";
import { unsaved } from "../saving/store.js";
import { isBlank, on, serverFacts } from "./board.js";
import { forecast } from "./forecast.js";
import { knownGame, path, waiting } from "./known_game.js";

/** Only a deal's first ending is sure to count. The server says whether a later one was a rescue or practice. */
export const isFirstEnding = () =>
  ["new", "counts"].includes(knownGame().standing) && waiting().filter(({ ends }) => ends).length <= 1;

const isRemembered = () => getItem("rescue") === path;

export const canRescue = () => isRemembered() && !prefers("classic");

/** The server's word holds unless a game has ended that it has yet to hear of. */
function followTheServer() {
  if (isBlank() || unsaved().some(({ ends }) => ends)) return;
  if ("canRescue" in serverFacts()) setItem("rescue", path);
  else if (isRemembered()) removeItem("rescue");
}

on("sent", () => {
  const { ending } = forecast();
  const isNewResult = isDealPath(path) && ending && isFirstEnding();
  if (isNewResult) setItem("rescue", path);
  if (ending === "cleared" && isRemembered()) removeItem("rescue");
});
on("answered", followTheServer);
followTheServer();
