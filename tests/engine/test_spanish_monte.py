from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from app.engine.errors import Illegal
from app.engine.spanish_monte import bots, house, match, odds, standings
from app.engine.spanish_monte.actions import act
from app.engine.spanish_monte.house import Draft
from app.engine.spanish_monte.pack import PACK, SIDE_BETS
from app.engine.spanish_monte.table import LAYOUTS, Options, Table, view


def started(people=4, bot_seats=0, seed=0, **options):
    play = Draft(Table(Options(**options)), Random(seed))
    for member in range(1, people + 1):
        play.do(None, f"join {member}")
    for _ in range(bot_seats):
        play.do(None, "bot")
    play.do(0, "start")
    play.carry_on()
    return play


def betting(top, bottom, gate, to=1, **options):
    """Four people, with seat 1 as banker, and a stacked pack."""
    table = started(**options).table
    shown = [*top.split(), gate, *bottom.split()]
    rest = [card for card in PACK if card not in shown]
    order = shown[:3] + rest + shown[3:]
    table = act(table, None, f"shuffle {' '.join(order[-5:] + order[:-5])}")
    return act(act(table, 0, "cut 5"), 1, f"odds {to}")


def played_out(draft, newcomer):
    """With the least that people can do. It checks the count of coups on the way."""
    foretold = 54
    for _ in range(2000):
        table = draft.table
        if table.phase == "over":
            return table
        assert table.coup <= standings.last_coup(table) <= foretold
        foretold = standings.last_coup(table)
        if table.phase == "gate":
            assert (match.next_banker(table) is None) == (table.coup == foretold)
        if waiting := [seat for seat in table.waiting_for if table.seats[seat].present]:
            steps = {"cut": "cut 9", "odds": "odds 1", "bets": "ready", "gate": "next"}
            draft.do(waiting[0], steps[table.phase])
        elif table.people:
            draft.do(next(i for i, seat in enumerate(table.seats) if seat.member), "back")
        else:
            draft.do(None, f"join {newcomer}")
        draft.carry_on()
    raise AssertionError("the match does not end")


def scores(table):
    return [seat.score - seat.start for seat in table.seats]


