"""The figures against a model that knows only the published counting rules."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.figures import Figures
from app.engine.game import Game
from app.machinery import dealer
from app.services.identity import new_token
from app.services.record import exporting
from app.services.solitaire import playing
from tests.lines import MONTE_CARLO, THIRTEENS, WINS, eager_deals, eager_line, recount

DEALS = [(MONTE_CARLO, deal) for deal, _ in WINS[:2] + eager_deals(MONTE_CARLO, "lost", 1)]
DEALS += [(THIRTEENS, deal) for deal, _ in eager_deals(THIRTEENS, "won", 2)]


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(
            st.sampled_from(DEALS),
            st.sampled_from(["move", "finish", "finish", "undo", "redo", "restart", "resign"]),
        ),
        min_size=6,
        max_size=25,
    )
)
def test_stats_equal_a_recount_after_any_actions(database, script):
    token, outcomes, helped = new_token(), {}, set()

    async def act(key, action):
        opened = await database.write(playing.act, token, *key, [playing.Action(action)], 0.0)
        if action in ("undo", "restart") and not opened.refusal and opened.game.log:
            helped.add(key)
        status = opened.game.status
        rescued = status == "won" and list(outcomes.items())[-1:] == [(key, "lost")]
        if rescued or (status != "playing" and key not in outcomes):
            outcomes[key] = "clean" if status == "won" and key not in helped else status
        return opened.game

    async def run():
        for key, step in script:
            game = (await database.read(playing.open_deal, token, *key)).game
            if step not in ("move", "finish"):
                await act(key, step)
            elif game.legal:
                game = await act(key, game.legal[0])
            while step == "finish" and game.legal:
                game = await act(key, game.legal[0])
        return (await database.read(exporting.contents, token)).figures

    stored = asyncio.run(run())
    for scope in ("", "monte-carlo", "thirteens"):
        mine = [outcome for (rules, _), outcome in outcomes.items() if scope in ("", rules.slug)]
        assert stored.get(scope, Figures())[:5] == recount(mine)


@pytest.mark.anyio
async def test_a_pause_counts_as_two_minutes_at_most(database):
    token = new_token()
    for move, now in zip(eager_line(MONTE_CARLO, 1)[0], [100, 105, 5000, 5007], strict=False):
        opened = await database.write(
            playing.act, token, MONTE_CARLO, 1, [playing.Action(move)], now
        )
    assert opened.saved.seconds == 5 + 120 + 7


@pytest.mark.parametrize(
    ("wins", "losses", "percentage"), [(0, 0, 0), (2, 1, 67), (1, 7, 13), (999, 1, 99), (1, 999, 1)]
)
def test_win_percentage(wins, losses, percentage):
    assert Figures(wins, losses).win_percentage == percentage


def test_a_new_deal_always_has_a_first_move(monkeypatch):
    dead = next(n for n in range(100_000, 200_000) if not Game.replay(MONTE_CARLO, n).legal)
    offsets = iter([dead - 100_000, 23_456])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(offsets))
    assert dealer.any_deal(MONTE_CARLO) == 123_456
