"""The English of reviews."""

from app.locales.messages import Texts, counted

REVIEW: Texts = {
    "lost it": "Taking {played} lost the game.",
    "lost by consolidating": "Consolidating here lost the game.",
    "find another way": "Find another way, and you can win.",
    "look beyond hints": "Another way wins. Hints can't see the stock, so may miss it.",
    "leave instead of taking": "Leave {leave} on the table.",
    "take and leave": "Leave {leave} on the table, and take {take}.",
    "take first": "Take {take} before you consolidate.",
    "take instead": "Take {take} instead.",
    "then they meet": "Then {meet} will meet.",
    "then it can be won": "Then the board can still be cleared.",
    "next": "Next: take {coming}.",
    "you went on": "Then you took {coming}.",
    "did take": "You took {played}.",
    "did consolidate": "You consolidated.",
    "coach agrees": "The coach would have played the same.",
    "coach loses too": "The coach's own choice would have lost too.",
    "close call": (
        "Another choice kept the win, but with the stock hidden it didn't look clearly better."
    ),
    "had to be dealt": (
        "With the rest of the stock as it lay, the next card had to be {any_of}. "
        "The chance of that was {cards} in {unseen}."
    ),
    "had not to be dealt": (
        "With the rest of the stock as it lay, the next card could be anything but {any_of}. "
        "The chance of that was {cards} in {unseen}."
    ),
    "came": "You got {came}.",
    "other orders": (
        "It needed the stock in another order: a win was found in {winnable} of {tried} shuffles."
    ),
    "no order": "After that move, no win was found in {tried} shuffles of the stock.",
    # Reviews of the games that build
    "close call with cards hidden": (
        "Another move kept the win, but with cards hidden it didn't look clearly better."
    ),
    "better to put on": "It was better to put {moved} on {onto}.",
    "better to send": "It was better to send {moved} home.",
    "better to fill": "It was better to move {moved} to an empty column.",
    "better to turn": "It was better to turn the stock.",
    "better to turn and put on": (
        "It was better to go on through the stock, and put {moved} on {onto}."
    ),
    "better to turn and send": "It was better to go on through the stock, and send {moved} home.",
    "better to turn and fill": (
        "It was better to go on through the stock, and move {moved} to an empty column."
    ),
    "better then": "The coach would go on to play {aim}.",
    "one win begins": "One way to win begins like this. {step}",
    "it turned up": "Your move turned up {aim}.",
    "some shuffles win": (
        "After that move, a win was found in {winnable} of {tried} shuffles of the hidden cards."
    ),
    "no shuffle wins": "After that move, no win was found in {tried} shuffles of the hidden cards.",
    "redealt too soon": "You redealt too soon.",
    "held a card": "Your move covered {onto}, which had to move first.",
    "more could go home": counted(
        "That way {count} more card can go home before the redeal, instead of {fewer}.",
        "That way {count} more cards can go home before the redeal, instead of {fewer}.",
    ),
    "as many could go home": (
        "Another move kept the win, but yours let just as many cards go home before the redeal."
    ),
    "needed no luck": "This deal needs no luck: following the hints from the start wins it.",
    "had to redeal early": (
        "To win from there, you had to get fewer cards home than you could before the redeal. "
        "Nobody can foresee that."
    ),
    "other cards had to go home": (
        "To win from there, other cards had to be home at the redeal. Nobody can foresee which."
    ),
    "no better round": "This review has no better way to play that round.",
    "that lost": "That lost the game.",
    "look beyond hidden cards": "Another way wins. Hints can't see hidden cards, so may miss it.",
    "look beyond redeals": "Another way wins. Hints can't see a redeal, so may miss it.",
    "filled the last cell": "You put {moved} in the last free cell.",
    "filled the last column": "You put {moved} in the last empty column.",
    "sent home too soon": "You sent {moved} home, but it was still needed to hold another card.",
    "could never get home": "After that, {aim} could never get home.",
    "left no partner": "Taking {played} left {any_of} in the pyramid with no partner.",
    "better to take first": "It was better to take {take} before you turned the stock.",
    "better to leave and take": "It was better to leave {leave}, and take {take}.",
    "better to play": "It was better to play {moved}.",
    "no luck could save": "After that, no luck with the hidden cards could have won the game.",
    "better to leave and turn": "It was better to leave {leave}, and turn the stock.",
    "they turned up": "Your move turned up {came}.",
}
