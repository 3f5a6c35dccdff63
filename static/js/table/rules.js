// Plays any solitaire by the rules that the server sends as data. It follows app/engine/rules.py.
//
// A position is {piles, redeals}. Each pile lists its cards from the bottom, with DOWN for an unseen one.
// An option is a legal move: {move, names} and, if it puts a card on a pile, {source, depth, target}.
// A move to a cell can also be spelled in an `exact` way, which names that cell.

import { afterAnyMove, canPressStock, pressStock } from "./stock.js";

export const DOWN = "??";
export const RANKS = "A23456789TJQK";

export const rules = {};

/** The deal: its first position as a `view` and `whole`, and the pack's `shuffles` for any redeals. */
export const dealt = {};

export function learnRules(facts) {
  const numbers = facts.piles.map((_, number) => number);
  const pilesOf = (...roles) => numbers.filter((number) => roles.includes(facts.piles[number].role));
  Object.assign(rules, facts, {
    numbers,
    tableau: pilesOf("column", "fan", "grid"),
    foundations: pilesOf("foundation"),
    stockPile: pilesOf("stock")[0],
    wastePile: pilesOf("waste")[0],
    takers: numbers.filter((number) => facts.piles[number].builds || facts.piles[number].starts.length),
  });
}

/** From `cards_of_deal`, in app/web/solitaire/for_scripts.py. */
export function learnCards({ view, whole, shuffles }) {
  const packs = shuffles.map((pack) => pack.match(/../g));
  Object.assign(dealt, { view: readPosition(view), whole: readPosition(whole), shuffles: packs });
}

/** The card at that depth of a pile, seen or not. An unseen card has never moved, so the deal tells. */
export function cardAt({ piles }, pile, depth) {
  return piles[pile][depth] === DOWN ? dealt.whole.piles[pile][depth] : piles[pile][depth];
}

export function readPosition(text) {
  const parts = text.split(",");
  const redeals = Number(parts.pop());
  return { piles: parts.map((pile) => pile.match(/../g) ?? []), redeals };
}

export const isFoundation = (pile) => rules.foundations.includes(pile);
export const valueOf = (card) => RANKS.indexOf(card[0]) + 1;
const isRed = (card) => "DH".includes(card[1]);

function fits({ steps, suits, wraps }, card, under) {
  if (card === DOWN || under === DOWN) return false;
  if (suits === "same" && card[1] !== under[1]) return false;
  if (suits === "other colour" && isRed(card) === isRed(under)) return false;
  const step = valueOf(card) - valueOf(under);
  return steps.some((allowed) => (wraps ? (step - allowed) % RANKS.length === 0 : step === allowed));
}

export const isRun = (build, cards) => cards.slice(1).every((card, index) => fits(build, card, cards[index]));

/** Whether a pile would take that card now. */
export function takes({ piles }, pile, card) {
  const { builds, starts } = rules.piles[pile];
  return piles[pile].length ? Boolean(builds) && fits(builds, card, piles[pile].at(-1)) : starts.includes(card);
}

const isCovered = ({ piles }, pile) => rules.piles[pile].covered_by.some((other) => piles[other].length);

/** Whether the card at that depth may be lifted, with the cards on it. */
export function canLift(position, pile, depth) {
  const { lifts } = rules.piles[pile];
  const run = position.piles[pile].slice(depth);
  if (lifts === "none" || !run.length || run[0] === DOWN || isCovered(position, pile)) return false;
  return lifts.steps ? isRun(lifts, run) : lifts === "any" || run.length === 1;
}

/** The piles whose top card is face down, although nothing covers it any more. */
export function pilesToTurnUp(position) {
  const isDown = (pile) => rules.piles[pile].shows && position.piles[pile].at(-1) === DOWN;
  return rules.numbers.filter((pile) => isDown(pile) && !isCovered(position, pile));
}

export function cardsLeft({ piles }) {
  return piles.filter((_, pile) => rules.piles[pile].must_empty).flat().length - rules.cards_that_stay;
}

/** What a move calls a card of that pile. */
export const nameOf = (card, pile) => (rules.faces_repeat ? `${card}@${pile}` : card);

/** The {pile, depth} of the card with that name, if it is on the table. */
export function find({ piles }, name) {
  const [card, named] = name.split("@");
  const pile = named ? Number(named) : piles.findIndex((cards) => cards.includes(card));
  const depth = piles[pile]?.lastIndexOf(card) ?? -1;
  return depth < 0 ? undefined : { pile, depth };
}

/** Each way to remove cards, as the piles whose top cards would leave. */
function removals(position) {
  const top = (pile) => position.piles[pile].at(-1);
  const free = rules.numbers.filter((pile) => canLift(position, pile, position.piles[pile].length - 1));
  if (rules.outranked) {
    const height = (card) => rules.outranked.ranks.indexOf(card[0]);
    const isOutranked = (card) => free.map(top).some((other) => other[1] === card[1] && height(other) > height(card));
    return free.filter((pile) => isOutranked(top(pile))).map((pile) => [pile]);
  }
  if (!rules.pairs) return [];
  const partner = (pile) => rules.pairs.partners[top(pile)[0]];
  const near = rules.pairs.touching ?? free.flatMap((one, turn) => free.slice(turn + 1).map((other) => [one, other]));
  const isPair = ([one, other]) => free.includes(one) && free.includes(other) && partner(one) === top(other)[0];
  return [...near.filter(isPair), ...free.filter((pile) => !partner(pile)).map((pile) => [pile])];
}

