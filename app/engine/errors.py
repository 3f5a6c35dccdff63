"""Refusals. Each message is a sentence for the player."""


class Refusal(Exception):
    """Something a player asked for that changes nothing."""


class Malformed(Refusal):
    """The input is no move, deal number or action at all."""


class Illegal(Refusal):
    """The input is well formed, but the rules forbid it here."""
