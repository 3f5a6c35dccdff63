"""When two names are the same to a reader."""

import unicodedata

_VARIATION_SELECTORS = range(0xFE00, 0xFE10)


def likeness(name: str) -> str:
    """The name without its case, its spaces, or the characters that only shape others."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(character) not in ("Cf", "Zs")
        and ord(character) not in _VARIATION_SELECTORS
    )
