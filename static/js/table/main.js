// Wires a table together, for a deal or an exercise of any game.
//
// Its parts talk through events on #game. "sent": the player has acted. "arriving": a board has come from the
// server. "answered": it is on the page. "changed": the forecast may differ for some other reason.

import { announce } from "../announce.js";
import "../daily.js";
import { celebrate, shake } from "../motion.js";
import "../page.js";
import { line } from "../saving/courier.js";
import { sound } from "../sounds.js";
import { listed, words } from "../words.js";
import { area, cardInWords, facts, game, isPlaying, on, say } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import "./clock.js";
import { drawControls } from "./controls.js";
import { arrange, markMoves } from "./draw.js";
import { keepFocus } from "./focus.js";
import { forecast, noteBoard } from "./forecast.js";
import "./keys.js";
import { showOtherPlaces } from "./other_places.js";
import { isAhead, resume } from "./outbox.js";
import { isFollowing } from "./plan.js";
import { showHand } from "./playing.js";
import "./pointers.js";
import { peeked } from "./preview.js";
import { rules } from "./rules.js";

let wasPeeking = false;

function redraw({ animated = true, clearsMessage = false } = {}) {
  const peek = peeked();
  arrange(peek || forecast().position, { animated }, (hasMoved) => {
    const needsMarks = !peek && (isAhead() || (hasMoved && !wasPeeking));
    showHand();
    whenCardsAreMoving(() => {
      if (clearsMessage) say("");
      drawControls();
      if (needsMarks) markMoves(forecast());
      showOtherPlaces();
      keepFocus();
    });
  });
  wasPeeking = Boolean(peek);
}

/** An action in a few words, for when the server's fuller account will be slow to come. */
function inWords(action) {
  if (action === "undo") return words("taken back");
  if (action === "stock") return words(`pressed ${rules.stock.kind}`);
  if (action.includes(">")) return words("moved", { card: cardInWords(action) });
  if (!isRemoval(action)) return "";
  const cards = action.split("-").map((name) => words("the card", { card: cardInWords(name) }));
  return words("removed cards", { cards: listed(cards) });
}

const isRemoval = (action) => /^[A-Z\d][^>]*$/.test(action);

on("sent", (action) => {
  redraw({ clearsMessage: !isFollowing() || document.querySelector("#message.refused") });
  sound(isRemoval(action) || action.endsWith("home") ? "pair" : action.includes(">") ? "pick" : "stock");
  if (line.slow || line.failures || !navigator.onLine) announce(inWords(action));
});
on("picked", () => sound("pick"));
on("wrong", (button) => {
  shake(button);
  sound("wrong");
});
on("changed", () => redraw());

// The cards are moved first, so that the morph finds them in place. While more moves wait, the reply's cards
// are already behind those on the page, and the morph skips them.
on("arriving", (news) => {
  noteBoard(news);
  const isBehind = area().toggleAttribute("hx-morph-skip", isAhead());
  arrange(forecast().position, { animated: !wasPeeking }, (hasMoved) => hasMoved && isBehind && markMoves(forecast()));
});

let status = facts().status;

on("answered", () => {
  redraw({ animated: !wasPeeking });
  // With big text, a hint's words may be below the screen.
  if ("hasHint" in facts()) document.getElementById("message").scrollIntoView({ block: "nearest" });
  const hasEnded = status !== facts().status && !isPlaying();
  status = facts().status;
  if (hasEnded) sound(status);
  if (hasEnded && status === "won") celebrate();
});

// Coming back through the browser's history must not show an old position.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!navigator.cookieEnabled) say(words("cookies blocked"), { refused: true });
noteBoard({ whole: document.getElementById("trail") });
resume();
redraw();
