// Moves a private link's key from the address bar into the form, and shows what it would merge.

import { post } from "./fetching.js";
import "./page.js";
import { whenAllSaved } from "./saving/store.js";

async function takeKey() {
  if (!location.hash) return;
  const link = location.href;
  document.getElementById("where-from")?.remove();
  document.getElementById("link").value = link;
  // A redirect keeps the #, so the key outlasts a switch of language.
  document.getElementById("languages").action = `/preferences${location.hash}`;
  history.replaceState(null, "", location.pathname);
  await whenAllSaved(); // or the preview would leave them out
  const reply = await post(location.pathname, { link, preview: "yes" });
  const checked = reply?.page.getElementById("opening");
  if (checked) document.getElementById("opening").replaceChildren(...checked.children);
}

addEventListener("hashchange", takeKey);
takeKey();
