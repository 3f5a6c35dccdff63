"""The English of the coach's reasons. Those about pairs are in `english.py`."""

from app.locales.messages import Texts, counted

BUILDING_HINTS: Texts = {
    "turns a card up": "That turns up a hidden card.",
    "starts a foundation": "Each suit's home starts with its Ace.",
    "no column needs it": "It is not needed in the columns.",
    "makes room": "That makes room for {aim}.",
    "opens the way home": "That opens the way home for {aim}.",
    "brings within reach": "That brings {aim} within reach.",
    "toward a hidden card": "That helps to turn up the card under {aim}.",
    "toward a card": "It is a step toward playing {aim}.",
    "coming for a card": "Look for {aim}, which goes on {onto}.",
    "coming for home": "Look for {aim}, which can go home.",
    "coming for a gap": "Look for {aim}, which can fill an empty column.",
    "see the stock first": counted(
        "It has one card that you have not seen.", "It has {count} cards that you have not seen."
    ),
    "all can go home": "From here, every card can get home.",
    "one more home": "That is one more card home.",
    "no way on": "No move gets any further. This game can't be won from here.",
}

COACH: Texts = BUILDING_HINTS | {
    # Any game
    "frees": "That frees {freed}.",
    "leaves cards": counted("That leaves {count} card to go.", "That leaves {count} cards to go."),
    "no way on in sight": "The coach can't find a move that gets any further.",
    "one more in play": "That brings one more card into play.",
    "brings other cards": "That brings other cards within reach.",
    "empties a pile": "That leaves an empty place to use.",
    "shows a new card": "That shows a card that you have not seen.",
    "more use in a column": "Keep {waits} for now: it is of more use in a column than at home.",
    "changes the draws": "Sending {waits} home would change which cards the stock shows next time.",
    "see the draws first": (
        "Sending {waits} home would change which cards the stock shows. See them all first."
    ),
    "holds a red": "Keep {waits}: you may need it in a column, to hold a red {index}.",
    "holds a black": "Keep {waits}: you may need it in a column, to hold a black {index}.",
    "can go home later": "There is no hurry for {waits}: it can go home later.",
    # La Belle Lucie
    "frees to go home": "Then {aim} can go home.",
    "helps to free": "That helps to free {aim}.",
    "more before the redeal": counted(
        "{count} more card can go home before you redeal.",
        "{count} more cards can go home before you redeal.",
    ),
    "last before the redeal": "It is the last card that can go home before you redeal.",
    "more but not all": counted(
        "{count} more card can go home, but not the rest.",
        "{count} more cards can go home, but not the rest.",
    ),
    "last that can go home": "It is the last card that can go home.",
    "fans are spent": "No more cards can go home from these fans.",
}
