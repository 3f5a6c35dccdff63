// What the browser keeps for Monte: JSON values in localStorage, which outlive the tab and every tab can see.
// A value that the browser refuses lasts as long as the page.

const refusedKeys = new Set();
let items = new Map(); // a copy, since one press reads many times
const lists = new Map(); // the values under each prefix that has been asked for, until one of them changes

/** Fires "changed elsewhere", with the `key` and `before`, for another tab's change; and "refused". */
export const storage = new EventTarget();

/** Whether the browser has refused a value under that prefix, because its storage is full or blocked. */
export const isRefused = (prefix = "") => [...refusedKeys].some((key) => key.startsWith(prefix));

function noteItem(key, value) {
  if (value) items.set(key, value);
  else items.delete(key);
  for (const prefix of lists.keys()) if (key.startsWith(prefix)) lists.delete(prefix);
}

function copyItem(key) {
  try {
    noteItem(key, JSON.parse(localStorage.getItem(key)));
  } catch {
    // It is not one of ours.
  }
}

function copyAllItems() {
  items = new Map([...items].filter(([key]) => refusedKeys.has(key)));
  lists.clear();
  try {
    for (const key of Object.keys(localStorage)) if (!refusedKeys.has(key)) copyItem(key);
  } catch {
    // Storage is blocked.
  }
}

export const getItem = (key) => items.get(key);
const keysUnder = (prefix) => [...items.keys()].filter((key) => key.startsWith(prefix));

/** It is the very same list for as long as none of its values changes. */
export function itemsUnder(prefix) {
  if (!lists.has(prefix)) lists.set(prefix, keysUnder(prefix).map(getItem));
  return lists.get(prefix);
}

export function setItem(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    refusedKeys.delete(key);
  } catch {
    refusedKeys.add(key);
    storage.dispatchEvent(new Event("refused"));
  }
  noteItem(key, value);
}

export function removeItem(key) {
  noteItem(key, null);
  refusedKeys.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is blocked, so it was never there.
  }
}

export const removeItemsUnder = (prefix) => keysUnder(prefix).forEach(removeItem);

addEventListener("storage", ({ key }) => {
  const before = getItem(key);
  if (key) copyItem(key);
  else copyAllItems();
  storage.dispatchEvent(new CustomEvent("changed elsewhere", { detail: { key: key ?? "", before } }));
});
// A tab that was asleep may have missed some changes.
document.addEventListener("visibilitychange", () => document.hidden || copyAllItems());
copyAllItems();
