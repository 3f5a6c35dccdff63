// The daily deals and their calendars, by the player's own date.

import { minutesToTomorrow, today } from "./dates.js";
import { trigger } from "./fetching.js";
import { words } from "./words.js";

const REDATE_RETRY_MS = 10_000;

const calendar = () => document.getElementById("calendar");
const thisMonth = () => today().slice(0, 7);

if (location.hash === "#today") {
  if (document.getElementById("day")?.dateTime === today()) history.replaceState(null, "", location.pathname);
  else location.replace(`daily/${today()}`); // beside this deal or puzzle
}

// Points a link at today's deal as it is pressed: the page may have been open since yesterday.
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

const isOutdated = () => document.querySelector(`[data-dated]:not([data-dated="${today()}"])`);
let lastRedate = { day: null, againAt: 0 };

/** Has htmx fetch the dated parts, if they were drawn for UTC's date or the player's midnight has passed. */
function redate() {
  if (!isOutdated() || (lastRedate.day === today() && Date.now() < lastRedate.againAt)) return;
  lastRedate = { day: today(), againAt: Date.now() + REDATE_RETRY_MS };
  trigger(document.body, "redate");
}

function countDown() {
  const minutes = minutesToTomorrow();
  const text = words("hours and minutes", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  for (const span of document.querySelectorAll("[data-countdown]")) {
    if (span.textContent !== text) span.textContent = text;
  }
}

export function showToday() {
  markDays();
  countDown();
  redate();
}

document.addEventListener("htmx:after:swap", ({ target, detail }) => {
  markDays();
  countDown();
  // The server won't take this device's date, so asking again is no use.
  const askedForToday = target === document.body && detail.ctx.request?.headers["Monte-Date"] === today();
  if (askedForToday && isOutdated()) lastRedate.againAt = Infinity;
});

let markedDay = today();
// Timers stop while a device sleeps, so look every second, and not just at midnight.
setInterval(() => {
  if (markedDay !== today()) markDays();
  markedDay = today();
  countDown();
  if (!document.hidden) redate();
}, 1000);
addEventListener("online", () => (lastRedate.againAt = 0));
