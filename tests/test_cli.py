import json

import pytest

from app.cli import main
from app.commands.deals import parse_deals, wilson_interval
from app.engine.game import Game
from tests.lines import MONTE_CARLO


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


def test_deals_as_people_list_them():
    ranges = parse_deals(["3,7", "#48,213", "1,000", "-", "1,002", "5..6"])
    assert [deal for deals in ranges for deal in deals] == [3, 7, 48213, 1000, 1001, 1002, 5, 6]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["klondike", "1"], "no solitaire called klondike"),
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
