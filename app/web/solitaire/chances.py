"""A move's chance, in everyday words."""

from app.solver.general.chances import Chance
from app.web.language.wording import Language


def how_often(lang: Language, chance: Chance) -> str:
    """Such as "about 3 times in 10". A chance that was counted on shuffles is never a certainty."""
    low, high = chance.tenths
    if low < high:
        if not low:
            return lang.gettext("at most {count} times in 10", count=high)
        if high == 10:
            return lang.ngettext("at least {count} time in 10", "at least {count} times in 10", low)
        return lang.gettext("{low} to {high} times in 10", low=low, high=high)
    if not low:
        return lang.gettext("less than 1 time in 10")
    if low == 10:
        is_certain = chance.is_exact and chance.wins == chance.tried
        return lang.gettext("every time") if is_certain else lang.gettext("nearly every time")
    return lang.ngettext("about {count} time in 10", "about {count} times in 10", low)


def can_win(lang: Language, chance: Chance) -> str:
    """What goes under a move's name: "can win about 3 times in 10"."""
    if chance.is_exact and not chance.wins + chance.unsure:
        return lang.gettext("can never win")
    return lang.gettext("can win {how_often}", how_often=how_often(lang, chance))
