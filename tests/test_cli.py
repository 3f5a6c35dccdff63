import json

import pytest

from app.cli import main
from app.commands.deals import parse_deals, summary, wilson_interval
from app.engine.catalogue import GAMES
from app.engine.game import Game
from tests.lines import MONTE_CARLO

BAD_BUDGETS = ("0", "-5", "1.5", "many", "", "1,5", "inf", "9" * 5000)


def test_solve_prints_a_json_line_a_deal(capsys):
    main(["solve", "Weddings", "9-10", "--json"])
    printed = capsys.readouterr()
    nine, ten = map(json.loads, printed.out.splitlines())
    assert Game.replay(MONTE_CARLO, 9, nine["moves"]).status == "won"
    assert ten == {"game": "monte-carlo", "deal": "10", "verdict": "unwinnable", "moves": []}
    assert printed.err == "1 of 2 winnable: 50.0% (95% interval 9.5% to 90.5%)\n"


def test_autoplay_reports_the_game_that_it_played(capsys):
    main(["autoplay", "monte-carlo", "2", "--json"])
    played = json.loads(capsys.readouterr().out)
    assert Game.replay(MONTE_CARLO, 2, played["moves"]).status == played["result"]


@pytest.mark.parametrize("slug", ["klondike", "klondike-3", "la-belle-lucie"])
def test_the_games_that_build_are_solved_and_played(capsys, slug):
    main(["solve", slug, "2", "--json"])
    main(["autoplay", slug, "2", "--json"])
    solved, played = map(json.loads, capsys.readouterr().out.splitlines())
    is_won = Game.replay(GAMES[slug], 2, solved["moves"]).status == "won"
    assert is_won == (solved["verdict"] == "winnable")
    is_won = Game.replay(GAMES[slug], 2, played["moves"]).status == "won"
    assert is_won == (played["result"] == "won")


def test_a_small_budget_leaves_deals_unknown(capsys):
    main(["solve", "klondike", "1-2", "--budget", "1"])
    assert capsys.readouterr().out.splitlines() == [
        "Klondike 1: unknown",
        "Klondike 2: unknown",
        "0 of 2 winnable, 2 unknown (0.0% decided): between 0.0% and 100.0% "
        "(95% interval 0.0% to 100.0%)",
    ]


def test_turns_of_the_stock_share_a_line(capsys):
    main(["solve", "klondike", "1", "--budget", "50,000"])
    heading, *lines = capsys.readouterr().out.splitlines()
    assert heading.startswith("Klondike 1: winnable in ")
    assert "stock" not in lines
    assert Game.replay(GAMES["klondike"], 1, " ".join(lines).split()).status == "won"


def test_unknown_deals_widen_the_rate_both_ways():
    assert summary("winnable", 80, 5, 100) == (
        "80 of 100 winnable, 5 unknown (95.0% decided): between 80.0% and 85.0% "
        "(95% interval 71.1% to 90.7%)"
    )
    assert "(99.9% decided)" in summary("winnable", 9000, 1, 10_000)


def test_deals_as_people_list_them():
    ranges = parse_deals(["3,7", "#48,213", "1,000", "-", "1,002", "5..6"])
    assert [deal for deals in ranges for deal in deals] == [3, 7, 48213, 1000, 1001, 1002, 5, 6]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["yukon", "1"], "no solitaire called yukon"),
        *((["klondike", "1", "--budget", bad], "whole number") for bad in BAD_BUDGETS),
        (["thirteens", "9-1"], "from the lower number"),
        (["thirteens", "x"], "not a deal number"),
        (["thirteens", f"1-{10**20}"], "10,000,000 deals"),
    ],
)
def test_bad_input_gets_one_line(capsys, words, reason):
    with pytest.raises(SystemExit, match="2"):
        main(["solve", *words])
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line


def test_the_interval_is_wilson_s():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
