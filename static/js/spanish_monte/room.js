// Putting a newer table on the page, without disturbing what the player is doing.

import { announce } from "../announce.js";
import { celebrate } from "../motion.js";
import { closePanel, openedPanel } from "../panels.js";
import { sound } from "../sounds.js";
import { isInOtherLanguage, words } from "../words.js";
import { moveMarkers } from "./markers.js";

const GATE_MS = 1100; // as long as the card takes to turn

export const room = document.getElementById("room");
export const table = () => document.getElementById("table");
const stage = () => `${table().dataset.coup} ${table().dataset.phase}`;
const said = () => document.getElementById("said").value;

let lastStake = "1";
let deadline = null;

export function notice(text) {
  for (const line of room.querySelectorAll("[data-notice]")) line.textContent = text;
  if (text) announce(text);
}

/** A reply and an event can overtake each other, so an older table is dropped. */
export async function show(html) {
  const version = Number(html.match(/data-version="(\d+)"/)[1]);
  if (version <= Number(table().dataset.version)) return;
  const before = { stage: stage(), said: said(), focus: document.activeElement };
  const stake = document.getElementById("stake");
  lastStake = stake?.value || lastStake;

  await htmx.swap({ text: html, target: table(), swap: "outerMorph", sourceElement: room });
  if (isInOtherLanguage(table())) return location.reload();

  const newStake = document.getElementById("stake");
  if (newStake && !stake) newStake.value = Math.min(Number(lastStake), Number(newStake.max));
  keepFocus(before.focus);
  setClock();
  const isNewStage = stage() !== before.stage;
  const turned = isNewStage && table().dataset.phase === "gate";
  moveMarkers(room, turned ? GATE_MS : null);
  if (isNewStage) onNewStage(turned);
  if (said() !== before.said) announce(said());
}

function onNewStage(turned) {
  notice("");
  closePanel(document.getElementById("side-bets"));
  if (turned) setTimeout(sound, GATE_MS, room.querySelector("[data-you] [data-gain]") ? "pair" : "stock");
  if (room.querySelector("[data-winner][data-you]")) {
    sound("won");
    celebrate(room.dataset.sprite);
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
  const wanted = matchMedia("(pointer: coarse)").matches ? "#less, .primary" : "#stake, .primary";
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
setClock();
moveMarkers(room, null);
