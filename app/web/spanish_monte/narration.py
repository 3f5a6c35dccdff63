"""A table in words, for one viewer."""

from typing import NamedTuple

from app.engine.phrases import Phrase
from app.engine.spanish_monte.betting import side_winner
from app.engine.spanish_monte.bots import TEMPERAMENTS
from app.engine.spanish_monte.table import Seat, SideBet
from app.web.language.wording import Language
from app.web.spanish_monte.scene import Scene


class SeatView(NamedTuple):
    number: int
    name: str
    seat: Seat
    note: str


class Narration:
    def __init__(self, lang: Language, scene: Scene) -> None:
        self._lang, self._scene, self._table = lang, scene, scene.table
        self.seats = [
            SeatView(index, self.who(index), scene.table.seats[index], self._note(index))
            for index in scene.seat_order
        ]
        self.status = self._status()

    def who(self, index: int) -> str:
        lang, seat = self._lang, self._table.seats[index]
        if seat.bot:
            return lang.say(Phrase(f"bot {seat.bot}"))
        if self._scene.is_you(index):
            return lang.gettext("You")
        member = self._scene.members[seat.member - 1]
        if member.player_id is None:
            return lang.gettext("Someone")
        return member.name or lang.gettext("Guest")

    def suits_of(self, layout: str) -> str:
        """In the Spanish pack's own order, which also spares Spanish a clash in "o oros"."""
        suits = sorted(self._table.suits(layout), key="DHSC".index)
        return self._lang.listed([self._lang.say(self._scene.suit_name(s)) for s in suits], "or")

    def side_state(self, side: SideBet) -> str:
        _, gate, is_you = self._lang.gettext, self._table.gate, self._scene.is_you
        if side.taker is None:
            return _("Not taken.") if gate else _("On offer.")
        taken = _("{name} took it.", name=self.who(side.taker))
        if is_you(side.taker):
            taken = _("You took it.")
        if not gate:
            return taken
        winner = side_winner(side, gate)
        if winner is None:
            outcome = _("Stakes returned.")
        else:
            outcome = _("You won.") if is_you(winner) else _("{name} won.", name=self.who(winner))
        return f"{taken} {outcome}"

    @property
    def said(self) -> str:
        """The status, with the cards, for screen readers."""
        lang, table, mine = self._lang, self._table, self._scene.mine
        if table.phase not in ("odds", "bets") or (mine and (mine.bet or mine.ready)):
            return self.status
        top, bottom = (
            lang.listed(lang.say(self._scene.card_name(card)) for card in layout)
            for layout in (table.top, table.bottom)
        )
        said = [lang.gettext("Top: {top}. Bottom: {bottom}.", top=top, bottom=bottom)]
        if table.phase == "bets":
            said.append(lang.gettext("Bets pay {odds} to 1.", odds=table.odds))
        return " ".join([*said, self.status])

    def _status(self) -> str:
        _, scene, table, mine = self._lang.gettext, self._scene, self._table, self._scene.mine
        if table.phase == "over":
            return self._result()
        if scene.removed:
            return self._lang.say(Phrase("removed"))
        if table.phase == "lobby":
            if scene.is_host:
                return _("Invite your friends, then start. Bots fill up to four seats.")
            if scene.can_sit:
                return _("Pick a name, and sit down.")
            return _("Waiting for the host to start.")
        if table.phase == "gate":
            return self._gate()
        if mine and mine.away:
            return _("You are away: you sit out until you are back.")
        if mine and mine.bot:
            return _("You take over from {name} after this coup.", name=Phrase(f"bot {mine.bot}"))
        return self._your_turn() if scene.my_turn else self._waiting()

    def _your_turn(self) -> str:
        lang, mine = self._lang, self._scene.mine
        if self._table.phase == "cut":
            return lang.gettext("Your cut.")
        if self._table.phase == "odds":
            return lang.gettext("You are the banker. What will a winning bet pay?")
        if not (mine and mine.bet):
            return lang.gettext("Which layout will hold the gate's suit?")
        if mine.bet.layout == "top":
            return lang.ngettext(
                "You have {count} marker on the top layout.",
                "You have {count} markers on the top layout.",
                mine.bet.stake,
            )
        return lang.ngettext(
            "You have {count} marker on the bottom layout.",
            "You have {count} markers on the bottom layout.",
            mine.bet.stake,
        )

    def _waiting(self) -> str:
        lang, table = self._lang, self._table
        waiting = [self.who(i) for i in table.waiting_for if table.seats[i].present]
        count, names = len(waiting), lang.listed(waiting)
        if table.phase == "cut":
            return lang.gettext("Waiting for {name} to cut.", name=names)
        if table.phase == "odds":
            return lang.gettext("Waiting for {name} to set the odds.", name=names)
        if count < 3:
            return lang.ngettext(
                "Waiting for {names} to bet.", "Waiting for {names} to bet.", count, names=names
            )
        return lang.ngettext(
            "Waiting for {count} punter to bet.", "Waiting for {count} punters to bet.", count
        )

    def _gate(self) -> str:
        _, coup = self._lang.gettext, self._table.history[0]
        layouts = {
            (): _("Neither layout wins."),
            ("top",): _("Top wins."),
            ("bottom",): _("Bottom wins."),
            ("top", "bottom"): _("Both layouts win."),
        }
        said = [_("The {card}.", card=self._scene.card_name(coup.gate)), layouts[coup.paid]]
        if change := self._scene.my_change(coup):
            ngettext, count = self._lang.ngettext, abs(change)
            won = ngettext("You win {count}.", "You win {count}.", count)
            said.append(
                won if change > 0 else ngettext("You lose {count}.", "You lose {count}.", count)
            )
        return " ".join(said)

    def _result(self) -> str:
        lang, winners = self._lang, self._table.winners
        others = [self.who(index) for index in winners if not self._scene.is_you(index)]
        names = lang.listed(others)
        if not winners:
            return lang.gettext("The match was ended early.")
        if not others:
            return lang.gettext("You won the match.")
        if len(others) < len(winners):
            return lang.gettext("You won the match, with {names}.", names=names)
        return lang.ngettext(
            "{names} won the match.", "{names} won the match.", len(others), names=names
        )

    def _note(self, index: int) -> str:
        pgettext, table, seat = self._lang.pgettext, self._table, self._table.seats[index]
        if seat.away:
            return pgettext("seat", "away")
        if table.phase == "bets" and index != table.banker:
            if seat.bet:
                top = seat.bet.layout == "top"
                return pgettext("seat", "top") if top else pgettext("seat", "bottom")
            return pgettext("seat", "sits out") if seat.ready else pgettext("seat", "thinking")
        if seat.bot and table.phase == "over":
            return {
                "careful": pgettext("seat", "careful bot"),
                "bold": pgettext("seat", "bold bot"),
                "sharp": pgettext("seat", "sharp bot"),
                "whimsical": pgettext("seat", "whimsical bot"),
            }[TEMPERAMENTS[seat.bot].name]
        if seat.bot:
            return pgettext("seat", "bot")
        return pgettext("seat", "host") if seat.member == table.host and table.people > 1 else ""
