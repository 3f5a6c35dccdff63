// Keeps the pages that the service worker shows by itself, with their files: blank tables, and the offline page.

const FILES_IN_A_PAGE = /\/static\/[^"#]+/g;
// A table's page names the packs that it needs, so these are only the other pictures.
const FILES_IN_A_SHEET = /\.\.\/img\/(?!spanish)[^/"]+(?=")/g;

/** A Wi-Fi sign-in page answers any address, and must not be kept in place of a file. */
async function fetchToKeep(address) {
  const reply = await fetch(address);
  const isOurs = reply.ok && !reply.redirected && reply.headers.has("content-security-policy");
  const isForStranger = reply.headers.get("Monte-Device") === "new";
  if (!isOurs || isForStranger) throw new Error(`${address} could not be fetched.`);
  return reply;
}

/** Keeps a page or a file, after all that it needs. */
async function keepWithFiles(cache, address) {
  if (await cache.match(address, { ignoreVary: true })) return;
  const reply = await fetchToKeep(address);
  const pattern = { "text/html": FILES_IN_A_PAGE, "text/css": FILES_IN_A_SHEET }[
    reply.headers.get("content-type").split(";")[0]
  ];
  const needs = new Set(pattern && (await reply.clone().text()).match(pattern));
  await Promise.all([...needs].map((file) => keepWithFiles(cache, new URL(file, reply.url).href)));
  await cache.put(address, reply);
}

/** Keeps the pages of one edition. Those of any other go once these are all there. */
export async function keepPages(edition, slugs) {
  const cache = await caches.open(edition);
  for (const address of [...slugs.map((slug) => `/${slug}/blank`), "/offline"]) await keepWithFiles(cache, address);
  for (const name of await caches.keys()) if (name !== edition) await caches.delete(name);
}
