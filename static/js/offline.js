// The page for when Monte can't be reached. It stands at the address that was asked for.

import { isReachable } from "./fetching.js";
import { countOf, unsaved } from "./saving/store.js";

const PAUSE_MS = 2000;

const count = countOf(unsaved());
if (count) {
  const moves = count === 1 ? "1 move is" : `${count} moves are`;
  document.getElementById("waiting").textContent = `${moves} waiting on this device, to be saved when Monte is back.`;
}

try {
  localStorage.length;
} catch {
  document.querySelector(".lead").textContent = "Your saved moves are safe. This browser blocks storage, so it could keep no others.";
}

const comeBack = () => (location.pathname === "/offline" ? location.replace("/") : location.reload());

async function look() {
  if (await isReachable()) comeBack();
  else setTimeout(look, PAUSE_MS);
}

document.getElementById("again").addEventListener("click", (event) => {
  event.preventDefault();
  comeBack();
});
setTimeout(look, PAUSE_MS);
