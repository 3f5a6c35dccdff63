// Steps through a review without reloading the page: the slider, its buttons, the arrow keys.

import { ask } from "./fetching.js";
import "./page.js";
import { openedPanel } from "./panels.js";
import { together, words } from "./words.js";

// Safari throws if the address changes 100 times in 10 seconds, as a held key would make it.
const ADDRESS_MS = 250;
const PLAYING_MS = 900;

const slider = document.getElementById("step");
const playButton = document.getElementById("play");
let showing = false;
let addressing;
let playing;

async function show() {
  if (showing) return;
  showing = true;
  // Steps asked for meanwhile are skipped, all but the latest.
  for (let step; step !== slider.value; ) {
    step = slider.value;
    const url = new URL(location);
    url.searchParams.set("step", step);
    await draw(url);
  }
  showing = false;
}

async function draw(url) {
  const reply = await ask(url);
  const stepper = reply?.page.getElementById("stepper");
  if (stepper) {
    await htmx.swap({ text: stepper.outerHTML, target: "#stepper", swap: "outerMorph", sourceElement: document.body });
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", url), ADDRESS_MS);
  } else {
    play(false);
    const reason = reply?.page.getElementById("reason")?.textContent ?? words("no connection");
    document.getElementById("caption").textContent = together(reason, words("other step"));
  }
}

/** Plays the moves one by one: from the start, if the line is at its end. */
function play(wanted) {
  clearInterval(playing);
  playButton.setAttribute("aria-pressed", wanted);
  if (!wanted) return;
  const advance = () => {
    if (showing) return; // on a slow line, no move is skipped
    slider.value = slider.value === slider.max ? 0 : Number(slider.value) + 1;
    if (slider.value === slider.max) play(false);
    show();
  };
  playing = setInterval(advance, PLAYING_MS);
  advance();
}

function step(by, event) {
  event.preventDefault();
  play(false);
  slider.value = Number(slider.value) + by;
  show();
}

slider.addEventListener("input", () => {
  play(false);
  show();
});
playButton.addEventListener("click", () => play(playButton.getAttribute("aria-pressed") !== "true"));
document.getElementById("earlier").addEventListener("click", (event) => step(-1, event));
document.getElementById("later").addEventListener("click", (event) => step(1, event));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !openedPanel() && !event.altKey && !event.metaKey) step(by, event);
});
// The slider may be ahead of the board, and it is what the player chose.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.hasAttribute("data-follows")) submitter.value = slider.value;
});
