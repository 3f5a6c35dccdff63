import os
import re

import pytest

from app.engine.game import Game
from app.machinery.searches import HINT, Busy
from app.solver import coach, levels
from tests.lines import LOSSES, MONTE_CARLO, WINS
from tests.markup import HX, board, cards, having, words

pytestmark = pytest.mark.anyio
DEAL = "/monte-carlo/1"


def deal_in(redirect):
    return int(redirect.headers["location"].split("/")[2])


async def test_new_deals_are_winnable_and_of_the_chosen_level(me):
    for _ in range(12):
        deal = deal_in(await me.get("/monte-carlo/new"))
        assert coach.solve_deal(MONTE_CARLO, deal).verdict == "winnable"
    await me.post(f"{DEAL}/new", data={"level": "Easy"})
    assert levels.level_of(MONTE_CARLO, deal_in(await me.get("/"))) == "easy"


async def test_an_unwinnable_deal_offers_to_say_so(me, monkeypatch):
    monkeypatch.setattr(
        "app.services.solitaire.dealing._PATIENCE", 60
    )  # however busy the machine is
    assert "can't be won" in words(await me.get("/monte-carlo/10/verdict"))
    assert "Can this deal be won?" in words(await me.get("/monte-carlo/10"))
    assert "Yes, it can be won" in words(await me.get(f"{DEAL}/verdict"))
    assert "Can this deal be won?" not in words(await me.get(DEAL))


async def test_a_hint_is_marked_explained_and_spoils_a_clean_win(me):
    deal, line = WINS[0]
    hint = coach.hint(MONTE_CARLO, MONTE_CARLO.deal(deal))
    reply = await me.post(f"/monte-carlo/{deal}/hint", headers=HX)
    for shown in (reply, await me.get(f"/monte-carlo/{deal}")):
        assert sorted(e["data-card"] for e in having(shown, "data-hint")) == hint.move.split("-")
        assert str(hint.reason) in " ".join(re.sub(r"<[^>]+>", "", shown.text).split())
    await me.play(deal, line)
    figures = await me.figures()
    assert (figures["wins"], figures["clean-wins"]) == (1, 0)


async def test_a_full_pool_is_polite_and_play_goes_on(me, monkeypatch):
    monkeypatch.setattr("app.machinery.searches.MOST_WAITING", 0)
    reply = await me.post(f"{DEAL}/hint", headers=HX)
    assert (reply.status_code, board(reply)["data-version"]) == (503, "0")
    assert "coach is busy" in words(reply)
    assert len(cards(await me.get("/thirteens/new", follow_redirects=True))) == 25
    assert (await me.move(DEAL, "7H-7C")).status_code == 200


async def test_the_pool_recovers_when_a_process_dies(app, me):
    with pytest.raises(Busy):
        await app.state.searches.run(HINT, os._exit, 1)
    assert (await me.post(f"{DEAL}/hint", headers=HX)).status_code == 200


async def test_trying_again_from_the_turning_point_can_rescue_a_loss(me):
    assert (await me.get(f"{DEAL}/review")).status_code == 409
    await me.play(*LOSSES[0])
    review = await me.get(f"{DEAL}/review")
    assert having(review, "data-cause")[0]["data-cause"] in ("mistake", "bad luck")
    step = int(having(review, "data-follows")[0]["value"])
    await me.post(f"{DEAL}/retry", data={"step": step})
    state = Game.replay(MONTE_CARLO, 1, LOSSES[0][1][:step]).state
    await me.play(1, coach.adviser(MONTE_CARLO).solve(state).moves)
    assert (await me.figures())["wins"] == 1


async def test_being_shown_a_win_makes_the_loss_final(me):
    await me.play(*LOSSES[0])
    assert (await me.get(f"{DEAL}/solution")).headers["location"] == f"{DEAL}/review"
    before = having(await me.get(f"{DEAL}/review"), "aria-label")
    assert "One way to win" in words(await me.post(f"{DEAL}/solution", follow_redirects=True))
    await me.post(f"{DEAL}/restart")
    await me.play(1, coach.solve_deal(MONTE_CARLO, 1).moves)
    assert (await me.figures())["wins"] == 0
    assert having(await me.get(f"{DEAL}/review"), "aria-label") == before


async def test_a_replay_invites_first_and_ignores_later_practice(me, friend):
    deal, line = WINS[0]
    await me.play(deal, line)
    link = (await me.post(f"/monte-carlo/{deal}/replay")).headers["location"].split("?")[0]
    await me.post(f"/monte-carlo/{deal}/restart")
    assert "Try it before you watch" in words(
        await friend.get(link.upper().replace("/REPLAYS", "/replays") + ".")
    )
    assert f"{len(line)} of {len(line)}" in words(await friend.get(f"{link}?step=999"))
    assert (await friend.get("/replays/0000")).status_code == 404
