// Dates are the player's own, and only the browser knows their time zone.

/** The player's date, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The minutes until midnight, rounded up. A day may have 23 hours, or 25. */
export function minutesToTomorrow() {
  const now = new Date();
  return Math.ceil((new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1) - now) / 60_000);
}

export function showLocalDates(locale) {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(locale, { dateStyle: "medium" });
  }
}