/** How many empty [cells, columns] a run could use on its way to a pile. */
export function roomFor({ piles }, target) {
  const empty = rules.takers.filter((pile) => !piles[pile].length && pile !== target);
  return ["cell", "column"].map((role) => empty.filter((pile) => rules.piles[pile].role === role).length);
}

function hasRoom(position, run, target) {
  if (run === 1) return true;
  const [cells, columns] = roomFor(position, target);
  return rules.piles[target].spreads && (!rules.runs_need_room || run <= (cells + 1) << columns);
}

/** Each way to move cards: first home, then onto a card (of its run, if it can), then to an empty pile or a cell. */
export function puts(position) {
  const found = [];
  const wordFor = (pile) => rules.piles[pile].word || pile; // a move from one cell to another changes nothing
  position.piles.forEach((cards, source) => {
    cards.forEach((card, depth) => {
      if (!canLift(position, source, depth)) return;
      for (const target of rules.takers) {
        const isLegal = wordFor(target) !== wordFor(source) && takes(position, target, card);
        if (isLegal && hasRoom(position, cards.length - depth, target)) found.push({ source, depth, target });
      }
    });
  });
  const turn = ({ source, depth, target }) => {
    const [{ lifts, role }, top] = [rules.piles[target], position.piles[target].at(-1)];
    if (isFoundation(target)) return 0;
    if (!top) return role === "cell" ? 4 : 3;
    return lifts.steps && !fits(lifts, position.piles[source][depth], top) ? 2 : 1;
  };
  return found.sort((one, other) => turn(one) - turn(other));
}

function workOutOptions(position) {
  const { piles } = position;
  if (!cardsLeft(position)) return [];
  const removing = removals(position).map((leaving) => {
    const names = leaving.map((pile) => nameOf(piles[pile].at(-1), pile)).sort();
    return { move: names.join("-"), names };
  });
  const putting = puts(position).map((put) => {
    const name = nameOf(piles[put.source][put.depth], put.source);
    const target = rules.piles[put.target].word || (!rules.faces_repeat && piles[put.target].at(-1)) || put.target;
    const exact = target === "cell" && `${name}>${put.target}`;
    return { move: `${name}>${target}`, exact, names: [name], ...put };
  });
  return [...removing, ...putting, ...(canPressStock(position) ? [{ move: "stock", names: [] }] : [])];
}

const knownOptions = new WeakMap();

/** Every legal move. Two options share a move if it goes to whichever pile takes it, as `>cell` does. */
export function optionsIn(position) {
  if (!knownOptions.has(position)) knownOptions.set(position, workOutOptions(position));
  return knownOptions.get(position);
}

export const optionFor = (position, wanted) =>
  optionsIn(position).find(({ move, exact }) => move === wanted || (exact && exact === wanted));

/** A card's moves that make a difference. One empty pile is as good as another. */
export function choicesOf(position, name) {
  const own = optionsIn(position).filter(({ names }) => names.includes(name));
  const isGap = ({ move, target }) => />\d+$/.test(move) && !position.piles[target].length;
  const hasOwnPile = ({ source, depth }) => rules.tableau.includes(source) && !depth;
  const useful = own.filter((option) => !isGap(option) || (option === own.find(isGap) && !hasOwnPile(option)));
  return [...new Set(useful.map(({ move }) => move))];
}

export const copyOf = ({ piles, redeals }) => ({ piles: piles.map((cards) => [...cards]), redeals });

export function afterPut(position, { source, depth, target }) {
  const next = copyOf(position);
  next.piles[target].push(...next.piles[source].splice(depth));
  return next;
}

export function takeWholeRuns({ piles }) {
  piles.forEach((cards, pile) => {
    const [{ clears }, run] = [rules.piles[pile], cards.slice(-RANKS.length)];
    if (clears && run.length === RANKS.length && isRun(clears, run)) cards.length -= run.length;
  });
}

/** The position after a move and all that then happens by itself; or nothing, if it is not legal. */
export function apply(position, move) {
  const option = optionFor(position, move);
  // Kept, so that going through a game again meets the same positions, with all that is known of them.
  return option && (option.result ??= resultOf(position, option));
}

function resultOf(position, option) {
  const next = "target" in option ? afterPut(position, option) : copyOf(position);
  if (option.move === "stock") pressStock(next);
  else if (!("target" in option)) option.names.forEach((name) => next.piles[find(position, name).pile].pop());
  afterAnyMove(next);
  takeWholeRuns(next);
  for (const pile of pilesToTurnUp(next)) {
    const top = next.piles[pile].length - 1;
    next.piles[pile][top] = cardAt(next, pile, top);
  }
  return next;
}
