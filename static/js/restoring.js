// A browser that withheld its cookies was sent a newcomer's page. This loads its own page instead.

import { ask } from "./fetching.js";

const TRIED = "restoring";

export async function restoreRecord() {
  const drawnFor = document.querySelector("meta[name=new-device]")?.content;
  try {
    // Only once, or a browser that always withholds them from pages would reload for ever.
    const hasTried = sessionStorage.getItem(TRIED);
    sessionStorage.removeItem(TRIED);
    // A reload would lose a private link's key, which its page takes out of the address.
    if (!drawnFor || hasTried || location.hash) return;
    const device = (await ask("/device"))?.page.body.textContent;
    if (!/^[0-9a-f]{8}$/.test(device) || device === drawnFor) return;
    sessionStorage.setItem(TRIED, "yes");
    location.reload();
  } catch {
    // Storage is off. The next page will have the record.
  }
}
