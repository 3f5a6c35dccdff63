// A deal's page: the table, with the ways of arriving at a deal and of leaving it.

import "./opening.js";
import "./arriving.js";
import "./main.js";
import "./questions.js";
import { byId, on } from "./board.js";

// A challenge names its own script. A blank table hears of one only from the server.
const loadChallenge = () => byId("rival") && import(byId("rival").dataset.script).catch(() => {});
on("answered", loadChallenge);
loadChallenge();
