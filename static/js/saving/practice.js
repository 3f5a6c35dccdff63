// Moves that another device got ahead of. They wait here until the server has kept them as a practice game.

import { post } from "../fetching.js";
import { itemsUnder, removeItem, setItem } from "../keeping/storage.js";

export const practiceToSend = () => itemsUnder("practice:");
export const dropPractice = ({ id }) => removeItem(`practice:${id}`);

/** `seconds` is the time that the whole game took on this device. */
export function setAsideAsPractice(moves, seconds) {
  const [{ id, path, version, automatic }] = moves;
  const log = moves.map(({ action }) => action).filter((action) => action !== "hint");
  if (log.length) setItem(`practice:${id}`, { id, path, version, automatic, seconds, log });
}

/** Resolves to {reply}; and, if that was Monte's yes or no, to {isAnswered} and the {review} of a kept game. */
export async function sendPractice({ path, version, automatic = "", seconds, log }) {
  const reply = await post(`${path}/practice`, { version, automatic, seconds: seconds.toFixed(1), log: log.join(" ") });
  const review = reply?.status === 201 && reply.text.startsWith(path) && reply.text;
  const refusal = [409, 413, 422].includes(reply?.status) && reply.page.getElementById("reason");
  return { reply, isAnswered: Boolean(review || refusal), review };
}
