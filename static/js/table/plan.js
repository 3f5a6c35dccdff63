// Keeps a hint for as long as the player follows its plan, and shows each move of it in turn.

import { board, byId, cardsIn, game, on } from "./board.js";
import { waiting } from "./known_game.js";

const MARKS = ["Take", "Leave", "Meets"];
let plan = []; // the moves of it still to be made
let version = null; // of the board that it has reached
let advice = []; // the nodes of its words

export const isFollowing = () => plan.length > 0;

/** Copies the server's marks, since its next board has none; or wipes them, once the plan has ended. */
function keepMarks() {
  for (const button of cardsIn()) {
    for (const mark of MARKS) {
      const value = isFollowing() ? button.dataset[`hint${mark}`] : undefined;
      if (value === undefined) delete button.dataset[`ui${mark}`];
      else button.dataset[`ui${mark}`] = value;
    }
  }
}

function showNextStep() {
  const [next = ""] = plan;
  for (const button of game.querySelectorAll("[data-card], #stock")) {
    button.toggleAttribute("data-ui-next", next.split("-").includes(button.dataset.card ?? "stock"));
  }
  if (next) for (const step of game.querySelectorAll("[data-step]")) step.hidden = step.dataset.step !== next;
  game.toggleAttribute("data-ui-why", isFollowing() && Boolean(byId("why")?.open));
}

const copies = (nodes) => [...nodes].map((node) => node.cloneNode(true));

function read() {
  const [{ dataset }, message] = [board(), byId("message")];
  if (!waiting().length && (dataset.plan || Number(dataset.version) !== version)) {
    [plan, version] = [dataset.plan?.split(" ") ?? [], Number(dataset.version)];
    advice = dataset.hasHint === undefined ? [] : copies(message.childNodes);
    keepMarks();
  } else if (isFollowing() && advice.length && !message.matches(".refused, [data-ui-preview] *")) {
    message.replaceChildren(...copies(advice));
  }
  showNextStep();
}

function noteWhy({ target }) {
  if (target.id !== "why") return;
  advice.find(({ id }) => id === "why")?.toggleAttribute("open", target.open);
  showNextStep();
}

on("sent", (action) => {
  version++;
  if (!isFollowing()) return;
  const follows = action === "stock" ? plan[0] === action : plan.includes(action);
  plan = follows ? plan.filter((move) => move !== action) : [];
  if (!isFollowing()) keepMarks();
  showNextStep();
});
on("answered", read);
game.addEventListener("toggle", noteWhy, { capture: true });
read();
