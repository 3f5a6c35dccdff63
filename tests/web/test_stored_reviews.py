"""A review is searched for once, is stored with its result, and is never refused."""

import asyncio
import time

import pytest

from app.engine.catalogue import GAMES
from app.machinery.searches import REVIEW
from app.machinery.shared import Shared
from app.services.solitaire import findings
from app.solver import review
from tests.building_lines import greedy_deal
from tests.lines import MONTE_CARLO, eager_deals, eager_line
from tests.markup import HX, cards, having, words

pytestmark = pytest.mark.anyio
PATH, LINE = "/monte-carlo/19/review", eager_line(MONTE_CARLO, 19)[0]  # lost with 13 in the stock
BROWSER = {"accept": "text/html"}


@pytest.fixture
def efforts(app, monkeypatch):
    """The effort of each review that is asked of the search processes."""
    asked, ask = [], app.state.searches.ask

    def noting(need, charge, search, *args):
        if search is review.review:
            asked.append(args[-1])
        return ask(need, charge, search, *args)

    monkeypatch.setattr(app.state.searches, "ask", noting)
    return asked


@pytest.mark.parametrize(
    "slug", ["monte-carlo", "thirteens", "nestor", "klondike", "la-belle-lucie"]
)
async def test_a_stored_review_reads_as_it_did_with_no_search(app, me, efforts, slug):
    rules = GAMES[slug]
    played = [greedy_deal(slug, it) for it in ("lost", "won")] if rules.foundations else None
    for deal, line in played or eager_deals(rules, "lost", 3) + eager_deals(rules, "won", 1):
        await me.play_together(deal, line, slug)
        first, searches = await me.get(f"/{slug}/{deal}/review"), len(efforts)
        app.state.reviews = Shared()
        assert (await me.get(f"/{slug}/{deal}/review")).text == first.text
        assert len(efforts) == searches and having(first, "data-cause")


async def test_another_release_s_review_is_searched_for_again(app, me, efforts, monkeypatch):
    await me.play(19, LINE)
    app.state.reviews = Shared()
    monkeypatch.setattr(findings, "__version__", "99")
    for _ in range(2):
        assert having(await me.get(PATH), "data-cause")
    assert efforts == [1, 1]


async def test_the_game_shows_at_once_and_the_finding_when_it_is_ready(app, me, monkeypatch):
    is_allowed, ask = asyncio.Event(), app.state.searches.ask

    async def held_up(*args):
        await is_allowed.wait()
        return await ask(*args)

    monkeypatch.setattr(app.state.searches, "ask", held_up)
    monkeypatch.setattr("app.services.solitaire.coaching._PATIENCE_FOR_A_MISTAKE", 0)
    ending = await me.play(19, LINE)
    waiting = await me.get(PATH, headers=BROWSER)
    assert waiting.status_code == 200 and not having(waiting, "data-cause")
    assert all(f'id="c{card}"' in waiting.text for card in cards(ending))
    assert "going through your game" in words(waiting)
    is_allowed.set()
    while not having(page := await me.get(PATH, headers=HX), "data-cause"):
        assert page.status_code == 200
    assert "searching" not in page.text


async def test_a_full_queue_refuses_no_review(me, monkeypatch):
    monkeypatch.setattr("app.machinery.searches.MOST_WAITING", 0)
    await me.play(19, LINE)
    page = await me.get(PATH)
    assert page.status_code == 200 and "going through your game" in words(page)


@pytest.mark.parametrize(
    ("queue", "effort"), [(0, 1), (1, 1), (2, 1 / 4), (4, 1 / 16), (90, 1 / 16)]
)
async def test_a_longer_queue_gets_less_effort(app, me, efforts, monkeypatch, queue, effort):
    monkeypatch.setattr(app.state.searches, "queue_length", lambda need: queue)
    await me.play(19, LINE)
    assert having(await me.get(PATH), "data-cause") and efforts == [effort]


async def test_a_hurried_review_with_no_cause_is_done_again_once_the_queue_has_gone(
    app, me, rows, monkeypatch
):
    ask = app.state.searches.ask

    async def hurried(need, charge, search, *args):
        if search is review.review:
            return review.Review("unknown", ("unknown",) * (len(LINE) + 1))
        return await ask(need, charge, search, *args)

    with monkeypatch.context() as crowd:
        crowd.setattr(app.state.searches, "queue_length", lambda need: 9)
        crowd.setattr(app.state.searches, "is_crowded", lambda need: True)
        crowd.setattr(app.state.searches, "ask", hurried)
        await me.play(19, LINE)
        assert having(await me.get(PATH), "data-cause")[0]["data-cause"] == "unknown"
        assert "Still being looked at" in words(await me.get("/stats"))
    cause = having(await me.get(PATH), "data-cause")[0]["data-cause"]
    assert [row["cause"] for row in await rows("findings")] == [cause] != ["unknown"]


async def test_a_game_s_steps_do_not_queue_behind_other_players_reviews(app, me):
    await me.play(19, LINE)
    others = [app.state.searches.run(REVIEW, time.sleep, n) for n in (30, 31)]
    assert "Before move 4" in words(await me.get(f"{PATH}?step=3"))
    assert not any(other.done() for other in others)
    for other in others:
        other.cancel()
