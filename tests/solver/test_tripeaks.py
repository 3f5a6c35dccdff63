"""The truth of what TriPeaks' coach says, and how its review tells a mistake from bad luck."""

from collections import Counter

import pytest

from app.engine.cards import name, value_of
from app.engine.games.tripeaks import COVERS, PLACES
from app.engine.moves import STOCK, ends
from app.engine.table import DOWN
from app.solver import coach
from app.solver.general import hindsight
from app.solver.general.chances import Trial
from app.solver.review import review
from app.solver.tripeaks.hope import could_win
from app.solver.tripeaks.position import position_of
from tests.solver.peaks_players import (
    TRIPEAKS,
    careless,
    coached,
    every_order,
    game_of,
    hasty,
    plainly_winnable,
    shuffled,
    unseen_in,
)

EXPERT = coach.adviser(TRIPEAKS)


def verdict(table):
    return EXPERT.solve(table).verdict


def plays(table):
    return [move for move in TRIPEAKS.moves(table) if move != STOCK]


def hidden(table):
    return sum(table.unseen[:PLACES])


def runs_from(table, card):
    """How many cards each run from that card plays and turns up. It uses only those that show."""
    showing = {it for cards in TRIPEAKS.view(table).piles for it in cards} - {DOWN}

    def runs(now, move, count):
        after = TRIPEAKS.apply(now, move)
        yield count, hidden(table) - hidden(after)
        for later in plays(after):
            if ends(later)[0] in showing:
                yield from runs(after, later, count + 1)

    return list(runs(table, f"{card}>waste", 1))


def test_a_move_has_hope_just_if_some_order_of_the_unseen_cards_wins():
    met = []
    for deal in range(1, 61):
        tables = game_of(TRIPEAKS, careless, deal)[0]
        for table in [it for it in tables if sum(it.unseen) == 4][:2]:
            for move in TRIPEAKS.moves(table):
                place = None if move == STOCK else TRIPEAKS.find(table, ends(move)[0])[0]
                met.append(could_win(position_of(TRIPEAKS, table), place))
                afters = (TRIPEAKS.apply(it, move) for it in every_order(table))
                assert met[-1] == any(plainly_winnable(TRIPEAKS, after) for after in afters)
    assert min(met.count(True), met.count(False)) >= 10


def sentences(phrase):
    return list(phrase.facts.values()) if phrase.code == "advice" else [phrase]


def is_true(outcome, table, move):
    after, facts = TRIPEAKS.apply(table, move), outcome.facts
    match outcome.code:
        case "in a row":
            for card in facts["came"]:
                assert f"{card}>waste" in TRIPEAKS.moves(table)
                table = TRIPEAKS.apply(table, f"{card}>waste")
            return move.startswith(facts["came"][0]) and len(facts["came"]) == facts["count"]
        case "turns a card up" | "turns two cards up":
            return hidden(table) - hidden(after) == (2 if "two" in outcome.code else 1)
        case "toward a hidden card":
            places = sorted(TRIPEAKS.find(table, it)[0] for it in (facts["aim"], ends(move)[0]))
            return after.unseen[COVERS.index(tuple(places))]
        case "leaves cards":
            return TRIPEAKS.cards_left(after) == facts["count"]
        case "clears":
            return not hidden(table) and (not TRIPEAKS.cards_left(after) or plays(after))
        case "nothing goes on":
            return not plays(table) and facts["onto"] == table.piles[TRIPEAKS.waste_pile][-1]
        case "shows a new card":
            return sum(after.unseen) < sum(table.unseen)
    pytest.fail(f"no check for {outcome.code}")


def unseen_neighbours(table, card):
    return sum((value_of(it) - value_of(card)) % 13 in (1, 12) for it in unseen_in(table))


def is_true_aside(aside, table, move):
    card = aside.facts["waits"]
    if aside.code == "would lose the peaks":
        afters = (TRIPEAKS.apply(shuffled(table, seed), f"{card}>waste") for seed in range(20))
        return set(map(verdict, afters)) == {"unwinnable"}
    if aside.code == "may link a run":
        return move == STOCK and TRIPEAKS.cards_left(table) > 1
    other, own = runs_from(table, card), runs_from(table, ends(move)[0])
    if aside.code == "longer but turns up less":
        assert max(count for _, count in other) < max(count for _, count in own)
    if aside.code == "longer but easier later":
        assert unseen_neighbours(table, aside.facts["aim"]) < unseen_neighbours(table, card)
    return max(other)[0] > max(own)[0]


def test_every_reason_is_true_and_every_longer_run_that_is_passed_over_has_one():
    said = Counter()
    for deal in range(1, 41):
        for table in game_of(TRIPEAKS, coached, deal)[0][:-1]:
            hint = EXPERT.hint(table)
            if hint.reason.code == "hopeless":
                break
            outcomes = sentences(hint.reason.facts["outcome"])
            assert all(is_true(outcome, table, hint.move) for outcome in outcomes)
            assert all(is_true_aside(aside, table, hint.move) for aside in hint.asides)
            said.update(phrase.code for phrase in (*outcomes, *hint.asides))
            lengths = {it[:2]: max(runs_from(table, it[:2]))[0] for it in plays(table)}
            longer = [card for card in lengths if lengths[card] > lengths.get(hint.move[:2], 0)]
            assert [aside.facts["waits"] for aside in hint.asides] == longer
            assert list(hint.passes_over) == (longer if hint.move == STOCK else [])
    assert len(said) >= 12


def test_a_move_that_no_luck_could_save_is_a_mistake():
    found = review(TRIPEAKS, 300_021, game_of(TRIPEAKS, hasty, 300_021)[1])
    assert found.foresight.code == "no luck could save"
    assert f"{found.mistake.fault} {found.mistake.advice}" == (
        "You played the nine of hearts. But the nine of diamonds would have turned up more of the "
        "peaks. Play the nine of diamonds. Then the board can still be cleared."
    )


def test_a_move_that_loses_every_shuffle_is_a_mistake_if_another_had_a_chance():
    found = review(TRIPEAKS, 300_046, game_of(TRIPEAKS, hasty, 300_046)[1])
    yours, other = found.chances
    assert found.mistake and yours.wins == 0 < other.wins


def test_bad_luck_names_both_cards_that_a_move_turned_up():
    tables, moves = game_of(TRIPEAKS, hasty, 1)
    step = next(n for n in range(len(moves)) if hidden(tables[n]) - hidden(tables[n + 1]) == 2)
    came = [it for it in unseen_in(tables[step]) if it not in unseen_in(tables[step + 1])]
    luck = hindsight.turned_up(TRIPEAKS, tables[step], moves[step])
    assert str(luck) == f"Your move turned up the {name(came[0])} and the {name(came[1])}."


def test_turning_the_stock_past_a_run_is_a_mistake_however_early():
    tables = game_of(TRIPEAKS, coached, 1)[0]
    table = next(it for it in tables if "in a row" in str(EXPERT.hint(it).reason))
    better, all_win = EXPERT.hint(table).plan, ("winnable",) * 40
    assert EXPERT.looked_worse(table, STOCK, better, Trial(all_win, all_win, is_exact=False))
    assert "began a run of" in str(EXPERT.compare(table, [STOCK], better, (), effort=1).fault)
