"""When two names are the same to a reader."""

import re
import unicodedata

# Variation selectors, and the other marks that draw nothing.
_UNSEEN_MARKS = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def likeness(name: str) -> str:
    """The name without its case, its spaces, or the characters that only shape others."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", _UNSEEN_MARKS.sub("", name)).casefold()
        if unicodedata.category(character) not in ("Cf", "Zs")
    )
