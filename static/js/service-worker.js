// Shows Monte's own page when another can't be reached. It keeps no other page, so never a board.
//
// This file is the same in every language, and names no release's files. Any change to it replaces
// the running worker, and a page that Chromium is loading at that moment can hang for good.

const isOurs = (reply) => reply.headers.has("content-security-policy");
const isProxysExcuse = (reply) => [502, 504].includes(reply.status) || (reply.status === 503 && !isOurs(reply));

let keeping = Promise.resolve();
let hasShownKept = false; // until then, files go straight to the browser's own cache, which is quicker

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Each page says what it needs. After a failure, the next page's message tries again.
addEventListener("message", (event) => {
  keeping = keeping.then(() => keep(event.data)).catch(() => {});
  event.waitUntil(keeping);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(request));
  else if (hasShownKept && new URL(request.url).pathname.startsWith("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

async function keep({ language, release }) {
  const [cacheName, address] = [`offline ${language} ${release}`, `/offline?language=${language}`];
  if (await caches.match(address, { cacheName, ignoreVary: true })) return;
  const page = await fetchOurs(address);
  const paths = new Set((await page.clone().text()).match(/\/static\/[^"#]+/g));
  const files = await Promise.all([...paths].map(fetchOurs));
  const cache = await caches.open(cacheName);
  await Promise.all(files.map((file) => cache.put(file.url, file)));
  await cache.put(address, page);
  for (const name of await caches.keys()) if (name !== cacheName) await caches.delete(name);
}

/** A Wi-Fi sign-in page answers any address, and must not be kept in place of a file. */
async function fetchOurs(path) {
  const reply = await fetch(path);
  if (!reply.ok || reply.redirected || !isOurs(reply)) throw new Error(`${path} could not be fetched.`);
  return reply;
}

function keptPage() {
  hasShownKept = true;
  return caches.match("/offline", { ignoreSearch: true, ignoreVary: true });
}

// No navigation preload: when that fails, Firefox shows its own error page.
async function navigate(request) {
  try {
    const reply = await fetch(request);
    return (isProxysExcuse(reply) && (await keptPage())) || reply;
  } catch {
    return (await keptPage()) ?? Response.error();
  }
}
