// Moves a private link's key from the address bar into the form.

function takeKey() {
  if (!location.hash) return;
  document.getElementById("link").value = location.href;
  history.replaceState(null, "", location.pathname);
}

addEventListener("hashchange", takeKey);
takeKey();
