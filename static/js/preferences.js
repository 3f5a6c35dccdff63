// The player's preferences, as they are marked on the page; and changing one at once, with no Save button.

import { report, toast } from "./announce.js";
import { ask } from "./fetching.js";
import { getItem, removeItem, setItem } from "./keeping/storage.js";
import { words } from "./words.js";

const SAVE_AGAIN_MS = 3000;
const LINK_PATIENCE_MS = 2000;

const look = document.documentElement.dataset;
let savingChoices = null;

/** Fires "saved". */
export const preferences = new EventTarget();

export const prefers = (name) => look.prefers.split(" ").includes(name);

function showSwitches() {
  for (const button of document.querySelectorAll("[data-switch]")) {
    button.setAttribute("aria-pressed", prefers(button.name));
  }
}

/** A phone's own bars take the colour of the felt's edge. */
function tintBrowser() {
  document.querySelector("[name=theme-color]").content = getComputedStyle(document.documentElement).backgroundColor;
}

function markOnPage(name, value) {
  const others = look.prefers.split(" ").filter((other) => other !== name);
  if (name in look) look[name] = value;
  else look.prefers = [...others, value === "on" ? name : ""].join(" ");
  showSwitches();
  tintBrowser();
}

function reloadInChosenLanguage() {
  const address = new URL(location.href);
  address.searchParams.delete("language");
  history.replaceState(null, "", address);
  location.reload();
}

/** Sends the choices that wait in this browser, and keeps trying for as long as the page is open. */
async function saveChoices() {
  for (let sent; (sent = getItem("choices")); ) {
    const reply = await ask("/preferences", { method: "POST", body: new URLSearchParams(sent), keepalive: true });
    // A redirect, which is not followed; or a choice that this release doesn't have.
    const isSaved = [0, 422].includes(reply?.status);
    report("choices", isSaved ? "" : words("choice not saved"), { isQuiet: true });
    if (isSaved && getItem("choices") === sent) removeItem("choices");
    if (isSaved && sent.language && !getItem("choices")) return reloadInChosenLanguage();
    if (!isSaved) await new Promise((resolve) => setTimeout(resolve, SAVE_AGAIN_MS));
  }
  savingChoices = null;
  preferences.dispatchEvent(new Event("saved"));
}

function makeChoice(name, value) {
  markOnPage(name, value);
  setItem("choices", { ...getItem("choices"), [name]: value });
  return (savingChoices ??= saveChoices());
}

document.addEventListener("change", async ({ target }) => {
  if (!target.closest("#preferences")) return;
  await makeChoice(target.name, target.checked ? target.value : "off");
  toast(words("choice saved"));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-switch]");
  if (!button) return;
  event.preventDefault();
  makeChoice(button.name, prefers(button.name) ? "off" : "on");
});

// The page after Preferences must be drawn with its choices.
document.addEventListener("click", async (event) => {
  const link = document.getElementById("preferences") && event.target.closest("a[href]");
  if (!link || !savingChoices || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await Promise.race([savingChoices, new Promise((resolve) => setTimeout(resolve, LINK_PATIENCE_MS))]);
  location.assign(link.href);
});

for (const choice of Object.entries(getItem("choices") ?? {})) makeChoice(...choice);
showSwitches();
if (look.felt !== "green") tintBrowser();
