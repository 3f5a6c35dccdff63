// Dates are the player's own, and only the browser knows their time zone.

import { locale } from "./words.js";

/** As YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Calls back when the date changes. Timers stop while a device sleeps, so it keeps looking. */
export function onNewDay(listener) {
  let known = today();
  setInterval(() => known !== (known = today()) && listener(), 1000);
}

export function showLocalDates() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(locale(), { dateStyle: "medium" });
  }
}
