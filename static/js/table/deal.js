// A deal's page: the table, with the ways of arriving at a deal and of leaving it.

import "./opening.js";
import "./arriving.js";
import "./main.js";
import "./questions.js";
