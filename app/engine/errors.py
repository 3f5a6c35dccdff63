"""Refusals. Each carries a `Phrase`, or plain text if no player will read it."""


class Refusal(Exception):
    """Something a player asked for that changes nothing."""

    @property
    def reason(self) -> str:
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class Malformed(Refusal):
    """The input is no move, deal number or action at all."""


class Illegal(Refusal):
    """The input is well formed, but the rules forbid it here."""


class OtherRules(Refusal):
    """What was stored can't be replayed: it was played under another version of the rules."""
