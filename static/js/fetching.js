// Asking the server. What comes back may be anything: half a reply, or a Wi-Fi sign-in page.

import { today } from "./dates.js";

const TIMEOUT_MS = 10_000;

const isHalfAPage = (text) => text.startsWith("<!doctype") && !text.includes("</html>");

/** Resolves to {status, headers, page}, or to nothing if no answer came. Half a page comes as an empty one. */
export async function ask(url, { headers, ...options } = {}) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { redirect: "manual", signal, headers: { "Monte-Date": today(), ...headers }, ...options });
    const text = await response.text();
    const page = new DOMParser().parseFromString(isHalfAPage(text) ? "" : text, "text/html");
    return { status: response.status, headers: response.headers, page };
  } catch {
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
