// The daily deal and its calendar, by the player's own date.

import { onNewDay, today } from "./dates.js";
import { fetchPart } from "./fetching.js";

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

/** The server opens on UTC's month, which may not be the player's. */
export async function showCalendar() {
  if (!calendar()) return;
  markDays();
  const { game, month } = calendar().dataset;
  if (month === thisMonth() || new URLSearchParams(location.search).get("month")) return;
  calendar().style.visibility = "hidden";
  const theirs = await fetchPart(`/${game}/calendar?month=${thisMonth()}`, "#calendar");
  if (theirs) calendar().replaceWith(theirs);
  calendar().style.visibility = "";
  markDays();
}

if (calendar()) {
  onNewDay(showCalendar);
  addEventListener("online", showCalendar);
}
