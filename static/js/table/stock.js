// What each kind of stock does. It follows app/engine/stocks.py, but changes the position that it is given.

import { cardAt, dealt, rules } from "./rules.js";

export const stockOf = ({ piles }) => piles[rules.stockPile] ?? [];
export const wasteOf = ({ piles }) => piles[rules.wastePile] ?? [];
const tableauOf = ({ piles }) => rules.tableau.map((pile) => piles[pile]);

function dealOnto(position, piles) {
  for (const cards of piles.slice(0, stockOf(position).length)) {
    cards.push(cardAt(position, rules.stockPile, stockOf(position).length - 1));
    stockOf(position).pop();
  }
}

const fillGaps = (position) => dealOnto(position, tableauOf(position).filter((cards) => !cards.length));

const KINDS = {
  draw: {
    canPress(position) {
      const mayTurnOver = rules.stock.redeals === null || position.redeals > 0;
      return stockOf(position).length > 0 || (wasteOf(position).length > 0 && mayTurnOver);
    },
    press(position) {
      if (stockOf(position).length) return dealOnto(position, Array(rules.stock.cards).fill(wasteOf(position)));
      stockOf(position).push(...wasteOf(position).splice(0).reverse());
      position.redeals = Math.max(0, position.redeals - 1);
    },
  },
  refill: { afterAnyMove: fillGaps },
  consolidate: {
    canPress(position) {
      const gap = tableauOf(position).findIndex((cards) => !cards.length);
      return gap >= 0 && [...stockOf(position), ...tableauOf(position).slice(gap).flat()].length > 0;
    },
    press(position) {
      const closed = tableauOf(position).flatMap((cards) => cards.splice(0));
      closed.forEach((card, place) => position.piles[rules.tableau[place]].push(card));
      fillGaps(position);
    },
  },
  row: {
    canPress(position) {
      const columns = tableauOf(position);
      const couldFill = columns.some((cards) => !cards.length) && columns.flat().length >= columns.length;
      return stockOf(position).length > 0 && !(rules.stock.needs_no_gap && couldFill);
    },
    press: (position) => dealOnto(position, tableauOf(position)),
  },
  redeal: {
    canPress: ({ redeals }) => redeals > 0,
    press(position) {
      const gathered = tableauOf(position).flatMap((cards) => cards.splice(0));
      const pack = dealt.shuffles.at(-position.redeals).filter((card) => gathered.includes(card));
      for (let row = 0; row < rules.stock.fan_size; row++) {
        const fans = Math.floor((gathered.length + row) / rules.stock.fan_size);
        for (const cards of tableauOf(position).slice(0, fans)) cards.push(pack.shift());
      }
      position.redeals--;
    },
  },
};

export const canPressStock = (position) => KINDS[rules.stock.kind]?.canPress?.(position) ?? false;
export const pressStock = (position) => KINDS[rules.stock.kind].press(position);
export const afterAnyMove = (position) => KINDS[rules.stock.kind]?.afterAnyMove?.(position);

/** The cards that pressing the stock, and nothing else, brings to the top of the waste. */
export function withinReach(position) {
  const [turned, atATime] = [wasteOf(position).length, rules.stock.cards];
  const cards = [...wasteOf(position), ...[...stockOf(position)].reverse()];
  const comesUpThisPass = (count) => count >= turned && (count - turned) % atATime === 0;
  const comesUp = (count) => comesUpThisPass(count) || count % atATime === 0 || count === cards.length;
  return cards.filter((_, index) => comesUp(index + 1));
}
