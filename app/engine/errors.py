"""Refusals. Each carries a `Phrase`, and its `str()` is that phrase's English."""

from app.engine.phrases import Phrase


class Refusal(Exception):
    """Something a player asked for that changes nothing."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Refusal):
    """The input is no move, deal number or action at all."""


class Illegal(Refusal):
    """The input is well formed, but the rules forbid it here."""


class OtherRules(Refusal):
    """What was stored can't be replayed: it was played under another version of the rules."""
