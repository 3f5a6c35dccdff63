// Shows Monte's own page when another can't be reached. It keeps no other page, so never a board.

const CACHE = {{ ("offline-" ~ name)|tojson }};
const PAGE = {{ ("/offline?language=" ~ lang.code)|tojson }};
const FILES = {{ files|tojson }};

const isOurs = (reply) => reply.headers.has("content-security-policy");
const isProxysExcuse = (reply) => [502, 504].includes(reply.status) || (reply.status === 503 && !isOurs(reply));

addEventListener("install", (event) => event.waitUntil(keep().then(skipWaiting)));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(request));
  else if (FILES.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

/** A Wi-Fi sign-in page answers any address, and must not be kept in place of a file. */
async function keep() {
  const replies = await Promise.all([PAGE, ...FILES].map((path) => fetch(path)));
  if (!replies.every((reply) => reply.ok && !reply.redirected && isOurs(reply))) throw new Error("The offline page could not be fetched.");
  const cache = await caches.open(CACHE);
  await Promise.all(replies.map((reply) => cache.put(reply.url, reply)));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

// No navigation preload: when that fails, Firefox shows its own error page.
async function navigate(request) {
  try {
    const reply = await fetch(request);
    return (isProxysExcuse(reply) && (await caches.match(PAGE))) || reply;
  } catch {
    return (await caches.match(PAGE)) ?? Response.error();
  }
}
