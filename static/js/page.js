// What every page does.

import { showCalendar } from "./daily.js";
import { showLocalDates } from "./dates.js";
import { fetchPart } from "./fetching.js";
import "./panels.js";
import { courier, deliver } from "./saving/courier.js";
import "./saving/notices.js";
import { forgetAll } from "./saving/store.js";
import "./share.js";

function localise() {
  showLocalDates();
  showCalendar();
}

// A page of the record was drawn before the moves that it has just sent.
courier.addEventListener("delivered", async () => {
  const fresh = document.querySelector("[data-shows-record]") && (await fetchPart(location.href, "main"));
  if (!fresh) return;
  // The server tells of a merge only once.
  if (!fresh.querySelector(".done")) fresh.querySelector("h1").after(...document.querySelectorAll(".done, #merge"));
  document.querySelector("main").replaceWith(fresh);
  localise();
});

// Moves left over would otherwise start a new record.
document.querySelector("form[data-forgets]")?.addEventListener("submit", forgetAll);

// Plain http has no service workers, and a browser may refuse one. Only the offline page is lost.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));

localise();
// Once the page's own script is listening.
setTimeout(deliver);
