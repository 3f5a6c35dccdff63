// The games that this browser can open by itself: each as the server last had it, and the spare deals.
//
// A game is {path, cards, trail, version, standing, seconds, isOver}, from the server, with `day` if it is a daily
// and `grade` if that is known. Waiting moves follow on from its version. The browser adds a spare's `level`,
// `heardAt`, `playedAt`, and `watched`: the seconds that its table has been in view since the last action.

import { obeyOrders, unsaved } from "../saving/store.js";
import { getItem, isRefused, itemsUnder, removeItem, setItem } from "./storage.js";

export const slugOf = (path) => path.split("/")[1];
export const isDealPath = (path) => /^\/[^/]+\/\d+$/.test(path);

export function keptGame(path) {
  obeyOrders();
  return getItem(`game:${path}`);
}

export const keptGames = (slug) => itemsUnder("game:").filter(({ path }) => !slug || slugOf(path) === slug);
export const keepGame = (kept) => setItem(`game:${kept.path}`, kept);
export const forgetGame = ({ path }) => removeItem(`game:${path}`);

/** Changes some facts of a game, if it is still kept. */
export function noteOnGame(path, facts) {
  if (keptGame(path)) keepGame({ ...keptGame(path), ...facts });
}

/** What a board from the server says of its game. */
export function gameOnBoard(path, { dataset: { trail, version, standing, seconds, status } }) {
  return { path, trail, standing, version: Number(version), seconds: Number(seconds), isOver: status !== "playing" };
}

/** Keeps the server's word on a game, unless it has said more since that was asked for. */
export function hearOfGame(news, askedAt) {
  const kept = keptGame(news.path);
  const isOutdated = kept && news.version < kept.version && askedAt < kept.heardAt;
  if (isOutdated || !(kept || news.cards)) return;
  keepGame({ ...kept, ...news, heardAt: Date.now() });
}

/** Like `hearOfGame`, for news that does not answer a move. While moves wait, only their answer can move it on. */
export function overhearOfGame(news, askedAt) {
  const kept = keptGame(news.path);
  const isUnsettled = kept && kept.version !== news.version && unsaved(news.path).length > 0;
  if (!isUnsettled) hearOfGame(news, askedAt);
}

/** A solitaire's unfinished game that was played last. */
export function gameToResume(slug) {
  const isUnfinished = ({ path, isOver, standing }) => {
    const last = unsaved(path).at(-1);
    return last ? !last.ends : !isOver && ["counts", "rescue"].includes(standing);
  };
  const unfinished = keptGames(slug).filter((kept) => isDealPath(kept.path) && isUnfinished(kept));
  return unfinished.sort((one, other) => (one.playedAt ?? 0) - (other.playedAt ?? 0)).at(-1);
}

/** A spare that was dealt, and then only looked at. */
export const untouchedSpare = (slug) =>
  keptGames(slug).find(({ path, level, version }) => level === wantedLevel() && !version && !unsaved(path).length);

/** Forgets every game but one: they belong to a record that this device has left. */
export function forgetGamesBut(path) {
  for (const kept of keptGames()) if (kept.path !== path && !unsaved(kept.path).length) forgetGame(kept);
}

export const wantedLevel = () => getItem("supplies")?.level ?? "";

// Each spare has a key of its own, so that two tabs never put back one that the other has dealt.
const allSparesOf = (slug) => itemsUnder(`spare:/${slug}/`);

/** The spare deals of a solitaire that are of the difficulty which the player wants now. */
export const sparesOf = (slug) => (isRefused() ? [] : allSparesOf(slug).filter(({ level }) => level === wantedLevel()));

/** The grade that suits the player's rating, if their difficulty follows that. */
export const nextGrade = (slug) => getItem(`next grade:${slug}`);
export const suitingSpares = (slug) => sparesOf(slug).filter(({ grade }) => grade === (nextGrade(slug) || grade));

/** Keeps more spare deals, and forgets any of another difficulty. */
export function keepSpares(slug, level, deals) {
  for (const spare of deals) setItem(`spare:${spare.path}`, { ...spare, level });
  for (const spare of allSparesOf(slug)) if (spare.level !== wantedLevel()) removeItem(`spare:${spare.path}`);
}

/** Makes a spare deal a kept game, and returns it. It is then never dealt again. */
export function dealSpare(slug) {
  const spares = suitingSpares(slug).length ? suitingSpares(slug) : sparesOf(slug);
  const spare = spares[Math.floor(Math.random() * spares.length)];
  if (!spare) return undefined;
  removeItem(`spare:${spare.path}`);
  hearOfGame(spare, Date.now());
  return keptGame(spare.path);
}
