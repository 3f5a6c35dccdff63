// Keeps the row of runs that have left true to the forecast, as in templates/table/cards.html.

import { faceOf } from "../motion.js";
import { byId, cardInWords, on } from "./board.js";
import { forecast } from "./forecast.js";
import { cardAt, rules } from "./rules.js";

const kingsAmong = (cards) => cards.filter((card) => card[0] === "K").sort();

function kingsThatLeft(position) {
  const kings = kingsAmong(rules.kings);
  const here = position.piles.flatMap((cards, pile) => cards.map((_, depth) => cardAt(position, pile, depth)));
  for (const king of kingsAmong(here)) kings.splice(kings.indexOf(king), 1);
  return kings;
}

function drawWholeRuns() {
  const [kings, row] = [kingsThatLeft(forecast().position), byId("whole-runs")];
  if (row.querySelectorAll(".face").length === kings.length) return;
  [...row.children].forEach((place, turn) => {
    const fresh = document.createElement("span");
    if (kings[turn]) {
      fresh.innerHTML = faceOf(kings[turn]);
      fresh.setAttribute("role", "img");
      fresh.setAttribute("aria-label", cardInWords(kings[turn]));
    }
    place.replaceWith(fresh);
  });
}

on("redrawn", drawWholeRuns);
drawWholeRuns();
