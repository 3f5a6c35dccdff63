// Each new reaction shows for a moment, at its seat.

const SHOWN_MS = 4000;

const bubbles = () => [...document.querySelectorAll("[data-reaction]")];
const seen = new Set(bubbles().map(({ id }) => id));

/** Shows the new reactions, and returns their words. */
export function showReactions() {
  const fresh = bubbles().filter(({ id }) => !seen.has(id));
  for (const bubble of fresh) {
    seen.add(bubble.id);
    bubble.toggleAttribute("data-ui-fresh", true);
    setTimeout(() => bubble.removeAttribute("data-ui-fresh"), SHOWN_MS);
  }
  return fresh.map((bubble) => `${bubble.getAttribute("aria-label")}.`);
}
