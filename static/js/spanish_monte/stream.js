// Following the table.

import { report } from "../announce.js";
import { followStream } from "../streams.js";
import { words } from "../words.js";
import { heard } from "./notices.js";
import { room, show, table } from "./room.js";

const streamAddress = () => `${room.dataset.path}/events${table().querySelector("[data-you]") ? "?seated=yes" : ""}`;

export const connect = followStream(streamAddress, {
  alive() {
    report("table", "");
    heard();
  },
  message: (event) => show(event.data),
  rest: () => table().dataset.phase === "over" || report("table", words("table quiet")),
  error: () => report("table", words("reconnecting")),
});
