// Putting a newer table on the page, without disturbing what the player is doing.

import { announce } from "../announce.js";
import { htmxHasLoaded } from "../fetching.js";
import { celebrate } from "../motion.js";
import { closePanel, openedPanel, openPanel } from "../panels.js";
import { sound } from "../sounds.js";
import { isInOtherLanguage, together, words } from "../words.js";
import { watchControls } from "./arming.js";
import { moveMarkers } from "./markers.js";
import { notice, placeNotice } from "./notices.js";
import { showReactions } from "./reactions.js";
import { showStake } from "./stakes.js";

const GATE_MS = 1100; // as long as the card takes to turn

export const room = document.getElementById("room");
export const table = () => document.getElementById("table");
export const inFlight = new Set(); // the ids of forms that await their reply
const stage = () => `${table().dataset.coup} ${table().dataset.phase}`;
const said = () => document.getElementById("said").value;
const cardsShown = () => table().querySelectorAll("[data-place]").length;
const markersOut = () => table().querySelectorAll(".marker").length;

let deadline = null;
let showing = Promise.resolve();

/** Draws a table once the one before it is drawn. */
export function show(html) {
  showing = showing.catch(() => {}).then(() => swapIn(html));
  return showing;
}

/** Swaps a table in, unless it is older: a reply and an event can overtake each other. */
async function swapIn(html) {
  await htmxHasLoaded;
  if (!window.htmx) return location.reload(); // the line broke before it came
  const version = Number(html.match(/data-version="(\d+)"/)[1]);
  if (version < Number(table().dataset.version)) return;
  const focus = document.activeElement;
  const before = { stage: stage(), said: said(), cards: cardsShown(), markers: markersOut(), focus };
  const armControls = watchControls([...inFlight].some((id) => id !== "do-react"));

  await htmx.swap({ text: html, target: table(), swap: "outerMorph", sourceElement: room });
  if (isInOtherLanguage(table())) return location.reload();

  const isNewStage = stage() !== before.stage;
  const turned = isNewStage && table().dataset.phase === "gate";
  enliven(turned);
  if (isNewStage) onNewStage(turned);
  if (cardsShown() > before.cards && !turned) sound("deal");
  else if (markersOut() > before.markers) sound("drop");
  placeNotice();
  armControls();
  keepFocus(before.focus);
  const news = together(...showReactions(), said() !== before.said && said());
  if (news) announce(news);
}

function enliven(turned) {
  // With a script, panels open in the page.
  for (const button of document.querySelectorAll("[form=panels]")) button.type = "button";
  showStake();
  setClock();
  moveMarkers(room, turned ? GATE_MS : null);
}

function onNewStage(turned) {
  notice("");
  closePanel(document.getElementById("side-bets"));
  if (turned) sound("turn");
  if (turned) setTimeout(sound, GATE_MS, room.querySelector("[data-you] [data-gain]") ? "pair" : "drop");
  if (room.querySelector("[data-winner][data-you]")) {
    sound("won");
    celebrate(room.dataset.ranks, room.dataset.pack);
  }
}

/** The focus moves only if its control has gone, and then to whatever there is to do next. */
function keepFocus(focused) {
  const turn = document.getElementById("turn");
  if (focused === document.body || (focused.isConnected && focused !== turn)) {
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
    return;
  }
  turn.tabIndex = -1;
  // Never a bet button, where a second Enter would stake markers; nor a field, on a touch screen.
  const wanted = matchMedia("(pointer: coarse)").matches ? "[data-stake], .primary" : "#stake, .primary";
  const next = openedPanel()?.querySelector(".close") ?? turn.querySelector(wanted) ?? turn;
  next.focus({ preventScroll: true });
}

function setClock() {
  const seconds = document.getElementById("clock")?.dataset.seconds;
  deadline = seconds ? Date.now() + seconds * 1000 : null;
}

setInterval(() => {
  const clock = document.getElementById("clock");
  if (clock) clock.textContent = words("seconds", { seconds: Math.max(0, Math.round((deadline - Date.now()) / 1000)) });
}, 500);

enliven(false);

// Asked for before this script had loaded.
const asked = room.querySelector("dialog[open]");
if (asked) {
  asked.close();
  openPanel(asked);
  history.replaceState(null, "", room.dataset.path);
}
