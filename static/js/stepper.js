// Moves a review's slider from its buttons and the arrow keys. htmx fetches and draws the slider's step.

import { trigger } from "./fetching.js";
import { animate } from "./motion.js";
import "./page.js";
import { openedPanel } from "./panels.js";
import { together, words } from "./words.js";

// Safari throws if the address changes 100 times in 10 seconds, as a held key and `hx-replace-url` would make it.
const ADDRESS_MS = 250;
const PLAYING_MS = 900;
const SLIDE_MS = 220;

const form = document.getElementById("steps");
const slider = document.getElementById("step");
const playButton = document.getElementById("play");
let addressTimer;
let playTimer;

function goTo(step) {
  slider.value = step;
  trigger(form, "step");
}

/** Plays the next move: the first, if the line is at its end. */
function advance() {
  if (form.matches(".htmx-request")) return; // on a slow line, no move is skipped
  goTo(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
  if (slider.value === slider.max) pause();
}

function play() {
  playButton.setAttribute("aria-pressed", true);
  playTimer = setInterval(advance, PLAYING_MS);
  advance();
}

function pause() {
  playButton.setAttribute("aria-pressed", false);
  clearInterval(playTimer);
}

function stepBy(steps, event) {
  event.preventDefault();
  pause();
  goTo(slider.valueAsNumber + steps);
}

/** Where each face-up card is, by its id. */
function boxesOfCards() {
  return new Map([...document.querySelectorAll("#cards [id]")].map((card) => [card.id, card.getBoundingClientRect()]));
}

function slideCards(from) {
  for (const [id, to] of boxesOfCards()) {
    const { x, y } = from.get(id) ?? to;
    const transform = [`translate(${x - to.x}px, ${y - to.y}px)`, "none"];
    if (x !== to.x || y !== to.y) animate(document.getElementById(id), { transform }, { duration: SLIDE_MS });
  }
}

form.addEventListener("htmx:after:request", ({ detail: { ctx } }) => (ctx.boxesBefore = boxesOfCards()));
form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.status === "swapped") {
    slideCards(ctx.boxesBefore);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", ctx.request.action), ADDRESS_MS);
  } else {
    pause();
    const reason = ctx.reply?.page.getElementById("reason")?.textContent ?? words("no connection");
    document.getElementById("caption").textContent = together(reason, words("other step"));
  }
});

slider.addEventListener("input", pause);
playButton.addEventListener("click", () => (playButton.matches("[aria-pressed=true]") ? pause() : play()));
document.getElementById("earlier").addEventListener("click", (event) => stepBy(-1, event));
document.getElementById("later").addEventListener("click", (event) => stepBy(1, event));
document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (steps && !openedPanel() && !event.altKey && !event.metaKey) stepBy(steps, event);
});
// "Try again from here" takes the slider's step, which may be ahead of the cards.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.hasAttribute("data-follows")) submitter.value = slider.value;
});
