"""What a gate did to one viewer's markers, bet by bet."""

from app.engine.spanish_monte.betting import layout_gain, side_gain
from app.engine.spanish_monte.table import Bet, Coup, SideBet
from app.web.language.wording import Language
from app.web.spanish_monte.people import People
from app.web.spanish_monte.scene import Scene


class Payouts:
    def __init__(self, lang: Language, scene: Scene, people: People) -> None:
        self._lang, self._scene, self._people = lang, scene, people

    def outcome(self, coup: Coup) -> str:
        _, suit = self._lang.gettext, self._scene.suit_name(coup.gate[1])
        match coup.paid:
            case ("top",):
                return _("Top wins, with {suit}.", suit=suit)
            case ("bottom",):
                return _("Bottom wins, with {suit}.", suit=suit)
            case ():
                return _("Neither layout has {suit}.", suit=suit)
        return _("Both layouts win, with {suit}.", suit=suit)

    def items(self, coup: Coup) -> list[str]:
        """None for a coup that was played before this viewer took their seat."""
        you, mine = self._scene.you, self._scene.mine
        if (
            you is None
            or mine is None
            or mine.bot
            or mine.expected
            or coup.number < mine.first_coup
        ):
            return []
        items = self._bank(coup) if you == coup.banker else self._punter(coup, you)
        if items and coup.bots[you]:
            return [self._lang.gettext("A bot finished this coup for you."), *items]
        return items

    def _punter(self, coup: Coup, you: int) -> list[str]:
        bet, sides = coup.bets[you], [s for s in coup.side_bets if you in (s.offerer, s.taker)]
        items = [self._side_bet(coup, side, you, among_others=len(sides) > 1) for side in sides]
        return [self._layout(coup, bet), *items] if bet else items

    def _bank(self, coup: Coup) -> list[str]:
        _, gains = self._lang.gettext, [layout_gain(coup, bet) for bet in coup.bets if bet]
        paid, taken = sum(n for n in gains if n > 0), -sum(n for n in gains if n < 0)
        items = [_("Your bank pays {markers} to the winners.", markers=paid)] if paid else []
        if taken:
            items.append(_("Your bank takes {markers} from the losers.", markers=taken))
        return items or [_("Nobody bet against your bank.")]

    def _layout(self, coup: Coup, bet: Bet) -> str:
        _, gain = self._lang.gettext, layout_gain(coup, bet)
        if gain > 0 and bet.layout == "top":
            return _("Top pays you {markers}.", markers=gain)
        if gain > 0:
            return _("Bottom pays you {markers}.", markers=gain)
        if bet.layout == "top":
            return _("Your bet on top loses {markers}.", markers=-gain)
        return _("Your bet on bottom loses {markers}.", markers=-gain)

    def _side_bet(self, coup: Coup, side: SideBet, you: int, *, among_others: bool) -> str:
        _ = self._lang.gettext
        if side.taker is None:
            return _("Nobody took your side bet.")
        gain = side_gain(side, coup.gate, you)
        if not among_others:
            if gain > 0:
                return _("Your side bet wins {markers}.", markers=gain)
            if gain < 0:
                return _("Your side bet loses {markers}.", markers=-gain)
            return _("A six returns your side bet.")
        name = self._people.who(side.taker if you == side.offerer else side.offerer)
        if gain > 0:
            return _("Your side bet with {name} wins {markers}.", name=name, markers=gain)
        if gain < 0:
            return _("Your side bet with {name} loses {markers}.", name=name, markers=-gain)
        return _("A six returns your side bet with {name}.", name=name)
