"""Tips, one step at a time, for a newcomer's first coup as a punter and as the banker."""

from typing import NamedTuple

from app.web.language.wording import Language
from app.web.spanish_monte.scene import Scene


class Step(NamedTuple):
    about: str  # the part of the table that is lit
    text: str


def step(lang: Language, scene: Scene) -> Step | None:
    _, table, mine = lang.gettext, scene.table, scene.mine
    if not (scene.wants_lesson and mine and mine.present) or table.phase in ("lobby", "over"):
        return None
    if scene.you is None or table.role_of(scene.you) == scene.tips_seen:
        return None
    if scene.you == table.banker:
        banking = _(
            "The heap is your bank. The others bet on a layout: a pair of cards. If the next card, "
            "the gate, has one of its suits, you pay them. If not, you take their stake."
        )
        return Step("bank", banking)
    if table.phase == "gate":
        text = _(
            "The heap is the bank. It pays the bets that win and takes those that lose. "
            "Everyone has a bank, and it counts in their score."
        )
        return Step("bank", text)
    if table.phase != "bets":
        text = _(
            "A coup is one round of betting. Whoever has the most markers after the last coup "
            "wins the match."
        )
        return Step("coup", text)
    if mine.bet or mine.ready:
        text = _(
            "The gate is the top card of the face-down pile. It is turned once everyone is "
            "ready, and its suit decides which layouts win."
        )
        return Step("gate", text)
    text = _(
        "Each pair of cards is a layout. Bet on one: you win if the next card turned, the gate, "
        "has a suit that your layout shows."
    )
    return Step("layout", text)
