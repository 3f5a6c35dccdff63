// The live region, and the notice about the connection.

export function announce(text) {
  const region = document.getElementById("announcer");
  // Screen readers skip a text that has not changed.
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}

export function toast(text) {
  const notice = document.getElementById("connection");
  if (notice.textContent !== text) notice.textContent = text;
}
