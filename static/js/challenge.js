// Keeps a challenge's standings up to date while its page is in view.

import { ask } from "./fetching.js";
import "./page.js";
import { courier } from "./saving/courier.js";
import { isInOtherLanguage } from "./words.js";

const PAUSE_MS = 2000;
const MS_AN_ENTRY = 30; // a whole class may be watching, and each change redraws it for all of them
const SLOWEST_MS = 15_000;

const challenge = () => document.getElementById("challenge");
let quiet = 0; // looks since the last change
let timer;

function plan() {
  const pause = PAUSE_MS + MS_AN_ENTRY * challenge().querySelectorAll("[data-entry]").length + 100 * quiet;
  clearTimeout(timer);
  timer = setTimeout(look, Math.min(pause, SLOWEST_MS));
}

async function look() {
  if (document.hidden) return;
  const { path, since } = challenge().dataset;
  const query = new URLSearchParams(location.search);
  query.set("since", since);
  const reply = await ask(`${path}?${query}`);
  const fresh = reply?.page.getElementById("challenge");
  quiet++;
  if (reply?.status === 404 && reply.page.querySelector("[data-reason]")) return location.assign(path);
  if (fresh && Number(fresh.dataset.since) > Number(challenge().dataset.since)) {
    if (isInOtherLanguage(fresh)) return location.assign(path);
    quiet = 0;
    await htmx.swap({ text: fresh.outerHTML, target: "#challenge", swap: "outerMorph", sourceElement: document.body });
  }
  plan();
}

document.addEventListener("visibilitychange", look);
courier.addEventListener("delivered", look);
plan();
