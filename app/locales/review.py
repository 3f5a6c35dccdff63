"""The English of reviews."""

from app.locales.messages import Texts, counted

REVIEW: Texts = {
    "lost it": "Taking {played} lost the game.",
    "lost by consolidating": "Consolidating here lost the game.",
    "find another way": "Find another way, and you can win.",
    "try this instead": "Try this instead.",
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
    "hints lose": "Following the hints from there would have lost too.",
    # Whether anyone could have known
    "nothing was hidden": "You could have known: it didn't depend on luck.",
    "no luck could save": "You could have known: no luck could have saved your move.",
    "could have known": "You could have known.",
    "the cards in view told": "You could have known from the cards that you had seen.",
    "can't tell if it was luck": "We can't tell if anyone could have known.",
    "too hard to see": "That was very hard to know: even the coach missed it.",
    "it hung on hidden cards": "Nobody could have known: it depended on the hidden cards.",
    "it hung on the redeal": "Nobody could have known: it depended on the redeal.",
    # What had to be dealt
    "had to be dealt": (
        "With the rest of the stock as it lay, the next card had to be {any_of}. "
        "The chance of that was {cards} in {unseen}."
    ),
    "had not to be dealt": (
        "With the rest of the stock as it lay, the next card could be anything but {any_of}. "
        "The chance of that was {cards} in {unseen}."
    ),
    "came": "You got {came}.",
    # Reviews of the games that build
    "through the stock": "Go on through the stock.",
    "turn so often": "Turn the stock {count} times.",
    "go on to play": "Go on to move {aim}.",
    "leave and turn": "Leave {leave}, and turn the stock.",
    "it turned up": "Your move turned up {came}.",
    "redealt too soon": "You redealt too soon.",
    "held a card": "You put {moved} on {onto}, which had to move first.",
    "more could go home": counted(
        "That way {count} card can go home before the redeal, instead of {fewer}.",
        "That way {count} cards can go home before the redeal, instead of {fewer}.",
    ),
    "more could go home at last": counted(
        "That way {count} card can go home, instead of {fewer}.",
        "That way {count} cards can go home, instead of {fewer}.",
    ),
    "leave until the redeal": "Leave {leave} where it is.",
    "redeal once home": "Redeal as soon as you get {aim} home.",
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
    "filled the last cell": "You put {moved} in the last free cell.",
    "filled the last column": "You put {moved} in the last empty column.",
    "sent home too soon": "You sent {moved} home, but it was still needed to hold another card.",
    "could never get home": "After that, {aim} could never get home.",
    "left no partner": "Taking {played} left {any_of} in the pyramid with no partner.",
    "take before turning": "Take {take} before you turn the stock.",
    "leave and take": "Leave {leave}, and take {take}.",
    "needed as a link": "You played {moved}, but it was needed later, for another card to go on.",
    "missed a run": "But {aim} began a run of {count} cards.",
    "missed a longer run": "But {aim} began a longer run, of {count} cards.",
    "missed a hidden card": "But {aim} would have turned up more of the peaks.",
    "missed its turn": "That covered {onto}, which {aim} needed to go on.",
    # The turning points of a win
    "taking was a trap": "Taking {played} looked good, but would have lost.",
    "putting was a trap": "Putting {moved} on {onto} looked good, but would have lost.",
    "playing was a trap": "Playing {moved} looked good, but would have lost.",
    "took": "You took {take}.",
    "sending was a trap": "Sending {moved} home looked good, but would have lost.",
    "moving was a trap": "Moving {moved} as marked looked good, but would have lost.",
}
