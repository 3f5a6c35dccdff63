"""The English of Spider's hints."""

from app.locales.messages import Texts

SPIDER: Texts = {
    "finishes a run": "That finishes a run from King to Ace, which leaves the table.",
    "turns up in a column": "That turns up a hidden card in column {column}.",
    "empties a column": "That empties column {column}. Any card can go there.",
    "joins in suit": "That joins {moved} to {onto}. Cards in one suit move together.",
    "toward: finishes a run": "It is a step toward finishing a run from King to Ace.",
    "toward: turns up in a column": (
        "It is a step toward turning up a hidden card in column {column}."
    ),
    "toward: empties a column": "It is a step toward emptying column {column}.",
    "toward: joins in suit": "It is a step toward putting {moved} on {onto}, in the same suit.",
    "fills for a row": "Every column needs a card before you can deal a row.",
    "nothing more before a row": "The coach sees nothing better to do first.",
}
