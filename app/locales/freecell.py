"""The English of FreeCell's hints."""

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
}
