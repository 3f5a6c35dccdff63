// The daily deals and their calendars, by the player's own date.

import { minutesToTomorrow, today } from "./dates.js";
import { fetchPart } from "./fetching.js";
import { words } from "./words.js";

const RETRY_MS = 10_000;

const calendar = () => document.getElementById("calendar");
const thisMonth = () => today().slice(0, 7);

if (location.hash === "#today") {
  const game = location.pathname.split("/")[1];
  if (document.getElementById("day")?.dateTime === today()) history.replaceState(null, "", location.pathname);
  else location.replace(`/${game}/daily/${today()}`);
}

// At the moment of the press: the page may have been open since yesterday.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-today]");
  if (link) link.href = link.href.replace(/\/daily.*/, `/daily/${today()}`);
});

function markDays() {
  if (!calendar()) return;
  const { game, month } = calendar().dataset;
  document.getElementById("later-month").hidden = month >= thisMonth();
  for (const link of calendar().querySelectorAll("[data-day]")) {
    const { day } = link.dataset;
    // A day that was played in another time zone stays open.
    if (day <= today() || "played" in link.dataset) link.href = `/${game}/daily/${day}`;
    else link.removeAttribute("href");
    if (day === today()) link.setAttribute("aria-current", "date");
    else link.removeAttribute("aria-current");
  }
}

const outdated = () => [...document.querySelectorAll("[data-dated]")].filter(({ dataset }) => dataset.dated !== today());
let asked = {};

/** A page may be drawn for UTC's date, and may stay open past midnight. Asking from here names ours. */
async function redate() {
  if (!outdated().length || (asked.day === today() && Date.now() < asked.again)) return;
  const mine = (asked = { day: today(), again: Date.now() + RETRY_MS });
  const page = await fetchPart(location.href, "body");
  for (const part of page && mine === asked ? outdated() : []) {
    const fresh = page.querySelector(`#${part.id}`);
    if (fresh?.dataset.dated === mine.day) part.replaceWith(fresh);
    else if (fresh) mine.again = Infinity; // this device's date is nobody's
  }
  markDays();
  countDown();
}

export function countDown() {
  const minutes = minutesToTomorrow();
  const text = words("hours and minutes", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  for (const span of document.querySelectorAll("[data-countdown]")) if (span.textContent !== text) span.textContent = text;
}

export function showToday() {
  markDays();
  countDown();
  redate();
}

let known = today();
// Timers stop while a device sleeps, so it keeps looking.
setInterval(() => {
  if (known !== (known = today())) markDays();
  countDown();
  if (!document.hidden) redate();
}, 1000);
addEventListener("online", () => (asked.again = 0));