class AnyMatch(RuleBasedStateMachine):
    @initialize(
        people=st.integers(1, 5),
        bot_seats=st.integers(0, 4),
        seed=st.integers(0, 10**6),
        purse=st.integers(12, 20),
        pack=st.sampled_from(["spanish", "standard"]),
    )
    def sit_down(self, people, bot_seats, seed, purse, pack):
        self.play = started(people, bot_seats, seed, purse=purse, pack=pack, match="full")
        self.total = sum(seat.score for seat in self.play.table.seats)
        self.next_member, self.checked, self.leaver = people + 1, None, seed % people

    def attempt(self, seat, action):
        before = self.play.table
        seat = seat if seat is None else seat % len(before.seats)
        if seat is not None and before.seats[seat].bot and not before.seats[seat].member:
            return  # nobody can act for a bot
        try:
            self.play.do(seat, action)
        except Illegal:
            assert self.play.table is before
        self.play.carry_on()

    @rule(at=st.integers(1, 39), to=st.integers(1, 3))
    def move_on(self, at, to):
        table = self.play.table
        action = {"cut": f"cut {at}", "odds": f"odds {to}", "bets": "ready"}.get(
            table.phase, "next"
        )
        for seat in table.waiting_for:
            self.attempt(seat, action)

    @rule(seat=st.integers(0, 8), layout=st.sampled_from(LAYOUTS), stake=st.integers(1, 25))
    def bet(self, seat, layout, stake):
        self.attempt(seat, f"bet {layout} {stake}")

    @rule(layout=st.sampled_from(LAYOUTS))
    def everyone_bets_the_most(self, layout):
        for seat in self.play.table.waiting_for:
            table = self.play.table
            if table.phase == "bets":
                most = min(table.seats[seat].purse, table.cover(layout))
                self.attempt(seat, f"bet {layout} {max(1, most)}")

    @rule(
        seat=st.integers(0, 8),
        taker=st.integers(0, 8),
        kind=st.sampled_from(list(SIDE_BETS)),
        stakes=st.tuples(st.integers(1, 21), st.integers(1, 21)),
    )
    def side_bet(self, seat, taker, kind, stakes):
        self.attempt(seat, f"offer {kind} {stakes[0]} {stakes[1]}")
        self.attempt(taker, f"accept {seat % len(self.play.table.seats)}")

    @rule(
        seat=st.integers(0, 8),
        action=st.sampled_from(["refill", "back", "back", "leave", "remove 2", "react tears"]),
    )
    def other(self, seat, action):
        self.attempt(seat, action)

    @rule(member=st.integers(1, 6))
    def someone_comes_back(self, member):
        self.attempt(None, f"rejoin {member}")

    @rule()
    def someone_arrives(self):
        self.attempt(None, f"join {self.next_member}")
        self.next_member += 1

    @rule()
    def time_runs_out(self):
        if house.seconds_allowed(self.play.table):
            self.play.time_out()
            self.play.carry_on()

    @invariant()
    def markers_are_conserved_and_never_negative(self):
        for table in (self.play.table, match.call_off(self.play.table)):
            held = sum(map(table.held, range(len(table.seats))))
            assert sum(seat.score for seat in table.seats) + held == self.total
            assert min(min(seat.purse, seat.bank) for seat in table.seats) >= 0

    @invariant()
    def anyone_can_go_and_their_stakes_stand(self):
        table = self.play.table
        if table is self.checked:
            return
        self.checked, host = table, table.seat_of(table.host)
        for index, seat in enumerate(table.seats if table.phase != "over" else ()):
            ways = [(index, "leave")] if seat.member else []
            if seat.member and host not in (None, index):
                ways.append((host, f"remove {seat.member}"))
            for who, action in ways:
                draft = Draft(table, Random(index))
                draft.do(who, action)
                draft.carry_on()
                after = draft.table
                assert after.seat_of(seat.member) is None
                assert sum(standings.scores(after)) == self.total
                if table.phase == "bets" and table.held(index):
                    assert after.seats[index].bet == seat.bet
                    assert [s[:4] for s in after.side_bets if s.offerer == index] == [
                        s[:4] for s in table.side_bets if s.offerer == index
                    ]

    @invariant()
    def the_bank_can_pay_whatever_the_gate(self):
        table = self.play.table
        for suit in "CDHS" if table.phase == "bets" else "":
            after = act(table._replace(monte=("A" + suit,)), None, "gate")
            assert after.seats[table.banker].bank >= 0

    @invariant()
    def no_view_holds_an_unseen_card(self):
        table = self.play.table
        earlier_gates = {coup.gate for coup in table.history}
        seen = repr(view(table, table.banker))
        assert not [card for card in set(table.monte) - earlier_gates if f"'{card}'" in seen]

    def teardown(self):
        if hasattr(self, "play"):
            table = Table(self.play.table.options)
            for seat, action in self.play.entries:
                table = act(table, seat, action)
            assert table == self.play.table
            # Wherever the steps have led, the match can still end after someone leaves.
            if table.phase != "over" and table.seats[self.leaver].member:
                self.play.do(self.leaver, "leave")
                self.play.carry_on()
            assert sum(standings.scores(played_out(self.play, self.next_member))) == self.total


TestAnyMatch = AnyMatch.TestCase
TestAnyMatch.settings = settings(stateful_step_count=80)


def test_the_gate_pays_one_layout_and_rakes_the_other():
    table = betting("2H 3S", "4D 5D", "KS", to=2)
    assert (table.top, table.bottom) == (("2H", "3S"), ("4D", "5D"))
    table = act(act(table, 0, "bet top 5"), 2, "bet bottom 3")
    assert scores(act(table, None, "gate")) == [10, -7, -3, 0]


def test_a_bet_past_the_cover_names_the_largest_that_fits():
    table = act(betting("2H 3S", "4D 5C", "KS", to=3), 0, "bet top 15")
    with pytest.raises(Illegal, match="largest stake that fits is 5"):
        act(table, 2, "bet top 6")
    # What the bank would rake on the other layout counts toward its cover.
    assert act(table, 3, "bet bottom 6").cover("top") == 7


@pytest.mark.parametrize(("gate", "gain"), [("KS", 3), ("7S", 3), ("6S", 0), ("AS", -2)])
def test_a_side_bet_on_above_six(gate, gain):
    table = act(betting("2H 3S", "4D 5C", gate), 0, "offer above 2 3")
    assert scores(act(act(table, 2, "accept 0"), None, "gate")) == [gain, 0, -gain, 0]


