// What every page does.

import { showToday } from "./daily.js";
import { showLocalDates } from "./dates.js";
import { fetchPart } from "./fetching.js";
import "./forms.js";
import "./keeping/install.js";
import "./keeping/supplies.js";
import "./panels.js";
import "./preferences.js";
import { restoreRecord } from "./restoring.js";
import { courier, deliver } from "./saving/courier.js";
import "./saving/notices.js";
import "./share.js";
import { locale } from "./words.js";

function localise() {
  showLocalDates(locale());
  showToday();
}

// Redraws a page of the record, which was drawn before the moves that it has just sent.
courier.addEventListener("delivered", async () => {
  const fresh = document.querySelector("[data-shows-record]") && (await fetchPart(location.href, "main"));
  if (!fresh) return;
  // The server tells of a merge only once.
  if (!fresh.querySelector("[data-news]")) fresh.querySelector("h1").after(...document.querySelectorAll("[data-news]"));
  document.querySelector("main").replaceWith(fresh);
  localise();
});

// Going back to the answer to a form would ask to send the form again.
if (document.getElementById("private-link")) history.replaceState(null, "", location.href);

localise();
restoreRecord();
// Once the page's own script is listening.
setTimeout(deliver);

// After a resize, WebKit can keep the rules of the old media queries. Editing a sheet renews them.
addEventListener("resize", () => {
  const [sheet] = document.styleSheets;
  sheet?.deleteRule(sheet.insertRule("resized {}"));
});
