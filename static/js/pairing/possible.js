// The server's table of every move that this game can have. It stands in for the board's own marks
// while the page is ahead of the server.

let table;

export const learn = (facts) => (table = facts);

/** The move that picking these cards would be, if they lay right. */
export const possibleMove = (...ids) => table.moves[ids.join(" ")];

/** Why two cards never pair, as a code and its facts, if there is more to say than the usual. */
export const mismatch = (one, other) => table.mismatches[one[0] + other[0]];

/** The cards that an action takes off the table, if that is all it does. */
export const takenBy = (action) => table.takes[action];

/** Whether two cells lie close enough for their cards to pair. */
export const areInReach = (one, other) => table.touching?.some((cells) => cells.includes(one) && cells.includes(other)) ?? true;

/** Those that play themselves, for a player who has asked for that. */
export const automaticMoves = () => table.automatic;
