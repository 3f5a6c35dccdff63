// The positions that undo and redo lead to. The page brings them all, and each reply adds one.
//
// A position is {places: card → {x, y, under}, stock: its count, gaps: it can be pressed}.

import { faceOf } from "../motion.js";
import { board, can, card, cards, game, home, isResigned, steps } from "./board.js";

let positions = [];
const known = new Map(); // card → {name, wants, alone}
const spares = new Map();

export const isBack = (id) => id.startsWith("back");

export const leavesAlone = (id) => Boolean(known.get(id)?.alone);

/** Has holes while the page is catching up with play elsewhere. */
export const trail = () => positions;

export function loadTrail({ content }) {
  positions = [...content.querySelectorAll("[data-spots]")].map(({ dataset }) => {
    const spots = dataset.spots.split(" ").filter(Boolean).map((spot) => spot.split(","));
    const places = new Map(spots.map(([id, x, y, under]) => [id, { x: Number(x), y: Number(y), under }]));
    return { places, stock: Number(dataset.count), gaps: "gaps" in dataset };
  });
  for (const { dataset } of content.querySelectorAll("[data-spare]")) {
    known.set(dataset.spare, { name: dataset.name, wants: dataset.wants, alone: "alone" in dataset });
  }
  learnCards();
}

/** For a board that has just been drawn. */
export function notePosition({ jumped }) {
  const [step, ahead] = steps();
  const places = new Map(cards().map((button) => [button.dataset.card, { ...home(button), under: button.dataset.under }]));
  // Giving up closes the stock, and an undo opens it again.
  const gaps = isResigned() ? Boolean(positions[step]?.gaps) : can("stock");
  if (jumped) positions = [];
  if (ahead && positions[step]) turnUp(positions[step].places, places);
  positions[step] = { places, stock: Number(board().dataset.stock), gaps };
  positions.length = step + 1 + ahead;
  learnCards();
}

/** Redo has dealt cards that the trail had face down. Its later positions can now show them. */
function turnUp(expected, places) {
  const atSpot = new Map([...places].map(([id, { x, y }]) => [`${x} ${y}`, id]));
  const faces = new Map([...expected].map(([id, { x, y }]) => [id, atSpot.get(`${x} ${y}`)]));
  positions.forEach((position) => {
    position.places = new Map([...position.places].map(([id, at]) => [(isBack(id) && faces.get(id)) || id, at]));
  });
}

function learnCards() {
  for (const { dataset, attributes } of cards()) {
    const name = attributes["aria-label"].value.split(",")[0];
    known.set(dataset.card, { name, wants: dataset.wants, alone: "lone" in dataset || known.get(dataset.card)?.alone });
  }
}

/** A card's button. If an undo is bringing the card back, one stands in until the server answers. */
export function buttonFor(id, after) {
  if (card(id)) return card(id);
  if (!spares.has(id)) spares.set(id, newSpare(id));
  if (after) after.after(spares.get(id));
  else document.getElementById("cards").prepend(spares.get(id));
  return spares.get(id);
}

function newSpare(id) {
  const { name, wants, alone } = known.get(id);
  const button = Object.assign(document.createElement("button"), { id: `c${id}`, className: "card" });
  Object.assign(button.dataset, { card: id, wants }, alone && { lone: "" });
  button.setAttribute("aria-label", name);
  button.innerHTML = faceOf(id, game.dataset.sprite);
  return button;
}
