// Wires a table together, for a deal or an exercise of any game.
//
// Its parts talk through events on #game. "sent": the player has acted. "arriving": a board has come from the
// server. "answered": it is on the page. "changed": the forecast may differ for some other reason.
// "arranged": the cards are in their piles. "redrawn": so is all around them. Modules that only some games need
// listen for these two; `scripts_of`, in app/web/solitaire/drawing.py, lists them.

import { announce } from "../announce.js";
import "../daily.js";
import { shake } from "../motion.js";
import "../page.js";
import { line } from "../saving/courier.js";
import { sound } from "../sounds.js";
import { together, words } from "../words.js";
import { area, byId, emit, isBlank, on, say, serverFacts, showMessage } from "./board.js";
import { whenCardsAreMoving } from "./chores.js";
import { drawClock } from "./clock.js";
import { drawControls, nextStepInWords } from "./controls.js";
import { arrange, markMoves } from "./draw.js";
import { cheerOrSigh, drawEnding } from "./ending.js";
import { keepFocus } from "./focus.js";
import { forecast } from "./forecast.js";
import "./keys.js";
import { isAhead, nextVersion } from "./known_game.js";
import { actionInWords, isRemoval } from "./narration.js";
import { isFollowing } from "./plan.js";
import { showHand } from "./playing.js";
import "./pointers.js";
import { peeked } from "./preview.js";
import { resume } from "./refreshing.js";
import { rules } from "./rules.js";
import { drawScore } from "./score.js";
import { drawTracker } from "./tracker.js";

let wasPeeking = false;
let drawnPosition;

const isLineBad = () => line.slow || line.failures > 0 || !navigator.onLine || isBlank();

function redraw({ animated = true, clearsMessage = false } = {}) {
  const peek = peeked();
  drawnPosition = forecast().position;
  arrange(peek || drawnPosition, { animated }, (hasMoved) => {
    const needsMarks = !peek && (isAhead() || (hasMoved && !wasPeeking));
    showHand();
    emit("arranged");
    drawEnding();
    whenCardsAreMoving(() => {
      if (clearsMessage) showMessage(isLineBad() ? nextStepInWords() : "");
      drawControls();
      drawClock();
      drawScore();
      if (isAhead()) drawTracker(forecast().position);
      if (needsMarks) markMoves(forecast());
      emit("redrawn");
      keepFocus();
    });
  });
  wasPeeking = Boolean(peek);
}

function soundOf(action) {
  if (action === "stock") return rules.stock.kind === "draw" ? "turn" : "deal";
  if (["restart", "finish"].includes(action)) return "deal";
  if (isRemoval(action)) return "pair";
  return action.includes(">") ? "drop" : "pick";
}

on("sent", (action) => {
  const before = drawnPosition;
  redraw({ clearsMessage: !isFollowing() || document.querySelector("#message.refused") });
  sound(soundOf(action));
  whenCardsAreMoving(() => {
    cheerOrSigh();
    if (isLineBad() && action !== "hint") announce(together(actionInWords(action, before), nextStepInWords()));
  });
});
on("picked", () => sound("pick"));
on("wrong", (button) => {
  shake(button);
  sound("wrong");
});
on("changed", () => redraw());

// The cards are moved first, so that the morph finds them in place. While more moves wait, the reply's cards
// are already behind those on the page, and the morph skips them.
on("arriving", () => {
  const isBehind = area().toggleAttribute("hx-morph-skip", isAhead());
  arrange(forecast().position, { animated: !wasPeeking }, (hasMoved) => hasMoved && isBehind && markMoves(forecast()));
});

on("answered", () => {
  redraw({ animated: !wasPeeking });
  // With big text, a hint's words or a result may be below the screen.
  const news = "hasHint" in serverFacts() ? byId("message") : byId("ending")?.querySelector(".primary");
  news?.scrollIntoView({ block: "nearest" });
});

// Coming back through the browser's history must not show an old position.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!navigator.cookieEnabled) say(words("cookies blocked"), { refused: true });
if (location.search === "?fresh") history.replaceState(null, "", location.pathname + location.hash);
resume();
redraw({ animated: false });
if (!nextVersion()) sound("deal");
