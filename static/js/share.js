// Share buttons: the phone's share sheet, else the clipboard, else a link to copy by hand.

import { toast } from "./announce.js";
import { closePanel, openPanel } from "./panels.js";
import { words } from "./words.js";

async function share(button) {
  const field = document.querySelector("#share-link, #private-link");
  const isPrivate = field?.id === "private-link";
  const link = field.defaultValue; // unlike the page's own address, it works on other devices
  const url = button.dataset.link ? new URL(button.dataset.link, link).href : link;
  const text = button.dataset.share === "plain" ? undefined : document.getElementById("boast")?.value;
  if (navigator.share && button.dataset.share !== "copy" && (isPrivate || matchMedia("(pointer: coarse)").matches)) {
    try {
      return await navigator.share({ title: document.title, text, url });
    } catch (error) {
      if (error.name === "AbortError") return;
    }
  }
  try {
    await navigator.clipboard.writeText(text ? `${text}\n${url}` : url);
    closePanel(button.closest("dialog"));
    toast(words(isPrivate ? "private link copied" : "copied"));
  } catch {
    // There is no clipboard on plain http.
    field.value = url;
    if (field.closest("dialog")) openPanel(field.closest("dialog"));
    field.select();
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share]");
  if (!button) return;
  event.preventDefault();
  share(button);
});
