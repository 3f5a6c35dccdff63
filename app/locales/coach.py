"""The English of the coach's reasons and findings. Those about pairs are in `english.py`."""

from app.locales.messages import counted, sentence

BUILDING_HINTS = {
    "turns a card up": sentence("That turns up a hidden card."),
    "starts a foundation": sentence("That starts a foundation."),
    "no column needs it": sentence("It is not needed in the columns."),
    "makes room": sentence("That makes room for {aim}."),
    "opens the way home": sentence("That opens the way home for {aim}."),
    "brings within reach": sentence("That brings {aim} within reach."),
    "toward a hidden card": sentence("That helps to turn up the card under {aim}."),
    "toward a card": sentence("It is a step toward playing {aim}."),
    "coming for a card": sentence("Look for {aim}, which goes on {onto}."),
    "coming for home": sentence("Look for {aim}, which can go home."),
    "coming for a gap": sentence("Look for {aim}, which can fill an empty column."),
    "see the stock first": counted(
        "It has one card that you have not seen.", "It has {count} cards that you have not seen."
    ),
    "all can go home": sentence("From here, every card can get home."),
    "nothing better in sight": sentence("No better move is in sight."),
    "no way on": sentence("No move gets any further. This game can't be won from here."),
}

COACH = BUILDING_HINTS | {
    # Any game
    "frees": sentence("That frees {freed}."),
    "leaves cards": counted("That leaves {count} card to go.", "That leaves {count} cards to go."),
    "no way on in sight": sentence("The coach can't find a move that gets any further."),
    # Reviews of the games that build
    "close call with cards hidden": sentence(
        "Another move kept the win, but with cards hidden it didn't look clearly better."
    ),
    "better to put on": sentence("It was better to put {moved} on {onto}."),
    "better to send": sentence("It was better to send {moved} home."),
    "better to fill": sentence("It was better to move {moved} to an empty column."),
    "better to turn": sentence("It was better to turn the stock."),
    "better to turn and put on": sentence(
        "It was better to go on through the stock, and put {moved} on {onto}."
    ),
    "better to turn and send": sentence(
        "It was better to go on through the stock, and send {moved} home."
    ),
    "better to turn and fill": sentence(
        "It was better to go on through the stock, and move {moved} to an empty column."
    ),
    "better then": sentence("The coach would go on to play {aim}."),
    "it turned up": sentence("Your move turned up {aim}."),
    "some shuffles win": sentence(
        "After that move, a win was found in {winnable} of {tried} shuffles of the hidden cards."
    ),
    "no shuffle wins": sentence(
        "After that move, no win was found in {tried} shuffles of the hidden cards."
    ),
    # La Belle Lucie
    "frees to go home": sentence("Then {aim} can go home."),
    "helps to free": sentence("That helps to free {aim}."),
    "more before the redeal": counted(
        "{count} more card can go home before you redeal.",
        "{count} more cards can go home before you redeal.",
    ),
    "last before the redeal": sentence("No more can go home before you redeal."),
    "more but not all": counted(
        "{count} more card can go home, but not the rest.",
        "{count} more cards can go home, but not the rest.",
    ),
    "last that can go home": sentence("It is the last card that can go home."),
    "fans are spent": sentence("No more cards can go home from these fans."),
    "no more can go home": sentence("But no more cards can go home."),
    "redealt too soon": sentence("You redealt too soon."),
    "held a card": sentence("Your move covered {onto}, which had to move first."),
    "more could go home": counted(
        "That way {count} more card can go home before the redeal, instead of {fewer}.",
        "That way {count} more cards can go home before the redeal, instead of {fewer}.",
    ),
    "as many could go home": sentence(
        "Another move kept the win, but yours let just as many cards go home before the redeal."
    ),
    "needed no luck": sentence(
        "This deal needs no luck: following the hints from the start wins it."
    ),
    "had to redeal early": sentence(
        "To win from there, you had to get fewer cards home than you could before the redeal. "
        "Nobody can foresee that."
    ),
    "other cards had to go home": sentence(
        "To win from there, other cards had to be home at the redeal. Nobody can foresee which."
    ),
}
