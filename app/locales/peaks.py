"""The English of Pyramid's and TriPeaks' hints."""

from app.locales.messages import Texts

PEAKS: Texts = {
    # Pyramid
    "coming for a pair": "Look for {aim}, which pairs with {onto}.",
    "look for a partner": "Look for {any_of}, to pair with a free card.",
    "out of the way": "That gets them out of the way of other cards in the stock and the waste.",
    "would leave no partner": (
        "Taking {coming} would leave {any_of} in the pyramid with no partner."
    ),
    "not in the pyramid": "There is no need to take {coming}: they are not in the pyramid.",
    "would run out of turns": (
        "If you take {coming} now, the stock will run out before the pyramid is gone."
    ),
    # TriPeaks
    "nothing goes on": "No face-up card goes on {onto}.",
    "turns two cards up": "That turns up two hidden cards.",
    "in a row": "You can play {count} cards in a row: {came}.",
    "would lose the peaks": "If you play {waits} now, the peaks can't be cleared.",
    "may link a run": "Later, {waits} may help you to make a longer run.",
    "longer but turns up less": "A run from {waits} is longer, but turns up fewer cards.",
    "longer but easier later": (
        "A run from {waits} is longer, but fewer hidden cards could take {aim} later."
    ),
    "longer but leaves worse": (
        "A run from {waits} is longer, but the coach likes the cards that this one leaves."
    ),
}
