// The stake: one tap sets it, and it is remembered from coup to coup.

const field = () => document.getElementById("stake");
let shown = null; // what the field holds, while there is one
let usual = 1;

function choose(stake) {
  shown = String(stake);
  if (field().value !== shown) field().value = shown;
  for (const button of document.querySelectorAll("[data-stake]")) {
    button.setAttribute("aria-pressed", button.dataset.stake === shown);
  }
}

/** After each change to the table. */
export function showStake() {
  if (field()) choose(shown ?? Math.min(usual, Number(field().max)));
  else shown = null;
}

function pick(stake) {
  choose(stake);
  if (stake && field().validity.valid) usual = Number(stake);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-stake]");
  if (button) pick(button.dataset.stake);
});
addEventListener("input", ({ target }) => target === field() && pick(target.value));
// Typing replaces the stake, or a 5 would turn a 1 into 15.
addEventListener("focusin", ({ target }) => target === field() && target.select());
