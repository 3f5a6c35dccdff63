"""A table in words, for one viewer."""

from app.engine.phrases import Phrase
from app.engine.spanish_monte import claims
from app.engine.spanish_monte.betting import side_winner
from app.engine.spanish_monte.table import LAYOUTS, Claim, SideBet
from app.web.language.wording import Language
from app.web.spanish_monte import lesson
from app.web.spanish_monte.payouts import Payouts
from app.web.spanish_monte.people import People
from app.web.spanish_monte.scene import Scene


class Narration:
    def __init__(self, lang: Language, scene: Scene) -> None:
        self._lang, self._scene, self._table = lang, scene, scene.table
        self.people = People(lang, scene)
        self.payouts = Payouts(lang, scene, self.people)
        self.who, self.seats = self.people.who, self.people.seats()
        self.lesson = lesson.step(lang, scene)
        self.status = self._status()
        news = self._rematch() if scene.table.phase == "over" else self._about_a_seat()
        self.news = " ".join(filter(None, (news, self.payouts.after_leaving())))

    def suits_of(self, layout: str) -> str:
        """List a layout's suits in the Spanish pack's order, which avoids the clash "o oros"."""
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
        """For screen readers: the status, with the cards, the standing and the lesson."""
        lang, table, mine = self._lang, self._table, self._scene.mine
        said = [self.status, self.news, self.lesson.text if self.lesson else ""]
        if table.phase in ("odds", "bets") and not (mine and (mine.bet or mine.ready)):
            top, bottom = (
                lang.listed(lang.say(self._scene.card_name(card)) for card in layout)
                for layout in (table.top, table.bottom)
            )
            cards = lang.gettext("Top: {top}. Bottom: {bottom}.", top=top, bottom=bottom)
            pays = lang.gettext("Each marker that wins gains {odds}.", odds=table.odds)
            said[:0] = [cards, pays if table.phase == "bets" else ""]
        for view in self.seats if table.gate else ():
            if view.number == self._scene.you:
                rank = self._lang.ordinal(view.rank)
                standing = lang.gettext(
                    "Your score is {score}: {rank} place.", score=view.score, rank=rank
                )
                said.insert(1, standing)
        return " ".join(filter(None, said))

    def _about_a_seat(self) -> str:
        """A request for this viewer to answer or, for a watcher, where they stand."""
        _, scene, table, name_of = self._lang.gettext, self._scene, self._table, self.people.name_of
        for claim in scene.to_answer.values():
            if scene.mine and claim.member == scene.mine.member:
                return _("Another browser asks for your seat.")
            return _("Another browser asks for {name}'s seat.", name=name_of(claim.member))
        if scene.removed:
            return self._lang.say(Phrase("removed"))
        if scene.mine:
            is_late = scene.mine.away and not scene.mine.expected and table.gate
            return _("Your time ran out, so you sit out until you are back.") if is_late else ""
        for number, claim in reversed(list(enumerate(table.claims, 1))):
            if claim.asker == scene.player_id and number in claims.waiting(table):
                return self._asked(number, claim)
            if claim.asker == scene.player_id and scene.kept_seat is None:
                if claim.state != "refused":
                    break
                return _("Your request for {name}'s seat was refused.", name=name_of(claim.member))
            if claim.holder == scene.player_id and claim.state == "allowed":
                return _("Your seat has moved to another browser.")
        if scene.kept_seat is not None:
            return _("You have left. {name} is playing your seat.", name=self.who(scene.kept_seat))
        has_left = table.coup and any(scene.is_yours(member.number) for member in scene.members)
        said = [_("You left, and no seat is being kept for you.")] if has_left else []
        return " ".join(said if scene.can_sit else [*said, self._lang.say(Phrase("table full"))])

    def _asked(self, number: int, claim: Claim) -> str:
        _, name = self._lang.gettext, self.people.name_of(claim.member)
        asked = _(
            "You have asked for {name}'s seat, as request {number}.", name=name, number=number
        )
        if claims.host_may_answer(self._table, claim):
            how = _("The host can allow it, and so can you, in the browser that you sat down with.")
        else:
            how = _(
                "Allow it in the browser that you sat down with. If that is closed, a friend who "
                "was here from the start can, once they have become host."
            )
        return f"{asked} {how}"

    def _rematch(self) -> str:
        _, table, mine = self._lang.gettext, self._table, self._scene.mine
        if not self._scene.rematch:
            return ""
        if not table.again or (mine and mine.member in table.again):
            return _("The next table has been opened.")
        name = self.people.name_of(table.again[0])
        if mine and not mine.expected:
            return _("{name} has opened the next table, and held a seat for you.", name=name)
        return _("{name} has opened the next table.", name=name)

    def _status(self) -> str:
        _, scene, table, mine = self._lang.gettext, self._scene, self._table, self._scene.mine
        if table.phase == "over":
            return self._result()
        if table.phase == "lobby":
            if scene.is_host and table.arrived < table.people:
                return _("Start when you like: whoever comes late still gets their seat.")
            if scene.is_host:
                return _("Invite your friends, then start. Bots join if you are fewer than four.")
            if scene.can_sit:
                return _("Pick a name, and sit down.")
            return _("Waiting for the host to start.")
        if table.phase == "gate":
            return self._gate()
        if mine and mine.away:
            return _("You are away: you sit out until you are back.")
        if mine and mine.bot and mine.kept_for == mine.member:
            return _("Your seat is yours again after this coup.")
        if mine and mine.bot:
            return _("You take over from {name} after this coup.", name=Phrase(f"bot {mine.bot}"))
        if scene.my_turn:
            return self._your_turn()
        return f"{self._broke()} {self._waiting()}".strip()

    def _broke(self) -> str:
        you = self._scene.you
        if you is None or not self._scene.is_you(you) or not self._table.is_broke(you):
            return ""
        return self._lang.gettext("You have no markers left to bet.")

    def _your_turn(self) -> str:
        lang, table, you, mine = self._lang, self._table, self._scene.you, self._scene.mine
        assert you is not None and mine
        if table.phase == "cut":
            return lang.gettext("It is your turn to cut the pack.")
        if table.phase == "odds":
            asked = lang.gettext("You are the banker. What will you pay on a winning bet?")
            warning = lang.gettext("With these cards, more than 1 is likely to cost you.")
            is_dear = any(len(table.suits(layout)) > 1 for layout in LAYOUTS)
            return f"{asked} {warning}" if is_dear else asked
        if table.is_broke(you):
            return self._broke()
        if self._scene.refill_costs_turn:
            return lang.gettext(
                "Your purse is empty. A refill would empty your bank, "
                "and you would miss your turn as the banker."
            )
        if table.can_refill(you):
            return lang.gettext("Your purse is empty. Refill it to bet.")
        if not (mine.bet or mine.purse):
            return lang.gettext("Your whole purse is in side bets.")
        if not mine.bet:
            return self._invitation_to_bet(mine.purse)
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

    def _invitation_to_bet(self, purse: int) -> str:
        _, largest = self._lang.gettext, self._scene.largest_stakes
        if not any(largest.values()):
            return _("The bank can't pay for any more bets in this coup.")
        if not largest["top"]:
            return _(
                "The bank can't pay for more bets on top. Bet up to {bottom} on bottom.", **largest
            )
        if not largest["bottom"]:
            return _(
                "The bank can't pay for more bets on bottom. Bet up to {top} on top.", **largest
            )
        if min(largest.values()) < purse:
            return _(
                "The bank is low. You can bet up to {top} on top, or up to {bottom} on bottom.",
                **largest,
            )
        return _("Which layout will match the gate's suit? Your purse holds {purse}.", purse=purse)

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
        _, table, coup = self._lang.gettext, self._table, self._table.history[0]
        said = [_("The {card}.", card=self._scene.card_name(coup.gate)), self.payouts.outcome(coup)]
        said += [*self.payouts.items(coup, briefly=True), self._broke()]
        if not table.seats[table.banker].bank and table.coups_to_come:
            said.append(_("The bank is empty, so the match will be shorter."))
        if not any(seat.present for seat in table.seats):
            said.append(_("The table rests until a player is back."))
        return " ".join(filter(None, said))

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
