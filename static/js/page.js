// What every page does.

import { toast } from "./announce.js";
import { showToday } from "./daily.js";
import { showLocalDates } from "./dates.js";
import { fetchPart, isReachable } from "./fetching.js";
import "./panels.js";
import { restoreRecord } from "./restoring.js";
import { courier, deliver } from "./saving/courier.js";
import "./saving/notices.js";
import { forgetAll } from "./saving/store.js";
import "./share.js";
import { locale, words } from "./words.js";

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

let checkedForm = null;

// Holds a form back while there is no signal: the browser's error page would lose what was typed.
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (navigator.onLine || checkedForm === form) {
    checkedForm = null;
    // The reply orders this too, but a move that was sent meanwhile would begin a new record.
    if ("forgets" in form.dataset) forgetAll();
    return;
  }
  event.preventDefault();
  if (!(await isReachable())) return toast(words("form offline"));
  checkedForm = form;
  form.requestSubmit(submitter);
});

// Going back to the answer to a form would ask to send the form again.
if (document.getElementById("private-link")) history.replaceState(null, "", location.href);

// Has the service worker keep the offline page. Plain http has no workers, and a browser may refuse one.
addEventListener("load", () => {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  const needs = { language: document.documentElement.lang, release: import.meta.url };
  const tell = () => serviceWorker.ready.then(({ active }) => active.postMessage(needs));
  serviceWorker.register("/service-worker.js").catch(() => {});
  serviceWorker.addEventListener("controllerchange", tell);
  tell();
});

localise();
restoreRecord();
// Once the page's own script is listening.
setTimeout(deliver);

// After a resize, WebKit can keep the rules of the old media queries. Editing a sheet renews them.
addEventListener("resize", () => {
  const [sheet] = document.styleSheets;
  sheet?.deleteRule(sheet.insertRule("resized {}"));
});
