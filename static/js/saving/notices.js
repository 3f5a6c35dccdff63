// Tells the player about moves that are not saved yet, and about those of an earlier page.

import { report, toast } from "../announce.js";
import { abandon, courier, home, isStuck, line, nextMoves } from "./courier.js";
import { countOf, store, unsaved } from "./store.js";

const NEWS_MS = 8000;

const moves = (count, one, many) => (count === 1 ? `1 move ${one}` : `${count} moves ${many}`);
const where = ({ path, title }) => (path === home.path ? "" : `${title}: `);

function cause(reply) {
  if (!reply) return "No connection.";
  const ours = reply.page.querySelector("#reason, #message.refused");
  if (ours && reply.status > 400 && reply.status !== 500) return ours.textContent;
  return reply.status < 400 || reply.status === 511 ? "No answer: does the Wi-Fi need a sign-in?" : "The server isn't answering.";
}

function giveUp(path, count) {
  abandon(path);
  if (count) toast(`${moves(count, "was", "were")} dropped.`);
}

/** The notice's text, and its offer if it has one. */
function trouble() {
  const next = nextMoves();
  const stuck = next.find(isStuck);
  if (stuck) {
    const count = countOf(unsaved(stuck.path));
    const offer = { label: count > 1 ? `Drop ${count} moves` : "Drop it", run: () => giveUp(stuck.path, count) };
    return [`${where(stuck)}The server keeps failing to save a move.`, offer];
  }
  const move = next.find(({ path }) => path === home.path) ?? next[0];
  const count = move ? countOf(unsaved(move.path)) : 0;
  if (!move || !line.failures) return [line.slow && count && move.path === home.path ? "Saving…" : ""];
  const waiting = count ? `${where(move)}${moves(count, "is", "are")} not saved yet.` : "The hint is waiting.";
  return [`${cause(line.reply)} ${waiting} Retrying…`];
}

const showTrouble = () => report("saving", ...trouble());
courier.addEventListener("trouble", showTrouble);
store.addEventListener("change", showTrouble);

courier.addEventListener("delivered", ({ detail: { path, title, saved, lost, held, reason, sequel, won } }) => {
  if (held && path !== home.path) return toast(reason + sequel, { ms: 2 * NEWS_MS });
  if (path === home.path || !(saved || lost)) return;
  const news = lost
    ? `${moves(lost, "was", "were")} not played. ${reason.replace(/ Here .*/, "")}`
    : `${moves(saved, "is", "are")} now saved.${won ? " You won!" : ""}`;
  toast(`${title}: ${news}`, { ms: lost ? 2 * NEWS_MS : NEWS_MS, offer: { label: "Open", run: () => location.assign(path) } });
});
