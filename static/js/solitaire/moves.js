// How actions are written.

/** The cards that an action names: none for the stock, undo and the like. */
export const cardsOf = (action) => (/^[a-z]/.test(action) ? [] : action.split("-"));
