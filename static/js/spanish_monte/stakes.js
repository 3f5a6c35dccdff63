// The stake: one tap sets it, and it is remembered from coup to coup.

const field = () => document.getElementById("stake");
let chosen = "1";

function mark() {
  for (const button of document.querySelectorAll("[data-stake]")) {
    button.setAttribute("aria-pressed", button.dataset.stake === field().value);
  }
}

/** After each change to the table. What is being typed is left alone. */
export function showStake() {
  if (!field()) return;
  if (field() !== document.activeElement) field().value = Math.min(Number(chosen) || 1, Number(field().max));
  mark();
}

addEventListener("click", ({ target }) => {
  const stake = target.closest("[data-stake]")?.dataset.stake;
  if (!stake) return;
  chosen = field().value = stake;
  mark();
});

addEventListener("input", ({ target }) => {
  if (target !== field()) return;
  chosen = target.value;
  mark();
});
