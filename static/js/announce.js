// The live region, and the notice about the connection.

const TOAST_MS = 2500;
const notices = new Map(); // by who is speaking; the one that began last is shown
let shown = "";
let fading;

export function announce(text) {
  const region = document.getElementById("announcer");
  // Screen readers skip a text that has not changed.
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}

/** Shows a notice until its speaker reports "". An offer is a button: {label, run}. */
export function report(speaker, text, offer) {
  if (text) notices.set(speaker, { text, offer });
  else notices.delete(speaker);
  show([...notices.values()].at(-1) ?? { text: "" });
}

/** Shows a notice that goes by itself. */
export function toast(text, { ms = TOAST_MS, offer } = {}) {
  clearTimeout(fading);
  report("toast", text, offer);
  fading = setTimeout(report, ms, "toast", "");
}

function show({ text, offer }) {
  const line = document.getElementById("connection");
  if (shown === text + offer?.label) return;
  shown = text + offer?.label;
  line.replaceChildren();
  if (text) line.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (!offer) return;
  const button = { type: "button", className: "button", textContent: offer.label, onclick: offer.run };
  line.append(" ", Object.assign(document.createElement("button"), button));
}
