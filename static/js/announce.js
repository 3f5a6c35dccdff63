// The live region, and the notice about the connection.

const TOAST_MS = 2500;
const notices = new Map(); // by who is speaking; the one that began last is shown
let shownNotice = "";
let fading;

export function announce(text) {
  const region = document.getElementById("announcer");
  // Screen readers skip a text that has not changed.
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}

/**
 * Shows a notice until its speaker reports "". An `offer` is a button: {label, run}.
 * A notice that `isQuiet` gives way to any other, and to a table's own message. A screen reader is told only
 * when it begins.
 */
export function report(speaker, text, { offer, isQuiet = false } = {}) {
  const isUpdate = notices.get(speaker)?.isQuiet && isQuiet;
  if (text) notices.set(speaker, { text, offer, isQuiet, isUpdate });
  else notices.delete(speaker);
  const all = [...notices.values()];
  showNotice(all.findLast((notice) => !notice.isQuiet) ?? all.at(-1) ?? { text: "" });
}

/** Shows a notice that goes by itself. */
export function toast(text, { ms = TOAST_MS, ...options } = {}) {
  clearTimeout(fading);
  notices.delete("toast");
  report("toast", text, options);
  fading = setTimeout(report, ms, "toast", "");
}

function showNotice({ text, offer, isQuiet, isUpdate }) {
  const place = document.getElementById("connection");
  if (shownNotice === text + offer?.label) return;
  shownNotice = text + offer?.label;
  place.classList.toggle("quiet", Boolean(isQuiet));
  place.setAttribute("aria-live", isUpdate ? "off" : "polite");
  place.replaceChildren();
  if (text) place.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (!offer) return;
  const button = { type: "button", className: "button", textContent: offer.label, onclick: offer.run };
  place.append(" ", Object.assign(document.createElement("button"), button));
}
