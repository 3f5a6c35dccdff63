"""Turning posted forms into table options, names and actions."""

from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.engine.spanish_monte import reactions
from app.engine.spanish_monte.house import PACES
from app.engine.spanish_monte.pack import PACK, SIDE_BETS
from app.engine.spanish_monte.table import LAYOUTS, MOST_SEATS, PURSES, Options, Table
from app.web.forms import Form, choice, number
from app.web.names import tidy_name

ACTIONS = (
    *("sit", "start", "cut", "odds", "bet", "offer", "accept", "refill", "ready", "next"),
    *("back", "leave", "remove", "end", "again", "react", "skip"),
    *("claim", "allow", "refuse", "switch"),
)
NUMBERS = range(1, 10_000)


class BadStake(Malformed):
    """A stake that is no number. `at` words it, once the table's limits are known."""

    def __init__(self, refusal: Malformed, field: str) -> None:
        super().__init__(refusal.reason)
        self._field = field

    def at(self, table: Table, seat: int | None) -> Malformed:
        if seat is None or not table.coup:
            return Malformed(self.reason)
        if self._field == "against":
            most = table.most_to_win(seat)
            return Malformed(
                Phrase("bad winnings", most=most) if most else Phrase("no taker at all")
            )
        purse = table.seats[seat].purse
        return Malformed(Phrase("bad stake", most=purse) if purse else Phrase("empty purse"))


def options_in(form: Form) -> Options:
    usual = Options()
    return Options(
        pack=choice(form, "pack", ("spanish", "standard"), usual.pack),
        purse=number(form, "purse", PURSES, usual.purse),
        pace=choice(form, "pace", tuple(PACES), usual.pace),
        match=choice(form, "match", ("short", "full"), usual.match),
    )


def name_in(form: Form) -> str:
    """Read the name in a form, or "" if there is none. One that can't be seen is refused."""
    typed = form.get("name", "")
    name = tidy_name(typed, among_bots=True)
    if typed.strip() and not name:
        raise Malformed(Phrase("no name"))
    return name


def _stake(form: Form, field: str, default: int | None = None) -> int:
    try:
        return number(form, field, NUMBERS, default)
    except Malformed as refusal:
        raise BadStake(refusal, field) from None


def action_in(form: Form, verb: str) -> str:
    """Read an action from a form, and spell it as the engine does."""
    match verb:
        case "cut":
            return f"cut {number(form, 'at', range(1, len(PACK)), len(PACK) // 2)}"
        case "odds":
            to = form.get("to", "").replace(" ", "").removesuffix(":1")
            return f"odds {choice({'odds': to}, 'odds', ('1', '2', '3'))}"
        case "bet":
            return f"bet {choice(form, 'layout', LAYOUTS)} {_stake(form, 'stake')}"
        case "offer":
            stake = _stake(form, "stake")
            against = _stake(form, "against", stake)
            return f"offer {choice(form, 'kind', tuple(SIDE_BETS))} {stake} {against}"
        case "accept":
            return f"accept {number(form, 'seat', range(MOST_SEATS))}"
        case "remove":
            return f"remove {number(form, 'member', NUMBERS)}"
        case "allow" | "refuse":
            return f"{verb} {number(form, 'request', NUMBERS)}"
        case "react":
            return f"react {choice(form, 'reaction', reactions.KINDS)}"
    return verb
