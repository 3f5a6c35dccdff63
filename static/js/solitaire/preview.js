// The preview: where each card would land if the stock were pressed now.

import { prefers } from "../preferences.js";
import { bare, listed, words } from "../words.js";
import { board, game, liveCards, on, rankOf, say } from "./board.js";
import { draw } from "./draw.js";
import { forecast } from "./forecast.js";
import { waiting } from "./outbox.js";

const HOVER_MS = 220; // a pointer on its way to a press shouldn't set the cards moving
const toggle = document.getElementById("peek");
const isOn = () => game.hasAttribute("data-ui-preview");
let hover;
let messageBefore = "";

export function preview(wanted) {
  clearTimeout(hover);
  if (wanted === isOn() || !prefers("preview") || (wanted && !forecast().canPress)) return;
  game.toggleAttribute("data-ui-preview", wanted);
  toggle.ariaPressed = wanted;
  draw();
  const message = document.getElementById("message");
  if (wanted) {
    messageBefore = message.textContent;
    describe();
  } else message.textContent = messageBefore;
}

function describe() {
  if (waiting().length) return say(words("preview"));
  const meeting = liveCards().filter((button) => button.hasAttribute("data-meets"));
  const ranks = new Set(meeting.map((button) => bare(rankOf(button.dataset.card))));
  say(ranks.size ? words("preview meets", { ranks: listed(ranks) }) : words("preview none"));
}

toggle?.addEventListener("click", () => {
  if (isOn() || forecast().canPress) preview(!isOn());
  else say(words("preview too soon"));
});

const stock = board().querySelector("#stock");
stock?.addEventListener("pointerenter", (event) => {
  if (event.pointerType === "mouse") hover = setTimeout(preview, HOVER_MS, true);
});
stock?.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && preview(false));
stock?.addEventListener("focus", () => stock.matches(":focus-visible") && preview(true));
stock?.addEventListener("blur", (event) => event.relatedTarget !== toggle && preview(false));

on("sent", () => preview(false));
on("picked", () => preview(false));
on("answered", () => {
  if (!isOn()) return;
  messageBefore = document.getElementById("message").textContent;
  describe();
});
