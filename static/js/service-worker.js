// Opens a table without waiting for the network, and shows Monte's own page when another can't be reached.
// It only reads what `keeping/pages.js` has kept, which has no cards or figures: the page's script adds those.
//
// This file is the same in every language, and names no release's files, so that it seldom has to be replaced.

const TABLE = /^\/(?:([a-z][a-z\d-]*)(?:\/(?:[1-9]\d*|new|daily(?:\/\d{4}-\d\d-\d\d)?))?)?$/;
const LATE_MS = 3000;

const isOurs = (reply) => reply.headers.has("content-security-policy");
const isProxysExcuse = (reply) => [502, 504].includes(reply.status) || (reply.status === 503 && !isOurs(reply));
const kept = (address) => caches.match(address, { ignoreVary: true });

let followsAForm = false; // the page that a form leads to must show what the form did

addEventListener("message", ({ data }) => data === "take over" && skipWaiting());
addEventListener("message", ({ data }) => data === "claim" && clients.claim());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.mode !== "navigate") {
    const isFile = address.pathname.startsWith("/static/");
    if (isFile) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  } else if (request.method === "GET") event.respondWith(open(request, address));
  // Another site's form must reach the server as just that.
  else if (request.referrer.startsWith(`${location.origin}/`)) event.respondWith(submit(request));
});

/** The server's reply, or null. No navigation preload: when that fails, Firefox shows its own error page. */
async function fromServer(request) {
  const reply = await fetch(request).catch(() => null);
  followsAForm = (followsAForm || request.method !== "GET") && reply?.type === "opaqueredirect";
  return reply;
}

/**
 * The blank table for an address, if one is kept. At `/` any will do, as its script chooses the game.
 * A script that has no use for it asks again with `?fresh`.
 */
async function blankTable({ pathname, searchParams }) {
  const [isTable, slug] = TABLE.exec(pathname) ?? [];
  if (!isTable || searchParams.has("fresh") || searchParams.has("level")) return undefined;
  if (slug) return kept(`/${slug}/blank`);
  for (const name of await caches.keys()) {
    const found = (await (await caches.open(name)).keys()).findLast(({ url }) => url.endsWith("/blank"));
    if (found) return kept(found);
  }
}

/** Resolves to null if the answer is late and a tiny request gets none either. Some pages rightly take long. */
async function whenLineHangs(answer) {
  const isLate = await Promise.race([answer.then(() => false), new Promise((go) => setTimeout(go, LATE_MS, true))]);
  const hangs = isLate && !(await fetch("/healthz", { signal: AbortSignal.timeout(LATE_MS) }).catch(() => null));
  return hangs ? null : answer;
}

async function open(request, address) {
  const blank = await blankTable(address);
  if (blank && !address.search && !followsAForm) return blank;
  const answer = fromServer(request);
  // A reload waits for as long as it takes, so that a very slow line still gets its page.
  const reply = await (request.cache === "default" ? Promise.race([answer, whenLineHangs(answer)]) : answer);
  if (reply && !isProxysExcuse(reply)) return reply;
  return blank ?? (await kept("/offline")) ?? (await answer) ?? Response.error();
}

/** If a form gets no answer, its page stays as it is, with all that was typed, and is told. */
async function submit(request) {
  const reply = await fromServer(request);
  if (reply && !isProxysExcuse(reply)) return reply;
  for (const page of await clients.matchAll()) page.postMessage("form failed");
  return new Response(null, { status: 204 });
}
