// Asking the server. What comes back may be anything: half a reply, or a Wi-Fi sign-in page.

import { today } from "./dates.js";

const SHORTEST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 80_000;

let waitMs = SHORTEST_WAIT_MS;

/** On a slow line, the next request is given twice as long as this one took. */
function adaptWait(tookMs) {
  waitMs = Math.min(Math.max(SHORTEST_WAIT_MS, 2 * tookMs), LONGEST_WAIT_MS);
}

const isHalfAPage = (text) => text.startsWith("<!doctype") && !text.includes("</html>");

/**
 * Resolves to {status, headers, page, device, lackedCookie}, or to nothing if no answer came.
 * Half a page comes as an empty one. So does a page that was drawn for a stranger, because the
 * browser withheld its cookies.
 */
export async function ask(url, { headers, ...options } = {}) {
  const [began, allowedMs] = [performance.now(), waitMs];
  const signal = AbortSignal.timeout(allowedMs);
  try {
    const response = await fetch(url, { redirect: "manual", signal, headers: { "Monte-Date": today(), ...headers }, ...options });
    const text = await response.text();
    adaptWait(performance.now() - began);
    const device = response.headers.get("Monte-Device");
    const lackedCookie = navigator.cookieEnabled && device === "new";
    const page = new DOMParser().parseFromString(lackedCookie || isHalfAPage(text) ? "" : text, "text/html");
    return { status: response.status, headers: response.headers, page, device, lackedCookie };
  } catch {
    if (signal.aborted) adaptWait(allowedMs);
    return null;
  }
}

export function post(url, fields) {
  return ask(url, { method: "POST", body: new URLSearchParams(fields), headers: { "HX-Request": "true" } });
}

export const isReachable = async () => (await ask("/healthz"))?.page.body.textContent === "ok";

/** One element of a page, if the page came and has it. */
export async function fetchPart(url, selector) {
  const reply = await ask(url);
  return reply?.status === 200 ? reply.page.querySelector(selector) : null;
}
