// The server's table of which card goes where. It stands in for each card's own `data-moves` while
// the page is ahead of the server.
//
// A position is {piles, stock, redeals}. Its piles are whole, and numbered as `data-pile` is.

export const DOWN = "??";
export const HOME = "home";
const FOUNDATIONS = 4;

export const table = {};
export const learn = (facts) => Object.assign(table, facts);

/** From the text of `data-position`. */
export function readPosition(text) {
  const parts = text.split(",");
  const redeals = Number(parts.pop());
  const piles = parts.map((pile) => pile.match(/../g) ?? []);
  const stock = piles.pop();
  return { piles, stock, redeals };
}

export const ends = (move) => move.split(">");
export const isCard = (place) => place in table.cards;
export const pileOf = ({ piles }, card) => piles.findIndex((pile) => pile.includes(card));
export const firstHome = ({ piles }) => piles.length - FOUNDATIONS;
export const wasteOf = (position) => (table.draw ? firstHome(position) - 1 : -1);
export const homeOf = (position, card) => firstHome(position) + table.cards[card].foundation;

/** The columns or fans. */
export const laid = (position) => position.piles.slice(0, table.draw ? wasteOf(position) : firstHome(position));

export const isHome = (position, card) => position.piles[homeOf(position, card)].includes(card);
export const goesHome = (position, card) => position.piles[homeOf(position, card)].length === table.cards[card].follows;
export const isSafe = (position, card) => goesHome(position, card) && table.cards[card].safeAfter.every((other) => isHome(position, other));

/** Whether it could be lifted, with any cards on it. */
export function isFree(position, card) {
  const from = pileOf(position, card);
  if (from >= firstHome(position) && !table.takesBack) return false;
  return position.piles[from]?.at(-1) === card || (table.movesRuns && Boolean(laid(position)[from]));
}

/** Every move of a card: home, onto a card, then to an empty pile. */
export function movesOf(position, card) {
  if (!isFree(position, card)) return [];
  const { goesOn, fills } = table.cards[card];
  const isLast = position.piles[pileOf(position, card)].at(-1) === card;
  const onto = laid(position).map((pile) => pile.at(-1)).filter((end) => goesOn.includes(end));
  const empty = laid(position).flatMap((pile, index) => (fills && !pile.length ? [index] : []));
  return [...(isLast && goesHome(position, card) ? [HOME] : []), ...onto, ...empty].map((place) => `${card}>${place}`);
}

/** The position after a move of cards. */
export function moved(position, move) {
  const [card, place] = ends(move);
  const from = pileOf(position, card);
  const to = place === HOME ? homeOf(position, card) : isCard(place) ? pileOf(position, place) : Number(place);
  if (from < 0 || to < 0) return position;
  const piles = position.piles.map((pile) => [...pile]);
  piles[to].push(...piles[from].splice(piles[from].indexOf(card)));
  return { ...position, piles };
}

/** Those that make a difference: one empty pile is as good as another. */
export function choicesOf(position, card) {
  const isGap = (move) => /\d$/.test(move);
  const moves = movesOf(position, card);
  const isLowest = laid(position).some((pile) => pile[0] === card);
  return moves.filter((move) => !isGap(move) || (!isLowest && move === moves.find(isGap)));
}
