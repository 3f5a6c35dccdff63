"""What a gate did to one viewer's markers, bet by bet."""

from app.engine.spanish_monte.betting import layout_gain, side_gain
from app.engine.spanish_monte.table import Bet, Coup, SideBet
from app.web.language.wording import Language
from app.web.spanish_monte.people import People
from app.web.spanish_monte.scene import Scene

_MOST_TOLD_APART = 2  # side bets, under the cards. The log has room for them all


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

    def items(self, coup: Coup, *, briefly: bool = False) -> list[str]:
        """What each bet won or lost. There are none for a coup from before they sat down."""
        you, mine = self._scene.you, self._scene.mine
        if (
            you is None
            or mine is None
            or mine.bot
            or mine.expected
            or coup.number < mine.first_coup
        ):
            return []
        items = self._of_seat(coup, you, briefly=briefly)
        if items and coup.bots[you]:
            return [self._lang.gettext("A bot finished this coup for you."), *items]
        return items

    def after_leaving(self) -> str:
        """For a viewer with no seat: what became of the markers that they left at stake."""
        scene = self._scene
        theirs = [parting for parting in scene.table.partings if scene.is_yours(parting.member)]
        if scene.you is not None or not theirs:
            return ""
        for coup in scene.table.history:
            if coup.number == theirs[-1].coup:
                items = " ".join(self._of_seat(coup, theirs[-1].seat, briefly=True))
                return self._lang.gettext("Coup {coup}: {result}", coup=coup.number, result=items)
        return ""

    def _of_seat(self, coup: Coup, you: int, *, briefly: bool) -> list[str]:
        if you == coup.banker:
            return self._bank(coup)
        bet, sides = coup.bets[you], [s for s in coup.side_bets if you in (s.offerer, s.taker)]
        items = [self._side_bet(coup, side, you, among_others=len(sides) > 1) for side in sides]
        if briefly and len(sides) > _MOST_TOLD_APART:
            items = [self._all_side_bets(sum(side_gain(side, coup.gate, you) for side in sides))]
        return [self._layout(coup, bet), *items] if bet else items

    def _all_side_bets(self, gain: int) -> str:
        _ = self._lang.gettext
        if gain > 0:
            return _("Together, your side bets win {markers}.", markers=gain)
        if gain < 0:
            return _("Together, your side bets lose {markers}.", markers=-gain)
        return _("Together, your side bets come out even.")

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
