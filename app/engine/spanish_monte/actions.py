"""`act`: the one way that a table changes. An action is text, such as `bet top 3`."""

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.engine.spanish_monte import betting, claims, match, reactions, seating
from app.engine.spanish_monte.table import Claim, Phase, Table


def act(table: Table, seat: int | None, action: str) -> Table:
    """With no seat, the action is the house's: a join, a shuffle, the gate, the clock."""
    if seat is None:
        return _by_the_house(table, action.split())
    match action.split():
        case ["react", kind]:
            return reactions.react(table, seat, kind)
        case ["again"] if table.phase == "over":
            return table._replace(again=(*table.again, table.seats[seat].member))
        case _ if table.phase == "over":
            raise Illegal(Phrase("match over"))
        case ["start"]:
            _require_host(table, seat, "host starts")
            _require(table, "lobby", "can't start")
            return match.start(table)
        case ["end"]:
            _require_host(table, seat, "host ends")
            return match.call_off(table)
        case ["remove", member]:
            _require_host(table, seat, "host removes")
            return seating.remove(table, int(member))
        case ["allow" | "refuse" as verb, number]:
            return claims.answer(table, seat, int(number), allow=verb == "allow")
        case ["leave"]:
            return seating.leave(table, seat)
        case ["back"]:
            if not table.seats[seat].away:
                raise Illegal(Phrase("already here"))
            return seating.set_away(table, seat, False)
        case words:
            return _in_a_coup(table, seat, words)


def _in_a_coup(table: Table, seat: int, words: list[str]) -> Table:
    match words:
        case ["cut", at]:
            _require(table, "cut", "can't cut")
            if seat != table.cutter:
                raise Illegal(Phrase("not your cut"))
            return match.cut(table, int(at))
        case ["odds", to]:
            _require(table, "odds", "can't set odds")
            if seat != table.banker:
                raise Illegal(Phrase("banker sets odds"))
            return table._replace(phase="bets", odds=int(to))
        case ["refill"]:
            return betting.refill(table, seat)
        case ["next"]:
            _require(table, "gate", "can't move on")
            if table.seats[seat].ready:
                raise Illegal(Phrase("already asked"))
            return table.with_seat(seat, ready=True)

    _require(table, "bets", "can't bet")
    if seat == table.banker:
        raise Illegal(Phrase("banker can't bet"))
    match words:
        case ["accept", offerer]:
            return betting.accept(table, seat, int(offerer))
        case ["ready"] if table.is_broke(seat):
            return table.with_seat(seat, ready=True)  # the house may have said so for them
        case _ if table.seats[seat].ready:
            raise Illegal(Phrase("already ready"))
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
        case ["rejoin", member]:
            return seating.rejoin(table, int(member))
        case ["hold", member]:
            return seating.hold(table, int(member))
        case ["claim", member, asker, holder]:
            return claims.ask(table, Claim(int(member), int(asker), int(holder)))
        case ["drop", asker]:
            return claims.drop(table, int(asker))
        case ["clock" | "switch"]:
            return table  # the clock was restarted, or a device changed seats: pages must redraw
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


def _require(table: Table, phase: Phase, refusal: str) -> None:
    if table.phase != phase:
        raise Illegal(Phrase(refusal, phase=Phrase(f"phase {table.phase}")))


def _require_host(table: Table, seat: int, refusal: str) -> None:
    if table.seats[seat].member != table.host:
        raise Illegal(Phrase(refusal))
