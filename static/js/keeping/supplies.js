// Stocks up for play with no signal, in every solitaire that the player plays or has opened here.
// It asks for one thing at a time; and for spare deals, which take searching, only while no move is waiting.

import { askForData } from "../fetching.js";
import { preferences } from "../preferences.js";
import { home } from "../saving/courier.js";
import { unsaved, whenAllSaved } from "../saving/store.js";
import {
  forgetGame, isDealPath, keepSpares, keptGames, nextGrade, noteOnGame, overhearOfGame, slugOf, sparesOf,
  suitingSpares,
} from "./games.js";
import { keepPages } from "./pages.js";
import { getItem, isRefused, setItem, storage } from "./storage.js";

const SPARES_WANTED = 21; // one for the next game, and twenty more
const FRESH_MS = 10 * 60_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
const OFFLINE_PAGE_ONLY = `${import.meta.url.split("/js/")[0]} ${document.documentElement.lang}`; // an edition

const stocked = () => getItem("supplies") ?? { slugs: [], at: 0 };

/** Keeps a solitaire's games to resume and its dailies, and forgets its other games. Resolves to the reply. */
async function fetchSupplies(slug) {
  const askedAt = Date.now();
  const supplies = await askForData(`/${slug}/supplies`);
  setItem(`next grade:${slug}`, supplies.nextGrade);
  for (const { idleSeconds, ...news } of supplies.deals) {
    // The table on this page follows its own game, and says so if that changes.
    if (news.path !== home.path) overhearOfGame(news, askedAt);
    noteOnGame(news.path, { day: news.day });
    if (idleSeconds !== null && !unsaved(news.path).length) {
      noteOnGame(news.path, { playedAt: askedAt - 1000 * idleSeconds });
    }
  }
  const needed = [home.path, ...supplies.deals.map(({ path }) => path)];
  const isNeeded = ({ path, heardAt }) => needed.includes(path) || heardAt > askedAt || unsaved(path).length > 0;
  for (const kept of keptGames(slug)) if (!isNeeded(kept)) forgetGame(kept);
  return supplies;
}

async function refillSpares(slug) {
  while ((sparesOf(slug).length < SPARES_WANTED || !suitingSpares(slug).length) && !isRefused()) {
    await whenAllSaved();
    const { level } = stocked();
    const deals = await askForData(`/${slug}/spares?level=${nextGrade(slug) || level}`);
    if (!deals.length) return;
    keepSpares(slug, level, deals);
  }
}

/** Has any newer worker take over. Not sooner, since a page that Chromium is loading just then can hang for good. */
async function renewWorker() {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  (registration.installing ?? registration.waiting)?.postMessage("take over");
}

/** Throws if anything could not be fetched or kept. */
async function stockUp() {
  const before = stocked();
  const opened = [...(isDealPath(home.path) ? [slugOf(home.path)] : []), ...before.slugs];
  if (isRefused() && before.slugs.length) return;
  if (isRefused() || !opened.length) return keepPages(OFFLINE_PAGE_ONLY, []);
  const replies = [await fetchSupplies(opened[0])];
  const [{ edition, level, played }] = replies;
  const slugs = [...new Set([...opened, ...played])];
  setItem("supplies", { ...stocked(), slugs, level });
  if (played.length && !unsaved().length) setItem("last game", played[0]);
  await keepPages(edition, slugs);
  if (edition !== before.edition) await renewWorker();
  if (edition !== before.edition || slugs.length > before.slugs.length || Date.now() - before.at > FRESH_MS) {
    for (const slug of slugs.slice(1)) replies.push(await fetchSupplies(slug));
    if (replies.every(({ isComplete }) => isComplete)) setItem("supplies", { ...stocked(), edition, at: Date.now() });
  }
  for (const slug of slugs) await refillSpares(slug);
  if (!replies.every(({ isComplete }) => isComplete)) throw new Error("a daily is still to be found");
}

let isStocking = false;
let isWantedAgain = false; // what is being fetched may be out of date already
let retryTimer;

async function restock(retryMs = FIRST_RETRY_MS) {
  isWantedAgain = isStocking;
  if (isStocking || document.hidden) return;
  isStocking = true;
  clearTimeout(retryTimer);
  try {
    await stockUp();
  } catch (error) {
    if (error.name === "QuotaExceededError") storage.dispatchEvent(new Event("refused"));
    else retryTimer = setTimeout(restock, retryMs, Math.min(2 * retryMs, LONGEST_RETRY_MS));
  }
  isStocking = false;
  if (isWantedAgain) restock();
}

/** With no worker no kept game can be opened, so one is needed only while its moves wait or a table shows it. */
function forgetIdleGames() {
  const isIdle = ({ path, heardAt }) => path !== home.path && !unsaved(path).length && heardAt < Date.now() - FRESH_MS;
  keptGames().filter(isIdle).forEach(forgetGame);
}

// Plain http has no workers, and a browser may refuse one.
addEventListener("load", async () => {
  if (!stocked().slugs.length) forgetIdleGames();
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  const registration = await navigator.serviceWorker?.ready;
  if (!registration) return;
  // A page that was still loading as the worker began has been left out.
  if (!navigator.serviceWorker.controller) registration.active.postMessage("claim");
  addEventListener("online", () => restock());
  preferences.addEventListener("saved", () => restock());
  document.addEventListener("visibilitychange", () => restock());
  restock();
});
