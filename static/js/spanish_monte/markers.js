// Markers travel from a seat to a layout, and after the gate to whoever takes them.

import { after, animate } from "../motion.js";

function offset(from, to) {
  const [a, b] = [from, to].map((element) => element.getBoundingClientRect());
  return `translate(${b.x + b.width / 2 - a.x - a.width / 2}px, ${b.y + b.height / 2 - a.y - a.height / 2}px)`;
}

/** A copy of the marker flies from one element to another. */
function fly(room, marker, from, to, delay) {
  const copy = marker.cloneNode(true);
  const box = marker.getBoundingClientRect();
  copy.removeAttribute("id");
  copy.ariaHidden = "true";
  Object.assign(copy.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, opacity: 0 });
  room.append(copy);
  const frames = { transform: [offset(marker, from), offset(marker, to)], opacity: [1, 1, 1, 0] };
  after(animate(copy, frames, { duration: 550, delay, easing: "ease-in-out" }), () => copy.remove());
}

/** Slides new markers in. If the gate has just been turned, they are paid out after `gateDelay`. */
export function moveMarkers(room, gateDelay) {
  const bank = document.getElementById("heap");
  room.querySelectorAll("#table [data-from]").forEach((marker, index) => {
    const seat = document.getElementById(`seat-${marker.dataset.from}`);
    if (!marker.hasAttribute("data-ui-placed")) {
      marker.toggleAttribute("data-ui-placed", true);
      const frames = [{ transform: offset(marker, seat), opacity: 0, offset: 0 }];
      animate(marker, frames, { duration: 380, delay: index * 70, fill: "backwards" });
    }
    if (gateDelay === null) return;
    const wins = marker.closest("[data-wins]");
    setTimeout(() => {
      if (!marker.isConnected) return;
      fly(room, marker, marker, wins ? seat : bank, 0);
      if (wins) fly(room, marker, bank, seat, 150);
    }, gateDelay + 250);
  });
}
