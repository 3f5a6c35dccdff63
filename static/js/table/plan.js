// Keeps a hint's marks and words for as long as the player follows its plan.

import { board, cardsIn, game, on } from "./board.js";
import { waiting } from "./known_game.js";

const MARKS = ["Take", "Leave", "Meets"];
let plan = []; // the moves of it still to be made
let version = null; // of the board that it has reached
let advice = []; // the nodes of its sentence

export const isFollowing = () => plan.length > 0;

function keep(marks, from) {
  for (const button of cardsIn()) {
    for (const mark of marks) {
      const value = from ? button.dataset[`hint${mark}`] : undefined;
      if (value === undefined) delete button.dataset[`ui${mark}`];
      else button.dataset[`ui${mark}`] = value;
    }
  }
}

function show() {
  game.toggleAttribute("data-ui-press", plan.length === 1 && plan[0] === "stock");
}

const copies = (nodes) => [...nodes].map((node) => node.cloneNode(true));

function read() {
  const [{ dataset }, message] = [board(), document.getElementById("message")];
  if (!waiting().length && (dataset.plan || Number(dataset.version) !== version)) {
    [plan, version] = [dataset.plan?.split(" ") ?? [], Number(dataset.version)];
    advice = dataset.hasHint === undefined ? [] : copies(message.childNodes);
    keep(MARKS, true);
  } else if (isFollowing() && advice.length && !message.matches(".refused, [data-ui-preview] *")) {
    message.replaceChildren(...copies(advice));
  }
  show();
}

on("sent", (action) => {
  const follows = action === "stock" ? plan[0] === action : plan.includes(action);
  plan = follows ? plan.filter((move) => move !== action) : [];
  version++;
  // The cards that were to meet stay marked once they have, until the next move.
  if (!follows) keep(MARKS, false);
  else if (action === "stock") keep(["Take", "Leave"], false);
  show();
});
on("answered", read);
read();