def test_an_empty_bank_passes_to_the_left():
    table = act(betting("2H 3S", "4D 5C", "KS", to=3), 0, "bet top 20")
    table = act(act(table, None, "gate"), None, "coup")
    assert (table.banker, table.discards, table.coup) == (0, (), 2)


def test_the_count_of_coups_shrinks_when_a_bank_runs_dry():
    assert standings.last_coup(started(match="full").table) == 24
    table = act(betting("2H 3S", "4D 5C", "KS", to=3), 0, "bet top 20")
    assert (standings.last_coup(table), standings.scores(table)) == (12, [80] * 4)
    table = act(table, None, "gate")
    assert standings.last_coup(table) == 7
    assert standings.ranks(standings.scores(table)) == [1, 4, 2, 2]


def test_a_released_log_that_joins_a_seat_again_replays_as_it_did():
    table = act(act(betting("2H 3S", "4D 5C", "KS"), 0, "bet top 5"), None, "gate")
    left = act(table, 0, "leave")
    assert act(left, None, "join 1").seats[0].start == 85
    assert act(left, None, "rejoin 1").seats[0].start == 80


def test_only_the_seat_that_was_left_last_is_kept():
    table = betting("2H 3S", "4D 5C", "KS")
    for entry in [(2, "leave"), (None, "join 5 2"), (3, "leave"), (None, "join 3 3"), (2, "leave")]:
        table = act(table, *entry)
    assert act(act(table, None, "gate"), 3, "leave").kept_seat(3) == 3


def test_a_blind_first_bet_wins_102_in_247():
    table = Table(Options())
    chances = []
    for top in combinations(PACK, 2):
        # The other layout is unknown to a blind bettor, so it counts as unseen.
        winners = sum(card[1] in {c[1] for c in top} for card in PACK if card not in top)
        prospect = odds.of_layout(table._replace(top=top), "top")
        assert (prospect.winners, prospect.unseen) == (winners, 38)
        chances.append(prospect.chance)
    assert sum(chances) / len(chances) == Fraction(102, 247)


def test_the_odds_match_turning_every_possible_gate():
    table = betting("2H 3S", "4D 5D", "KS", to=2, pack="standard")._replace(discards=("6C", "JH"))
    gates = odds.unseen(table)
    assert len(gates) == 34

    def average(table):
        gains = [scores(act(table._replace(monte=(gate,)), None, "gate"))[0] for gate in gates]
        return Fraction(sum(gains), len(gains))

    for layout in LAYOUTS:
        assert average(act(table, 0, f"bet {layout} 1")) == odds.of_layout(table, layout).expected
    for kind in SIDE_BETS:
        taken = act(act(table, 0, f"offer {kind} 2 3"), 2, "accept 0")
        assert average(taken) == 2 * odds.of_side_bet(table, kind, 2, 3).expected


@pytest.mark.slow
def test_a_long_simulation_agrees_with_the_odds_and_bots_behave():
    wins = expected = coups = 0
    seen = set()
    for seed in range(60):
        play = started(1, 3, seed, match="full")
        while (table := play.table).phase != "over":
            if table.phase == "bets":
                assert table.cover("top") >= table.seats[table.banker].bank // (3 * table.odds)
            if table.phase == "gate":
                coups += 1
                wins += "top" in table.history[0].paid
                expected += odds.of_layout(table, "top").chance
            play.do(
                0, {"cut": "cut 9", "odds": "odds 1", "bets": "ready", "gate": "next"}[table.phase]
            )
            play.carry_on()
        assert table.bankers == (1, 0, 3, 2)
        seen |= {action if "odds" in action else action.split()[0] for _, action in play.entries}
    assert abs(wins - expected) < 3 * (coups / 4) ** 0.5
    assert seen >= {"bet", "offer", "accept", "refill", "odds 2", "odds 3"}


def test_a_bot_raises_the_odds_only_on_single_suit_layouts():
    assert bots.choose_odds(view(betting("2H 3H", "4D 5D", "KS"), 1)) == "odds 2"
    assert bots.choose_odds(view(betting("2H 3S", "4D 5D", "KS"), 1)) == "odds 1"
