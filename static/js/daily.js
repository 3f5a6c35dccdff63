// "Today" is the player's own date, which only the browser knows.

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

if (location.hash === "#today") {
  const game = location.pathname.split("/")[1];
  if (document.getElementById("day")?.dateTime === today()) history.replaceState(null, "", location.pathname);
  else location.replace(`/${game}/daily/${today()}`);
}

// At the moment of the press: the page may have been open since yesterday.
for (const link of document.querySelectorAll("[data-today]")) {
  const daily = link.href;
  link.addEventListener("click", () => (link.href = `${daily}/${today()}`));
}

for (const link of document.querySelectorAll("[data-day]")) {
  if (link.dataset.day > today()) link.removeAttribute("href");
  if (link.dataset.day === today()) link.ariaCurrent = "date";
}
