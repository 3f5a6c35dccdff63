// In a challenge, tells the server of the pairs that were tried and don't add up, which its maker can see.
// The page refuses them by itself, so they are no moves. Each waits in this browser until the server has it.

import { post } from "../fetching.js";
import { getItem, itemsUnder, removeItem, setItem } from "../keeping/storage.js";
import { DEVICE } from "../saving/store.js";
import { byId, on } from "./board.js";
import { keepThisGame, knownGame, nextVersion, path } from "./known_game.js";

const TRIES_KEPT = 200; // as many as the server keeps

let isSendingTries = false;

/** Remembers that the deal is in a challenge, for when its table is opened with no signal. */
function noteChallenge() {
  if (byId("rival") && !knownGame().inChallenge) keepThisGame({ inChallenge: true });
}

async function sendTries() {
  const next = itemsUnder("tries:").find(({ device }) => device === DEVICE);
  if (isSendingTries || !next) return;
  isSendingTries = true;
  const reply = await post(`${next.path}/tries`, { tries: next.tries.join(" ") });
  isSendingTries = false;
  if (reply?.device !== DEVICE || reply.status >= 429) return;
  const key = `tries:${DEVICE}${next.path}`;
  if (getItem(key)?.tries.length === next.tries.length) removeItem(key);
  sendTries();
}

on("wrong pair", (pair) => {
  noteChallenge();
  if (!knownGame().inChallenge) return;
  const key = `tries:${DEVICE}${path}`;
  const tries = [...new Set([...(getItem(key)?.tries ?? []), `${nextVersion()}:${pair}`])];
  setItem(key, { device: DEVICE, path, tries: tries.slice(0, TRIES_KEPT) });
  sendTries();
});
on("answered", () => {
  noteChallenge();
  sendTries();
});
addEventListener("online", sendTries);
noteChallenge();
sendTries();
