// Monte as an app: the one offer to install it, lasting storage, and the way back to a record from an empty app.

import { report, toast } from "../announce.js";
import { today } from "../dates.js";
import { store } from "../saving/store.js";
import { words } from "../words.js";
import { getItem, isRefused, setItem } from "./storage.js";

const DAYS_BEFORE_THE_OFFER = 3;
const OFFER_MS = 15_000;

const isApp = matchMedia("(display-mode: standalone)").matches || navigator.standalone === true;
const visits = getItem("visits") ?? { days: [] };
if (document.getElementById("game") && visits.days.length < DAYS_BEFORE_THE_OFFER && !visits.days.includes(today())) {
  visits.days.push(today());
  setItem("visits", visits);
}
const isRegular = visits.days.length >= DAYS_BEFORE_THE_OFFER;

function offerOnce(text, offer) {
  if (!isRegular || isApp || getItem("visits")?.wasOffered || isRefused()) return;
  setItem("visits", { ...visits, wasOffered: true });
  toast(text, { ms: OFFER_MS, offer, isQuiet: true });
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // the browser's own banner would cover the cards
  const run = () => {
    report("toast", "");
    event.prompt();
  };
  offerOnce(words("install offer"), { label: words("install"), run });
});
// An iPhone has no such event.
if (navigator.standalone === false) offerOnce(words("install by hand"));

// Firefox asks the player about this, so there it waits until they have shown that they come back.
const decidesSilently = "onbeforeinstallprompt" in window || "standalone" in navigator;
if (decidesSilently || (isRegular && !visits.askedToPersist)) {
  navigator.storage?.persist?.().catch(() => {});
  if (!decidesSilently) setItem("visits", { ...getItem("visits"), askedToPersist: true });
}

// An iPhone's app starts without the browser's cookies.
if (isApp && !getItem("last game") && document.querySelector(".masthead.first ~ #game [data-standing=new]")) {
  const run = () => location.assign("/private-link-do-not-share");
  report("empty app", words("played before"), { offer: { label: words("bring record"), run } });
  store.addEventListener("change", () => report("empty app", ""), { once: true });
}
