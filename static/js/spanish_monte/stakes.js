// The stake: one tap sets it, and it is remembered from coup to coup.

const purse = () => Number(document.querySelector("[data-you]").dataset.purse);
const field = () => document.getElementById("stake");
let shown = null; // what the field holds, while there is one
let usual = 1;

function choose(stake) {
  shown = String(stake);
  if (field().value !== shown) field().value = shown;
  for (const button of document.querySelectorAll("[data-stake]")) {
    button.setAttribute("aria-pressed", button.dataset.stake === shown);
  }
  for (const button of document.querySelectorAll("[data-cover]")) {
    // A stake past the purse is sent all the same, for the server to say what is wrong with it.
    const isPastCover = stake > Number(button.dataset.cover) && stake <= purse();
    button.disabled = isPastCover || button.dataset.cover === "0";
  }
}

/** Shows the stake again, after a change to the table. */
export function showStake() {
  if (!field()) {
    shown = null;
    return;
  }
  const covers = [...document.querySelectorAll("[data-cover]")].map(({ dataset }) => Number(dataset.cover));
  const fitsEither = Math.min(Number(field().max), ...covers.filter(Boolean));
  choose(shown ?? Math.min(usual, fitsEither));
}

function pick(stake) {
  choose(stake);
  if (stake && field().validity.valid) usual = Number(stake);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-stake]");
  if (button) pick(button.dataset.stake);
});
addEventListener("input", ({ target }) => {
  if (target === field()) pick(target.value);
});
// Typing replaces the stake, or a 5 would turn a 1 into 15.
addEventListener("focusin", ({ target }) => {
  if (target === field()) target.select();
});
