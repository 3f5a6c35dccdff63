// An action in words, for a screen reader, when the server's fuller account will be slow to come.

import { listed, together, words } from "../words.js";
import { cardInWords } from "./board.js";
import { resultInWords } from "./ending.js";
import { forecast } from "./forecast.js";
import { cardsLeft, DOWN, rules } from "./rules.js";
import { wasteOf } from "./stock.js";

export const isRemoval = (action) => /^[A-Z\d][^>]*$/.test(action);

const theCards = (names) => listed(names.map((name) => words("the card", { card: cardInWords(name) })));

function whatWasDone(action) {
  if (action === "undo") return words("taken back");
  if (action === "restart") return words("started again");
  if (action === "stock") return words(`pressed ${rules.stock.kind}`);
  if (action.includes(">")) return words("moved", { card: cardInWords(action) });
  return isRemoval(action) ? words("removed cards", { cards: theCards(action.split("-")) }) : "";
}

function whatCameUp(before, after) {
  const turned = rules.tableau.flatMap((pile) =>
    after.piles[pile].filter((card, depth) => card !== DOWN && before.piles[pile][depth] === DOWN),
  );
  const onWaste = wasteOf(after).slice(-1);
  const isNewOnWaste = onWaste.length > 0 && onWaste[0] !== wasteOf(before).at(-1);
  return together(
    turned.length > 0 && words("turned up", { cards: theCards(turned) }),
    isNewOnWaste && words("waste shows", { cards: theCards(onWaste) }),
  );
}

/** `before` is the position that the action was made in. */
export function actionInWords(action, before) {
  const { position, ending } = forecast();
  const state = ending ? words(`ending ${ending}`) : words("cards left sentence", { count: cardsLeft(position) });
  return together(whatWasDone(action), whatCameUp(before, position), state, ending && resultInWords());
}
