// The time played, for a player who has asked for it. It counts as the server does.

import { board, isPlaying, on } from "./board.js";
import { forecast } from "./forecast.js";
import { waiting } from "./outbox.js";

const face = document.getElementById("clock");
let seconds = 0; // up to the last action
let lastAt = null; // null before the first

/** The seconds since the last action that count as time played. */
function pause() {
  if (lastAt === null) return 0;
  return Math.min(Math.max(0, Date.now() - lastAt) / 1000, Number(face.dataset.longestPause));
}

const two = (number) => String(number).padStart(2, "0");

function show() {
  const isRunning = waiting().length ? !forecast().ending : isPlaying();
  const all = Math.round(seconds + (isRunning ? pause() : 0));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  face.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(all % 60)}`;
}

let read = "";

function follow() {
  const { clock, version } = board().dataset;
  if (!clock || waiting().length || read === `${version} ${clock}`) return;
  read = `${version} ${clock}`;
  const [played, idle] = clock.split(" ").map(Number);
  [seconds, lastAt] = [played, Number(version) ? Date.now() - idle * 1000 : null];
  show();
}

if (face) {
  on("sent", () => ([seconds, lastAt] = [seconds + pause(), Date.now()]));
  on("answered", follow);
  follow();
  setInterval(show, 500);
}
