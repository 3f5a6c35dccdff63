// Following the table. Each connection begins with the whole table, so nothing can be missed.

import { report } from "../announce.js";
import { words } from "../words.js";
import { heard } from "./notices.js";
import { room, show, table } from "./room.js";

const SILENCE_MS = 50_000; // the server pings more than twice as often
const RETRY_MS = 1500;

let source = null;
let timer;

function stop() {
  source?.close();
  source = null;
  clearTimeout(timer);
}

function alive() {
  report("table", "");
  heard();
  clearTimeout(timer);
  timer = setTimeout(connect, SILENCE_MS);
}

export function connect() {
  stop();
  if (document.hidden) return;
  const seated = table().querySelector("[data-you]") ? "?seated=yes" : "";
  source = new EventSource(`${room.dataset.path}/events${seated}`);
  source.onmessage = (event) => {
    alive();
    show(event.data);
  };
  source.addEventListener("ping", alive);
  source.addEventListener("rest", () => {
    stop();
    if (table().dataset.phase !== "over") report("table", words("table quiet"));
  });
  source.onerror = () => {
    stop();
    report("table", words("reconnecting"));
    timer = setTimeout(connect, RETRY_MS * (1 + Math.random()));
  };
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pagehide", stop);
addEventListener("pageshow", (event) => event.persisted && connect());
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => source || connect());
