// A browser that withheld its cookies was sent a newcomer's page. This loads its own page instead.

import { ask } from "./fetching.js";

const TRIED = "restoring";
const MOST_TRIES = 3; // this request too may go without them

export async function restoreRecord() {
  const drawnFor = document.querySelector("meta[name=device][data-new]")?.content;
  try {
    // Only once, or a browser that always withholds them from pages would reload for ever.
    const hasTried = sessionStorage.getItem(TRIED);
    sessionStorage.removeItem(TRIED);
    // A reload would lose a private link's key, which its page takes out of the address.
    if (!drawnFor || hasTried || location.hash) return;
    let device = "new";
    for (let tries = 0; tries < MOST_TRIES && device === "new"; tries++) device = (await ask("/device"))?.device;
    if (!device || device === "new" || device === drawnFor) return;
    sessionStorage.setItem(TRIED, "yes");
    location.reload();
  } catch {
    // Storage is off. The next page will have the record.
  }
}
