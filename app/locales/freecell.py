"""The English of FreeCell's hints and reviews."""

from app.locales.messages import Texts

FREECELL: Texts = {
    "frees for home": "That frees {aim} to go home.",
    "frees to hold": "That frees {aim}, so that {waits} can go on it.",
    "makes a place": "That empties a cell, and makes a place for {aim}.",
    "empties a cell": "That empties a cell.",
    "leaves a column empty": "That empties a column.",
    "helps to empty a column": "That helps to empty a column.",
    "lost for good": "This game can't be won from here. Undo some moves to try another way.",
    "no win in sight": "The coach can't find a win from here, but you can play on. {step}",
    "filled the last cell": "You put {moved} in the last free cell.",
    "filled the last column": "You put {moved} in the last empty column.",
    "sent home too soon": "You sent {moved} home, but it was still needed to hold another card.",
    "could never get home": "After that, {aim} could never get home.",
}
