// Tells the player about moves that are not saved yet, and about those of an earlier page.

import { report, toast } from "../announce.js";
import { keptGame } from "../keeping/games.js";
import { isRefused, storage } from "../keeping/storage.js";
import { dailyTitle, together, words } from "../words.js";
import { courier, giveUpOn, home, isStuck, line, nextMoves } from "./courier.js";
import { countOf, store, unsaved } from "./store.js";

const NEWS_MS = 8000;

/** Names the deal, unless it is the one on this page. */
function about(path, news) {
  const [, game, deal, number] = path.split("/");
  const exercise = deal === "learn" ? words("the lesson") : words("a puzzle");
  const day = keptGame(path)?.day;
  const title = number ? exercise : day ? dailyTitle(game, day) : words("deal title", { game: words(game), deal });
  return path === home.path ? news : words("about a deal", { title, news });
}

export function causeOf(reply) {
  if (!reply) return words("no connection");
  if (reply.lackedCookie) return words("cookies blocked");
  const ours = reply.page.querySelector("[data-reason]");
  if (ours && reply.status > 400 && reply.status !== 500) return ours.textContent;
  return reply.status < 400 || reply.status === 511 ? words("wi-fi") : words("no answer");
}

function giveUp(path, count) {
  giveUpOn(path);
  if (count) toast(words("dropped", { count }));
}

/** The notice's text, and how to show it. */
function troubleInWords() {
  const next = nextMoves();
  const stuck = next.find(isStuck);
  if (stuck) {
    const count = countOf(unsaved(stuck.path));
    const label = count > 1 ? words("drop", { count }) : words("drop one");
    const offer = { label, run: () => giveUp(stuck.path, count) };
    return [about(stuck.path, words("keeps failing")), { offer }];
  }
  const move = next.find(({ path }) => path === home.path) ?? next[0];
  const count = countOf(unsaved());
  if (!move || !line.failures) return [line.slow && count && move.path === home.path ? words("saving") : ""];
  const notSaved = words("not saved", { count });
  const waiting = count ? (next.length > 1 ? notSaved : about(move.path, notSaved)) : words("hint waits");
  // A limit's own words ask the player to try again, which the page is doing for them.
  const why = !count && line.reply?.status === 429 ? words("coach rests") : causeOf(line.reply);
  if (isRefused("move:")) return [together(why, waiting, words("keep page open"))];
  // Whole games are played with no signal, so that is no alarm.
  return [together(why, waiting, words("retrying")), { isQuiet: !line.reply?.device }];
}

const showTrouble = () => report("saving", ...troubleInWords());
courier.addEventListener("trouble", showTrouble);
store.addEventListener("change", showTrouble);

courier.addEventListener("delivered", ({ detail: { path, saved, lost, held, reason, sequel, won } }) => {
  if (held && path !== home.path) return toast(together(reason, sequel), { ms: 2 * NEWS_MS });
  if (path === home.path || !(saved || lost)) return;
  const news = lost
    ? together(words("not played", { count: lost }), reason)
    : together(words("now saved", { count: saved }), won && words("won"));
  const offer = { label: words("open"), run: () => location.assign(path) };
  toast(about(path, news), { ms: lost ? 2 * NEWS_MS : NEWS_MS, offer });
});

courier.addEventListener("set aside", ({ detail: { path, count, review } }) => {
  const news = review
    ? together(words("played elsewhere"), words("kept as practice", { count }))
    : words("not played", { count });
  const offer = review && { label: words("open"), run: () => location.assign(review) };
  toast(about(path, news), { ms: 2 * NEWS_MS, offer });
});

// Once a page, and only at a table.
let hasToldOfStorage = false;

function tellOfStorage() {
  if (hasToldOfStorage || !home.path) return;
  hasToldOfStorage = true;
  toast(words("storage refused"), { ms: NEWS_MS });
}

storage.addEventListener("refused", tellOfStorage);
setTimeout(() => isRefused() && tellOfStorage());
