"""A result in a line, for comparing it with another and for sharing."""

from functools import lru_cache
from math import ceil

from app.engine.game import Game
from app.engine.moves import STOCK
from app.engine.stocks import Consolidate
from app.services.solitaire.results import Aids, aids_in
from app.web.language.wording import Language

_BAR = 10


def _aids_used(lang: Language, aids: Aids) -> str:
    """Empty if there were none."""
    named = (
        lang.ngettext("{count} hint", "{count} hints", aids.hints),
        lang.ngettext("{count} undo", "{count} undos", aids.undos),
        lang.ngettext("{count} restart", "{count} restarts", aids.restarts),
    )
    return lang.listed(text for text, count in zip(named, aids, strict=True) if count)


def help_in(lang: Language, game: Game) -> str:
    return _aids_used(lang, aids_in(game.log))


# The standings word hundreds at a time, and many are alike.
@lru_cache(maxsize=4096)
def result_line(lang: Language, cards_left: int, aids: Aids, moves: int) -> str:
    """In the order in which results are ranked."""
    facts = {
        "help": _aids_used(lang, aids) or lang.gettext("no hints"),
        "moves": lang.ngettext("{count} move", "{count} moves", moves),
    }
    if not cards_left:
        return lang.gettext("Cleared, {help}, {moves}", **facts)
    return lang.ngettext(
        "{count} card left, {help}, {moves}",
        "{count} cards left, {help}, {moves}",
        cards_left,
        **facts,
    )


def emoji_line(game: Game) -> str:
    """How many moves each round had, and none of their cards. Without rounds, how far it got."""
    left = game.rules.cards_left(game.state)
    if isinstance(game.rules.stock, Consolidate) and STOCK in game.moves:
        line = "".join("🔟" if n >= 10 else f"{n}\ufe0f\u20e3" for n in game.runs if n)
    else:
        dealt = game.rules.cards_left(game.line[0].state)
        done = min(ceil(_BAR * (1 - left / dealt)), _BAR - bool(left))
        line = "🟩" * done + "⬜" * (_BAR - done)
    return line + ("❌" if left else "🏆")
