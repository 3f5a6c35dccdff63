"""`act`: the one way that a table changes. An action is text, such as `bet top 3`."""

from app.engine.errors import Illegal
from app.engine.spanish_monte import betting, match, seating
from app.engine.spanish_monte.table import Phase, Table

_NOW = {
    "lobby": "the match has not started",
    "cut": "the pack is being cut",
    "odds": "the banker is setting the odds",
    "bets": "bets are being placed",
    "gate": "the gate has been turned",
    "over": "the match is over",
}


def act(table: Table, seat: int | None, action: str) -> Table:
    """With no seat, the action is the house's: a join, a shuffle, the gate, the clock."""
    if seat is None:
        return _by_the_house(table, action.split())
    if table.phase == "over":
        raise Illegal("This match is over.")
    match action.split():
        case ["start"]:
            _require_host(table, seat, "start the match")
            _require(table, "lobby", "start")
            return match.start(table)
        case ["end"]:
            _require_host(table, seat, "end the match")
            return match.call_off(table)
        case ["remove", member]:
            _require_host(table, seat, "remove a player")
            return seating.remove(table, int(member))
        case ["leave"]:
            return seating.leave(table, seat)
        case ["back"]:
            if not table.seats[seat].away:
                raise Illegal("You are already here.")
            return seating.set_away(table, seat, False)
        case words:
            return _in_a_coup(table, seat, words)


def _in_a_coup(table: Table, seat: int, words: list[str]) -> Table:
    match words:
        case ["cut", at]:
            _require(table, "cut", "cut")
            if seat != table.cutter:
                raise Illegal("It is not your turn to cut.")
            return match.cut(table, int(at))
        case ["odds", to]:
            _require(table, "odds", "set the odds")
            if seat != table.banker:
                raise Illegal("Only the banker sets the odds.")
            return table._replace(phase="bets", odds=int(to))
        case ["refill"]:
            return betting.refill(table, seat)
        case ["next"]:
            _require(table, "gate", "move on")
            if table.seats[seat].ready:
                raise Illegal("You have already asked for the next coup.")
            return table.with_seat(seat, ready=True)

    _require(table, "bets", "bet")
    if seat == table.banker:
        raise Illegal("The banker doesn't bet.")
    match words:
        case ["accept", offerer]:
            return betting.accept(table, seat, int(offerer))
        case _ if table.seats[seat].ready:
            raise Illegal("You have already finished betting in this coup.")
        case ["bet", layout, stake]:
            return betting.bet(table, seat, layout, int(stake))
        case ["offer", kind, stake, against]:
            return betting.offer(table, seat, kind, int(stake), int(against))
        case ["ready"]:
            return table.with_seat(seat, ready=True)
    raise ValueError(f"no such action: {words}")


def _by_the_house(table: Table, words: list[str]) -> Table:
    match words:
        case ["join", *numbers]:
            return seating.join(table, *map(int, numbers))
        case ["bot"]:
            return seating.add_bot(table)
        case ["shuffle", *cards]:
            return table._replace(monte=tuple(cards))
        case ["gate"]:
            return seating.hand_over(betting.turn_gate(table))
        case ["coup"]:
            return match.next_coup(table)
        case ["away", seat]:
            return seating.set_away(table, int(seat), True)
    raise ValueError(f"no such action: {words}")


def _require(table: Table, phase: Phase, doing: str) -> None:
    if table.phase != phase:
        raise Illegal(f"You can't {doing} now: {_NOW[table.phase]}.")


def _require_host(table: Table, seat: int, doing: str) -> None:
    if table.seats[seat].member != table.host:
        raise Illegal(f"Only the host can {doing}.")
