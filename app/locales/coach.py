"""The English of the reasons that the coach of any game gives."""

from app.locales.messages import Message, counted, sentence

COACH: dict[str, Message] = {
    "frees": sentence("That frees {freed}."),
    "leaves cards": counted("That leaves {count} card to go.", "That leaves {count} cards to go."),
    "no way on in sight": sentence("The coach can't find a move that gets any further."),
}
