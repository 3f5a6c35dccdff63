// The player's preferences, as they are marked on the page; and changing one at once, with no Save button.

import { report, toast } from "./announce.js";
import { ask } from "./fetching.js";
import { words } from "./words.js";

const SAVE_AGAIN_MS = 3000;
const LINK_PATIENCE_MS = 2000;

const look = document.documentElement.dataset;
let unsavedChoices = {};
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

/** Sends the choices in order, and keeps trying for as long as this page is open. */
async function saveChoices() {
  while (Object.keys(unsavedChoices).length) {
    const sent = unsavedChoices;
    unsavedChoices = {};
    const reply = await ask("/preferences", { method: "POST", body: new URLSearchParams(sent), keepalive: true });
    const isSaved = reply?.status === 0; // a redirect, which is not followed
    report("choices", isSaved ? "" : words("choice not saved"), { isQuiet: true });
    if (isSaved && sent.language) return location.reload();
    if (!isSaved) {
      unsavedChoices = { ...sent, ...unsavedChoices };
      await new Promise((resolve) => setTimeout(resolve, SAVE_AGAIN_MS));
    }
  }
  savingChoices = null;
  preferences.dispatchEvent(new Event("saved"));
}

function makeChoice(name, value) {
  markOnPage(name, value);
  unsavedChoices[name] = value;
  savingChoices ??= saveChoices();
  return savingChoices;
}

document.addEventListener("change", async ({ target }) => {
  if (!target.closest("#preferences")) return;
  await makeChoice(target.name, target.checked ? target.value : "off");
  toast(words("choice saved"));
});

document.addEventListener("click", async (event) => {
  const [button, link] = [event.target.closest("[data-switch]"), event.target.closest("a[href]")];
  if (button || (link && savingChoices)) event.preventDefault();
  if (button) makeChoice(button.name, prefers(button.name) ? "off" : "on");
  else if (link && savingChoices) {
    // The next page must be drawn with the choice.
    await Promise.race([savingChoices, new Promise((resolve) => setTimeout(resolve, LINK_PATIENCE_MS))]);
    location.assign(link.href);
  }
});

showSwitches();
if (look.felt !== "green") tintBrowser();
