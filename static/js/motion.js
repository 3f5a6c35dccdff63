// Animation that honours "reduce motion", and the celebration of a win.

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Starts an animation and returns it, unless motion is off. */
export function animate(element, frames, options) {
  return calm.matches ? null : element.animate(frames, { easing: "ease-out", ...options });
}

/** Calls `then` once the animation is over, or at once if there was none. */
export function after(animation, then) {
  if (animation) animation.finished.then(then, then);
  else then();
}

export function shake(holder) {
  const transform = [0, -7, 7, -5, 4, 0].map((amount) => `translateX(${amount}%)`);
  animate(holder.firstElementChild, { transform }, { duration: 300 });
}

export const faceOf = ([rank, suit], pack = "standard") => `<span class="face rank-${rank} ${suit} ${pack}"></span>`;

/** Throws a pack of cards in the air, and returns their flights. */
export function celebrate(ranks = "A23456789TJQK", pack = "standard") {
  if (calm.matches) return [];
  const shower = document.createElement("div");
  shower.className = "shower";
  shower.ariaHidden = "true";
  const cards = [...ranks].flatMap((rank) => [..."SHCD"].map((suit) => rank + suit));
  shower.innerHTML = cards.map((card) => faceOf(card, pack)).join("");
  document.body.append(shower);
  const flights = [...shower.children].map((face, index) => {
    const across = Math.random() * 130 - 65;
    const up = 65 + Math.random() * 45;
    const spin = Math.random() * 720 - 360;
    const at = (t) => `translate(${across * t}vw, ${-4 * up * t * (1 - t)}vh) rotate(${spin * t}deg)`;
    const frames = Array.from({ length: 17 }, (_, step) => ({ transform: at(step / 16) }));
    return face.animate(frames, { duration: 1600, delay: index * 20 });
  });
  after(flights.at(-1), () => shower.remove());
  return flights;
}
