// The player's preferences, as they are marked on the page; and changing one at once, with no Save button.

import { report, toast } from "./announce.js";
import { ask } from "./fetching.js";
import { getItem, removeItem, setItem } from "./keeping/storage.js";
import { obeyOrders } from "./saving/store.js";
import { words } from "./words.js";

const SAVE_AGAIN_MS = 3000;
const LINK_PATIENCE_MS = 2000;

const look = document.documentElement.dataset;
const choicesForm = document.getElementById("preferences");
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
  for (const input of choicesForm?.querySelectorAll(`[name="${name}"]`) ?? []) input.checked = input.value === value;
  showSwitches();
  tintBrowser();
}

function waitingChoices() {
  obeyOrders();
  return getItem("choices");
}

function reloadInChosenLanguage() {
  const address = new URL(location.href);
  address.searchParams.delete("language");
  history.replaceState(null, "", address);
  location.reload();
}

/** Sends the choices that wait in this browser, and keeps trying for as long as the page is open. */
async function saveChoices() {
  for (let sent; (sent = waitingChoices()); ) {
    const [body, headers] = [new URLSearchParams(sent), { Prefer: "return=minimal" }];
    const reply = await ask("/preferences", { method: "POST", body, headers, keepalive: true });
    if (![204, 422].includes(reply?.status)) { // 422 is for a choice that this release doesn't have
      report("choices", words("choice not saved"), { isQuiet: true });
      await new Promise((resolve) => setTimeout(resolve, SAVE_AGAIN_MS));
    } else if (getItem("choices") === sent) {
      removeItem("choices");
      if (sent.language && choicesForm) return reloadInChosenLanguage();
    }
  }
  report("choices", "");
  savingChoices = null;
  preferences.dispatchEvent(new Event("saved"));
}

function makeChoice(name, value) {
  markOnPage(name, value);
  setItem("choices", { ...getItem("choices"), [name]: value });
  return (savingChoices ??= saveChoices());
}

choicesForm?.addEventListener("change", async ({ target }) => {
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
  const link = choicesForm && event.target.closest("a[href]");
  if (!link || !savingChoices || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await Promise.race([savingChoices, new Promise((resolve) => setTimeout(resolve, LINK_PATIENCE_MS))]);
  location.assign(link.href);
});

for (const choice of Object.entries(waitingChoices() ?? {})) makeChoice(...choice);
showSwitches();
if (look.felt !== "green") tintBrowser();
