// The page for when Monte can't be reached. It stands at the address that was asked for.

import { isReachable } from "./fetching.js";
import { countOf, unsaved } from "./saving/store.js";
import { words } from "./words.js";

const PAUSE_MS = 2000;

const count = countOf(unsaved());
if (count) document.getElementById("waiting").textContent = words("waiting here", { count });

try {
  localStorage.length;
} catch {
  document.getElementById("safe").textContent = words("no storage");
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
