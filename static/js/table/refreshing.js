// Asks for the table's page again, whenever its game may have changed without this page being answered.

import { report } from "../announce.js";
import { ask, htmxHasLoaded, leaveToTheServer } from "../fetching.js";
import { boardIn, refusalOfGame } from "../saving/answers.js";
import { courier, home, SLOW_MS } from "../saving/courier.js";
import { causeOf } from "../saving/notices.js";
import { store, unsaved } from "../saving/store.js";
import { together, words } from "../words.js";
import { board, isBlank, on } from "./board.js";
import { isPending, lacksSurroundings, receive, redrawAsKept } from "./inbox.js";
import { knownGame, path } from "./known_game.js";

const FIRST_REFRESH_PAUSE_MS = 1000;
const LONGEST_REFRESH_PAUSE_MS = 8000;
const FIRST_COACH_PAUSE_MS = 400;
const LONGEST_COACH_PAUSE_MS = 5000;

const isBoardOutdated = () => lacksSurroundings || Number(board().dataset.version) !== knownGame().version;

/** Says that the table shows only what this device knows, until the server has confirmed it. */
function sayUnchecked(cause) {
  if (!isBlank() || unsaved().length) return;
  const text = knownGame().version ? words("as last seen") : cause && words("play anyway");
  report("unchecked", together(cause, text), { isQuiet: true });
}

let refreshing = false;
let refreshAgain = false;
let endPause = () => {};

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
    if (isBoardOutdated()) {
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
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (isPending()) await refresh();
  }
  isWaitingForCoach = false;
}

/** Takes up what an earlier page, or another tab, has left. */
export function resume() {
  Object.assign(home, { path, receive });
  if (isBoardOutdated()) refresh();
  store.addEventListener("change", ({ detail }) => detail === path && refresh());
  courier.addEventListener("delivered", ({ detail }) => {
    // Another deal's result changes the figures, and a dropped move may have been stored after all.
    if (detail.path === path && !detail.abandoned && !lacksSurroundings) return;
    redrawAsKept();
    refresh();
  });
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", () => endPause());
  on("sent", () => report("unchecked", "")); // the notice of unsaved moves takes over
  on("answered", waitForTheCoach);
  waitForTheCoach();
}
