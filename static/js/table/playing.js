// Playing a card: with one press, or by picking it up and then choosing its partner or its pile.

import { announce } from "../announce.js";
import { together, words } from "../words.js";
import { act, canPlay } from "./acting.js";
import { isSafe } from "./automatic.js";
import { area, cardInWords, emit, on, pileOf, say, showMessage, stack } from "./board.js";
import { buttonNamed, nameOfButton } from "./draw.js";
import { forecast } from "./forecast.js";
import { waiting } from "./known_game.js";
import { canLift, find, isFoundation, nameOf, optionFor, optionsIn, RANKS, roomFor, rules, takes } from "./rules.js";

const pickedByTheServer = area().querySelector('[aria-pressed="true"]');
let held = pickedByTheServer && nameOfButton(pickedByTheServer); // the name of the card in hand

let refusal = ""; // one that the replies to earlier moves must not wipe

export const inHand = () => held;

export function hold(name) {
  refusal = "";
  held = name;
  showHand();
}

/** Marks the card in hand, and the piles that would take it. */
export function showHand() {
  for (const marked of area().querySelectorAll("[data-ui-target], [aria-pressed]")) {
    marked.removeAttribute("data-ui-target");
    marked.removeAttribute("aria-pressed");
  }
  const button = held && buttonNamed(held);
  if (!button) return (held = null);
  button.setAttribute("aria-pressed", "true");
  for (const { target } of optionsOf(held).filter((option) => "target" in option)) {
    stack(target).lastElementChild.toggleAttribute("data-ui-target", true);
  }
}

export const optionsOf = (name) => optionsIn(forecast().position).filter(({ names }) => names.includes(name));

function refuse(button, text) {
  say(text, { refused: true });
  refusal = waiting().length ? text : "";
  emit("wrong", button);
}

/** Why a card can't be lifted; or nothing, if it can. */
export function whyStuck(button) {
  const { position } = forecast();
  const at = find(position, nameOfButton(button) || "none");
  if (at && canLift(position, at.pile, at.depth)) return "";
  const rule = rules.refusals[`lift ${pileOf(button)}`];
  if (rules.piles[pileOf(button)].lifts === "none") return rule;
  return together(words("covered", { card: cardInWords(button.dataset.card) }), rule);
}

/** Why a card that can be lifted has no move worth making. */
function whyIdle(button) {
  const { card } = button.dataset;
  const facts = { card: cardInWords(card) };
  if (isFoundation(pileOf(button))) return words("already home", facts);
  if (rules.outranked) return rules.refusals[`idle ${card}`];
  if (optionsOf(nameOfButton(button)).length) return words("has a column", facts);
  const { position } = forecast();
  const wouldFit = rules.tableau.find((pile) => pile !== pileOf(button) && takes(position, pile, card));
  if (wouldFit >= 0) return whyNotOnto(card, wouldFit);
  return together(words("nowhere to go", facts), rules.refusals[`lesson ${card}`]);
}

const isInHandElsewhere = (button) => held && pileOf(button) !== pileOf(buttonNamed(held));

/** A tap, or Enter: the card makes its best move. If that needs a partner, it is picked up. */
export function press(button) {
  if (!canPlay()) return;
  const name = nameOfButton(button);
  if (rules.pairs) return pickUp(button);
  if (isInHandElsewhere(button)) return playOnto(held, pileOf(button));
  const { position } = forecast();
  const [best, ...others] = button.dataset.moves?.split(" ") ?? [];
  hold(null);
  if (!best) return refuse(button, whyStuck(button) || whyIdle(button));
  const isBeyondDoubt = best === name || (best.endsWith("home") && isSafe(position, button.dataset.card));
  if (act(best) && !isBeyondDoubt) emit("chosen", { position, best, others });
}

/** Space: picks a card up or puts it back, or plays the card in hand onto it. */
export function pickUp(button) {
  if (!canPlay()) return;
  const name = nameOfButton(button);
  if (held === name) return putBack();
  if (!rules.pairs && isInHandElsewhere(button)) return playOnto(held, pileOf(button));
  if (whyStuck(button)) return refuse(button, whyStuck(button));
  if (optionFor(forecast().position, name)) return act(name); // it leaves alone
  if (isInHandElsewhere(button)) return playOnto(held, pileOf(button));
  hold(name);
  emit("picked");
  const card = cardInWords(name);
  if (document.querySelector("#message.refused:not(:has(a))")) showMessage("");
  if (rules.pairs) announce(words("picked", { card }));
  else say(words("choose a place", { card }));
}

function putBack() {
  if (!held) return;
  hold(null);
  if (!rules.pairs) say("");
  announce(words("put back"));
}

/** The option that plays a card onto a pile: with its top card as a pair, or on it. Any foundation will do. */
export function optionOnto(name, pile) {
  const top = nameOf(forecast().position.piles[pile].at(-1), pile);
  const { word } = rules.piles[pile];
  const leadsThere = ({ target, names }) => target === pile || (names[1] && names.includes(top));
  const options = optionsOf(name);
  return options.find(leadsThere) ?? options.find(({ target }) => word && rules.piles[target]?.word === word);
}

export function playOnto(name, pile) {
  const [button, onto] = [buttonNamed(name), stack(pile).lastElementChild];
  const option = optionOnto(name, pile);
  const move = option?.exact || option?.move;
  if (move && act(move)) return;
  hold(null);
  if (move) return;
  const { word } = rules.piles[pile];
  if (word && word === rules.piles[pileOf(button)].word) return say("");
  if (!rules.pairs) return refuse(button, whyNotOnto(name, pile));
  if (!onto?.dataset.card) return;
  if (whyStuck(onto)) return refuse(onto, whyStuck(onto));
  hold(nameOfButton(onto)); // the player may well want this card's partner next
  refuse(onto, rules.refusals[`pair ${name[0]}${onto.dataset.card[0]}`]);
  emit("wrong pair", `${name}-${onto.dataset.card}`);
}

function whyNotOnto(name, pile) {
  const { position } = forecast();
  const card = name.slice(0, 2);
  const isAlone = position.piles[find(position, name).pile].at(-1) === card;
  if (rules.piles[pile].role === "cell") return rules.refusals[isAlone ? "full cells" : "one to a cell"];
  if (!isFoundation(pile)) {
    if (takes(position, pile, card)) return rules.refusals[`room ${roomFor(position, pile)}`];
    const isBuiltOn = rules.piles[pile].builds && position.piles[pile].length;
    return rules.refusals[isBuiltOn ? `lesson ${card}` : `empty ${pile}`];
  }
  if (!isAlone) return words("covered", { card: cardInWords(card) });
  const home = rules.foundations.find((other) => rules.piles[other].starts[0][1] === card[1]);
  return words("home needs", { card: cardInWords(RANKS[position.piles[home].length] + card[1]) });
}

/** A press on a pile's empty place, on its face-down cards or on the felt below it. */
export function pressPile(target) {
  const pile = pileOf(target);
  if (!canPlay() || !rules.takers.length) return;
  if (held) return pile === pileOf(buttonNamed(held)) ? putBack() : playOnto(held, pile);
  if (target.matches("[data-down]")) say(words("face down"));
  else if (target.matches("button")) say(rules.refusals[`empty ${pile}`]);
}

on("escape", putBack);
on("sent", () => {
  held = null;
  refusal = "";
});
on("answered", () => {
  if (refusal && canPlay() && !document.querySelector("#message.refused")) showMessage(refusal, { refused: true });
  if (!waiting().length) refusal = "";
});
