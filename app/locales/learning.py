"""The English of the puzzles, and the names of the kinds of mistake."""

from app.locales.messages import Texts

LEARNING: Texts = {
    "clear it another way": "Find another way to clear the board.",
    "before daily puzzles": "Daily puzzles go back to {day}.",
    "puzzle not open": "The puzzle for {day} isn't open yet. Come back on the day.",
    # By the kind's code. Each ends a sentence, and is a heading too.
    "took-too-soon": "taking cards that had to wait",
    "wrong-pair": "choosing the wrong pair",
    "played-too-soon": "playing a card that had to wait",
    "wrong-card": "choosing the wrong card to play",
    "wrong-place": "putting a card in the wrong place",
    "home-too-soon": "sending a card home too soon",
    "waste-too-soon": "playing from the waste too soon",
    "filled-cell": "filling a cell at the wrong time",
    "filled-column": "filling an empty column at the wrong time",
    "covered-card": "covering a card at the wrong time",
    "consolidated-too-soon": "consolidating too soon",
    "turned-too-soon": "turning the stock too soon",
    "dealt-too-soon": "dealing new cards too soon",
    "redealt-too-soon": "redealing too soon",
}
