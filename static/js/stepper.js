// Steps through a review without reloading the page: the slider, its two arrows, the arrow keys.

const slider = document.getElementById("step");
let showing = false;

async function show() {
  if (showing) return;
  showing = true;
  // Steps asked for meanwhile are skipped, all but the latest.
  for (let step; step !== slider.value; ) {
    step = slider.value;
    await htmx.ajax("GET", `${location.pathname}?step=${step}`, { target: "#stepper", select: "#stepper", swap: "outerMorph" });
    history.replaceState(null, "", `?step=${step}`);
  }
  showing = false;
}

function step(by, event) {
  event.preventDefault();
  slider.stepUp(by);
  show();
}

slider.addEventListener("input", show);
document.getElementById("earlier").addEventListener("click", (event) => step(-1, event));
document.getElementById("later").addEventListener("click", (event) => step(1, event));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.metaKey) step(by, event);
});
// The slider may be ahead of the board, and it is what the player chose.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.name === "step") submitter.value = slider.value;
});
document.addEventListener("htmx:error", () => {
  document.getElementById("caption").textContent = "No connection: the board is not at that step.";
});
// An error page has no board to swap in, so show it whole.
document.addEventListener("htmx:response:error", (event) => location.assign(event.detail.ctx.request.action));
