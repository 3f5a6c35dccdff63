// What the polling of a challenge's standings needs beyond their `hx-` attributes.

import { trigger } from "./fetching.js";
import "./page.js";
import { courier } from "./saving/courier.js";

const REST_MS = 100; // for each poll that has found no change
const LONGEST_REST_MS = 13_000;

const challenge = document.getElementById("challenge");
let quietPolls = 0;
let restsUntil = 0;

challenge.addEventListener("htmx:config:request", (event) => {
  if (event.detail.ctx.sourceEvent.type === "every" && Date.now() < restsUntil) event.preventDefault();
});

challenge.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  quietPolls = ctx.status === "swapped" ? 0 : quietPolls + 1;
  restsUntil = Date.now() + Math.min(quietPolls * REST_MS, LONGEST_REST_MS);
  const page = ctx.reply?.page;
  const isGone = ctx.reply?.status === 404 && page.querySelector("[data-reason]");
  const isInOtherLanguage = page?.querySelector(`#challenge:not([lang="${challenge.lang}"])`);
  if (isGone || isInOtherLanguage) location.assign(challenge.dataset.path);
});

courier.addEventListener("delivered", () => trigger(challenge, "delivered"));
