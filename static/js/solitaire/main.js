// A deal's page: the board, with the ways of arriving at a deal and of leaving it.

import "./arriving.js";
import "./questions.js";
import "./table.js";
