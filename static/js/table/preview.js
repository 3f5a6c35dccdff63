// Peeking: shows where each card would land if the grid were consolidated now, and which would meet.

import { listed, together, words } from "../words.js";
import { canPlay } from "./acting.js";
import { cardsIn, emit, game, on, say, serverFacts } from "./board.js";
import { forecast } from "./forecast.js";
import { apply, DOWN, find, optionFor, optionsIn } from "./rules.js";

const HOVER_MS = 220; // a pointer on its way to a press shouldn't set the cards moving
const toggle = document.getElementById("peek");
const message = () => document.getElementById("message");
let hover;
let messageBefore = [];

const isOn = () => game.hasAttribute("data-ui-preview");

/** The position after consolidating, with the cards that it would deal still face down. */
function consolidated() {
  const { position } = forecast();
  const next = canPlay() && apply(position, "stock");
  const asSeenNow = (card) => (find(position, card) ? card : DOWN);
  return next && { ...next, piles: next.piles.map((cards) => cards.map(asSeenNow)) };
}

/** The position that is being peeked at, if any. */
export const peeked = () => isOn() && consolidated();

function preview(wanted) {
  clearTimeout(hover);
  if (wanted === isOn() || (wanted && !consolidated())) return;
  game.toggleAttribute("data-ui-preview", wanted);
  toggle.setAttribute("aria-pressed", wanted);
  emit("changed");
  if (wanted) describe();
  else message().replaceChildren(...messageBefore);
}

function describe() {
  messageBefore = [...message().childNodes];
  const pairs = optionsIn(peeked()).filter(({ names }) => names.length === 2);
  for (const button of cardsIn()) {
    button.toggleAttribute("data-ui-would-meet", pairs.some(({ names }) => names.includes(button.dataset.card)));
  }
  const touchNow = ({ move }) => optionFor(forecast().position, move);
  const ranksOf = (some) => [...new Set(some.map(({ names }) => names[0][0] + names[1][0]))];
  const meeting = ranksOf(pairs.filter((pair) => !touchNow(pair)));
  // Two pairs of the same ranks, one in each sentence, would read as one pair.
  const staying = ranksOf(pairs.filter(touchNow)).filter((ranks) => !meeting.includes(ranks));
  const met = meeting.length && words("will meet", { pairs: named(meeting) });
  const kept = staying.length && words("will stay", { pairs: named(staying) });
  say(together(sentence(met), sentence(kept)) || words("preview none"));
}

const sentence = (text) => text && text[0].toUpperCase() + text.slice(1);

function named(pairs) {
  const name = ([one, other]) => {
    if (one === other) return words("the ranks", { ranks: words(`ranks ${one}`) });
    const facts = { one: words(`rank ${one}`), other: words(`rank ${other}`) };
    return pairs.length > 1 ? words("rank with rank", facts) : words("rank and rank", facts);
  };
  return listed(pairs.map(name));
}

if (toggle) {
  const stock = document.getElementById("stock");
  toggle.addEventListener("click", () => {
    if (isOn() || consolidated()) preview(!isOn());
    else say(words("preview too soon"));
  });
  stock.addEventListener("pointerenter", (event) => {
    if (event.pointerType === "mouse") hover = setTimeout(preview, HOVER_MS, true);
  });
  stock.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && preview(false));
  stock.addEventListener("focus", () => stock.matches(":focus-visible") && preview(true));
  stock.addEventListener("blur", (event) => event.relatedTarget !== toggle && preview(false));
  for (const event of ["sent", "picked", "lifted", "escape"]) on(event, () => preview(false));
  on("answered", () => {
    messageBefore = [...message().childNodes];
    if (peeked() && !("afterHint" in serverFacts())) describe();
    else preview(false);
  });
}
