// The player's preferences, as the server marked them on the page.

export const prefers = (name) => document.documentElement.dataset.prefers.split(" ").includes(name);
