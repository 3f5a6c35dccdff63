// Steps through a review without reloading the page: the slider, its two arrows, the arrow keys.

import { ask } from "./fetching.js";
import "./page.js";
import { openedPanel } from "./panels.js";
import { together, words } from "./words.js";

// Safari throws if the address changes 100 times in 10 seconds, as a held key would make it.
const ADDRESS_MS = 250;

const slider = document.getElementById("step");
let showing = false;
let addressing;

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
    const reason = reply?.page.getElementById("reason")?.textContent ?? words("no connection");
    document.getElementById("caption").textContent = together(reason, words("other step"));
  }
}

function step(by, event) {
  event.preventDefault();
  slider.value = Number(slider.value) + by;
  show();
}

slider.addEventListener("input", show);
document.getElementById("earlier").addEventListener("click", (event) => step(-1, event));
document.getElementById("later").addEventListener("click", (event) => step(1, event));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !openedPanel() && !event.altKey && !event.metaKey) step(by, event);
});
// The slider may be ahead of the board, and it is what the player chose.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.name === "step") submitter.value = slider.value;
});
