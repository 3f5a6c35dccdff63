// Tells the player about moves that are not saved yet, and about those of an earlier page.

import { report, toast } from "../announce.js";
import { abandon, courier, deliveries, home } from "./courier.js";
import { countOf, store, unsaved } from "./store.js";

const FAILURES_UNTIL_STUCK = 4;
const PASSING = [408, 429, 502, 503, 504, 511]; // these mend themselves, so nothing need be dropped
const NEWS_MS = 8000;

const moves = (count, one, many) => (count === 1 ? `1 move ${one}` : `${count} moves ${many}`);
const where = ({ path, title }) => (path === home.path ? "" : `${title}: `);

function cause(reply) {
  if (!reply) return "No connection.";
  const ours = reply.page.querySelector("#reason, #message.refused");
  if (ours && reply.status > 400 && reply.status !== 500) return ours.textContent;
  return reply.status < 400 || reply.status === 511 ? "No answer: does the Wi-Fi need a sign-in?" : "The server isn't answering.";
}

function describe(delivery) {
  const { path, failures, reply } = delivery;
  const count = countOf(unsaved(path));
  if (!failures) return [path === home.path && count ? "Saving…" : ""];
  if (failures < FAILURES_UNTIL_STUCK || !(reply?.status >= 400) || PASSING.includes(reply.status)) {
    const waiting = count ? ` ${where(delivery)}${moves(count, "is", "are")} not saved yet.` : "";
    return [`${cause(reply)}${waiting} Retrying…`];
  }
  const label = count > 1 ? `Drop ${count} moves` : "Drop it";
  return [`${where(delivery)}The server keeps failing to save a move.`, { label, run: () => abandon(path) }];
}

function showTrouble() {
  const troubled = [...deliveries.values()].filter(({ slow, failures }) => slow || failures);
  const delivery = troubled.find(({ path }) => path === home.path) ?? troubled[0];
  report("saving", ...(delivery && unsaved(delivery.path).length ? describe(delivery) : [""]));
}

courier.addEventListener("trouble", showTrouble);
store.addEventListener("change", showTrouble);

courier.addEventListener("delivered", ({ detail: { path, title, saved, lost, reason, won } }) => {
  if (path === home.path || !(saved || lost)) return;
  const news = lost
    ? `${moves(lost, "was", "were")} not played. ${reason.replace(/ Here .*/, "")}`
    : `${moves(saved, "is", "are")} now saved.${won ? " You won!" : ""}`;
  toast(`${title}: ${news}`, { ms: lost ? 2 * NEWS_MS : NEWS_MS, offer: { label: "Open", run: () => location.assign(path) } });
});
