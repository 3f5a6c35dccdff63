// Asks the server, for the scripts and for htmx. What comes back may be anything: half a reply, or a
// Wi-Fi sign-in page.

import { today } from "./dates.js";

const SHORTEST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 80_000;

let waitMs = SHORTEST_WAIT_MS;

/** On a slow line, the next request is given twice as long as this one took. */
function adaptWait(tookMs) {
  waitMs = Math.min(Math.max(SHORTEST_WAIT_MS, 2 * tookMs), LONGEST_WAIT_MS);
}

/**
 * Reads a reply as {status, headers, text, page, device, lackedCookie}. Half a page is read as an empty one.
 * So is a page that was drawn for a stranger, because the browser withheld its cookies.
 */
function readReply({ status, headers }, text) {
  const device = headers.get("Monte-Device");
  const lackedCookie = navigator.cookieEnabled && device === "new";
  const isCutShort = text.startsWith("<!doctype") && !text.includes("</html>");
  const page = new DOMParser().parseFromString(lackedCookie || isCutShort ? "" : text, "text/html");
  return { status, headers, text, page, device, lackedCookie };
}

/** Resolves to the reply, or to null if none came. */
export async function ask(url, options = {}) {
  const began = performance.now();
  const allowedMs = waitMs;
  const signal = AbortSignal.timeout(allowedMs);
  const headers = { "Monte-Date": today(), ...options.headers };
  try {
    const response = await fetch(url, { redirect: "manual", signal, ...options, headers });
    const text = await response.text();
    adaptWait(performance.now() - began);
    return readReply(response, text);
  } catch {
    if (signal.aborted) adaptWait(allowedMs);
    return null;
  }
}

export function post(url, fields) {
  return ask(url, { method: "POST", body: new URLSearchParams(fields), headers: { "HX-Request": "true" } });
}

/** Resolves to the JSON at an address. It throws if anything else comes. */
export async function askForData(url) {
  const reply = await ask(url);
  if (reply?.status !== 200 || reply.lackedCookie) throw new Error(`${url} could not be fetched.`);
  return JSON.parse(reply.text);
}

/**
 * Replaces this page with the server's own for an address: the service worker passes on one that has `?fresh`.
 * It goes with no Referer, so that a browser which has lost its cookie is given one, and not told that it blocks them.
 */
export function leaveToTheServer(path) {
  document.head.append(Object.assign(document.createElement("meta"), { name: "referrer", content: "no-referrer" }));
  location.replace(`${path}?fresh${location.hash}`);
}

export const isReachable = async () => (await ask("/healthz"))?.page.body.textContent === "ok";

/** One element of a page, if the page came and has it. */
export async function fetchPart(url, selector) {
  const reply = await ask(url);
  return reply?.status === 200 ? reply.page.querySelector(selector) : null;
}

/** Resolves once htmx has come, or has failed to; at once on a page that has no use for it. */
export const htmxHasLoaded = new Promise((resolve) => {
  const src = document.getElementById("htmx-script")?.content.firstChild.getAttribute("src");
  if (!src) return resolve();
  document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror: resolve }));
});

/** Sets off an element's `hx-trigger`, once htmx is there. */
export async function trigger(element, name) {
  if (!window.htmx) await htmxHasLoaded;
  window.htmx?.process(element);
  window.htmx?.trigger(element, name);
}

// htmx asks as `ask` does, and never polls for a hidden page.
document.addEventListener("htmx:config:request", (event) => {
  const { request, sourceEvent } = event.detail.ctx;
  if (document.hidden && ["every", "visibilitychange"].includes(sourceEvent.type)) event.preventDefault();
  request.redirect = "manual";
  request.timeout = waitMs;
  request.headers["Monte-Date"] = today();
  request.headers.Accept = "*/*"; // the server gives a new cookie to whoever asks for HTML without one
});
document.addEventListener("htmx:before:request", ({ detail }) => (detail.ctx.began = performance.now()));
document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx?.request.signal.aborted) adaptWait(detail.ctx.request.timeout);
});

// htmx swaps in only a whole page that has what `hx-select` names. Listeners find the reply in `ctx.reply`.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  adaptWait(performance.now() - ctx.began);
  ctx.reply = readReply(ctx.response, ctx.text);
  if (ctx.reply.status !== 200 || !ctx.reply.page.querySelector(ctx.select)) event.preventDefault();
});
