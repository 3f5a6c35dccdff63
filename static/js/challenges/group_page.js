// Keeps a group's page up to date, and takes those who wait in a race's lobby to its cards.

import { report } from "../announce.js";
import "../page.js";
import { followStream } from "../streams.js";
import { words } from "../words.js";
import { redrawer, roundIn } from "./redrawing.js";

const challenge = document.getElementById("challenge");
const redrawGroup = redrawer(() => challenge, () => Number(challenge.dataset.pause));

let isConnected = false;
let waitsToRace = false; // it stays true, whatever the page is redrawn as
let countdownTimer;

/** Counts down to a moment on this page's own clock, which need not agree with the server's. */
function countDownTo(startsAt) {
  clearTimeout(countdownTimer);
  const msLeft = startsAt - performance.now();
  const display = document.getElementById("countdown");
  if (display) display.textContent = msLeft > 0 ? Math.ceil(msLeft / 1000) : "";
  if (msLeft > 0) countdownTimer = setTimeout(countDownTo, (msLeft % 1000) + 1, startsAt);
  // With no line, the page stays. The stream tells of the start again when it is back.
  else if (waitsToRace && isConnected) location.replace(`${challenge.dataset.path}/play`);
}

followStream(() => `${challenge.dataset.path}/events`, {
  starts({ data }) {
    isConnected = true;
    waitsToRace ||= "waits" in challenge.dataset;
    countDownTo(performance.now() + 1000 * data);
  },
  message(event) {
    report("round", "");
    const { since, phase } = roundIn(event).dataset;
    const isAboutToLeave = waitsToRace && phase !== "over";
    if (since !== challenge.dataset.since && !isAboutToLeave) redrawGroup();
  },
  error() {
    isConnected = false;
    if ("waits" in challenge.dataset) report("round", words("reconnecting"));
    redrawGroup(); // the group may be gone
  },
})();

challenge.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const page = ctx.reply?.page;
  const isGone = [404, 409].includes(ctx.reply?.status) && page.querySelector("[data-reason]");
  const isInOtherLanguage = page?.querySelector(`#challenge:not([lang="${challenge.lang}"])`);
  if (isGone || isInOtherLanguage) location.assign(challenge.dataset.path);
});
