"""Who is at the table and how they stand, in words."""

from collections import Counter
from typing import NamedTuple

from app.engine.phrases import Phrase
from app.engine.spanish_monte import standings
from app.engine.spanish_monte.bots import TEMPERAMENTS
from app.engine.spanish_monte.table import Seat
from app.services.names import likeness
from app.web.language.wording import Language
from app.web.names import is_visible
from app.web.spanish_monte.scene import Scene


class SeatView(NamedTuple):
    number: int
    name: str
    seat: Seat
    note: str
    score: int
    gain: int  # since the match began, whoever has played the seat
    rank: int
    rank_before: int  # before the gate that is showing


class People:
    def __init__(self, lang: Language, scene: Scene) -> None:
        self._lang, self._scene, self._table = lang, scene, scene.table
        self._you = lang.gettext("You")
        self._bots = {
            i: lang.say(Phrase(f"bot {s.bot}")) for i, s in enumerate(scene.table.seats) if s.bot
        }
        people = [self._given_name(seat.member) for seat in scene.table.seats if seat.member]
        self._shown = Counter(map(likeness, [self._you, *self._bots.values(), *people]))

    def who(self, index: int) -> str:
        if self._scene.is_you(index):
            return self._you
        return self._bots.get(index) or self.name_of(self._table.seats[index].member)

    def name_of(self, member: int) -> str:
        """Name a member, with their number if the name alone could be taken for another's."""
        name = self._given_name(member)
        is_seated = self._table.seat_of(member) is not None
        return f"{name} ({member})" if self._shown[likeness(name)] > is_seated else name

    def seats(self) -> list[SeatView]:
        """The banker, then the punters in order; at the end, by score."""
        table = self._table
        scores, opening = standings.scores(table), standings.opening_score(table)
        is_out = [seat.expected and table.phase == "over" for seat in table.seats]
        ranks = standings.ranks([-1 if out else n for n, out in zip(scores, is_out, strict=True)])
        before = standings.ranks([n - s.change for n, s in zip(scores, table.seats, strict=True)])
        order = [table.banker, *table.punters] if table.coup else list(range(len(table.seats)))
        if table.phase == "over":
            order.sort(key=ranks.__getitem__)
        note = self._last_note if table.phase == "over" else self._note
        return [
            SeatView(
                i,
                self.who(i),
                table.seats[i],
                note(i),
                scores[i],
                scores[i] - opening,
                ranks[i],
                before[i],
            )
            for i in order
        ]

    def _given_name(self, number: int) -> str:
        member = self._scene.members[number - 1]
        if member.player_id is None:
            return self._lang.gettext("Someone")
        return member.name if is_visible(member.name) else self._lang.gettext("Guest")

    def _note(self, index: int) -> str:
        pgettext, table, seat = self._lang.pgettext, self._table, self._table.seats[index]
        if seat.away:
            return pgettext("seat", "seat held") if seat.expected else pgettext("seat", "away")
        if table.coup and index == table.banker:
            return pgettext("seat", "banker")
        if table.phase == "bets":
            if seat.bet:
                return pgettext("seat", "bet {stake}", stake=seat.bet.stake)
            if not seat.ready:
                return pgettext("seat", "thinking")
            return pgettext("seat", "side bet") if table.held(index) else pgettext("seat", "no bet")
        if seat.bot:
            return pgettext("seat", "bot")
        if index != self._scene.you and self._scene.is_yours(seat.member):
            return pgettext("seat", "also yours")
        return pgettext("seat", "host") if seat.member == table.host and table.people > 1 else ""

    def _last_note(self, index: int) -> str:
        lang, seat = self._lang, self._table.seats[index]
        pgettext = lang.pgettext
        if seat.expected:
            return pgettext("seat", "never sat down")
        if seat.bot and seat.kept_for:
            return pgettext("seat", "bot, after {name} left", name=self.name_of(seat.kept_for))
        if seat.bot:
            return {
                "careful": pgettext("seat", "careful bot"),
                "bold": pgettext("seat", "bold bot"),
                "sharp": pgettext("seat", "sharp bot"),
                "whimsical": pgettext("seat", "whimsical bot"),
            }[TEMPERAMENTS[seat.bot].name]
        if self._table.coup and seat.start != standings.opening_score(self._table):
            gain = lang.signed(seat.score - seat.start)
            return pgettext(
                "seat",
                "took over when a bot had {score}; own result {gain}",
                score=seat.start,
                gain=gain,
            )
        return ""
