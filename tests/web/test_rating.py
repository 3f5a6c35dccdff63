"""The rating: which games count for it, where it shows, and what becomes of it with the record."""

import asyncio
import re

import pytest

from app.solver import coach, levels
from app.solver.rating.estimate import Rated, rating_after
from app.store import schema
from tests.lines import MONTE_CARLO, eager_deals, eager_line
from tests.markup import having, words

pytestmark = pytest.mark.anyio
WINS = eager_deals(MONTE_CARLO, "won", 4)
LOSSES = [it for it in eager_deals(MONTE_CARLO, "lost", 8) if levels.level_of(MONTE_CARLO, it[0])]
HOPELESS = 10
START = rating_after(MONTE_CARLO, ()).value


@pytest.fixture(autouse=True)
def ratings_come_in_time(monkeypatch):
    monkeypatch.setattr("app.services.skill.news._PATIENCE", 60)
    monkeypatch.setattr("app.services.record.exporting._PATIENCE", 60)
    monkeypatch.setattr("app.web.record.reading_routes._patience", lambda request: 60)


def expected(*games):
    """The rating after these deals, each with whether it was won."""
    rated = tuple(Rated(levels.ease_of(MONTE_CARLO, deal), won) for deal, won in games)
    return rating_after(MONTE_CARLO, rated).value


async def shown(player, game="monte-carlo"):
    (text,) = re.findall(
        r'data-stat="rating">(.*?)<', (await player.get(f"/stats?game={game}")).text
    )
    return text


async def rating(player):
    return int((await shown(player)).removesuffix("?"))


async def play(player, deal, line):
    return await player.play_together(deal, line, "monte-carlo")


async def line_at_ending(player, deal):
    page = await player.get(f"/monte-carlo/{deal}")
    (line,) = re.findall(r'<p id="rating-line".*?</p>', page.text, re.DOTALL)
    return " ".join(re.sub("<.*?>", " ", line, flags=re.DOTALL).split())


async def test_a_clean_win_raises_it_and_a_loss_lowers_it_and_the_ending_says_by_how_much(me):
    (won, win), (lost, loss) = WINS[0], LOSSES[0]
    assert await shown(me) == f"{START}?"
    await play(me, won, win)
    higher = expected((won, True))
    assert await line_at_ending(me, won) == f"Rating {higher}? (up {higher - START})"
    await play(me, lost, loss)
    lower = expected((won, True), (lost, False))
    assert await line_at_ending(me, lost) == f"Rating {lower}? (down {higher - lower})"
    assert START < higher > lower == await rating(me)
    assert await line_at_ending(me, won) == ""  # that is no longer news
    assert f"2 rated games it went from {START} to {lower}" in words(await me.get("/stats"))
    assert "Rating" not in words(await me.get("/monte-carlo/4242"))


async def test_a_move_does_nothing_for_it(app, me, rows, monkeypatch):
    monkeypatch.setattr("app.services.skill.ratings.find", None)
    ending = await play(me, *WINS[0])
    assert "rating-to-come" in ending.text and await rows("first_endings") == []


@pytest.mark.parametrize("aid", ["undo", "hint", "restart"])
async def test_a_win_with_help_leaves_it_alone_and_a_loss_with_help_still_counts(me, aid):
    for deal, line in (WINS[0], LOSSES[0]):
        if aid != "hint":
            await me.play(deal, line[:1])
        await (me.play(deal, [aid]) if aid == "undo" else me.post(f"/monte-carlo/{deal}/{aid}"))
        await play(me, deal, line)
        if (deal, line) == WINS[0]:
            assert await line_at_ending(me, deal) == f"Rating {START}? (only clean wins raise it)"
            assert "Everyone starts here" in words(await me.get("/stats"))
    assert await rating(me) == expected((LOSSES[0][0], False)) < START


@pytest.mark.parametrize("looks_first", [False, True])
async def test_a_rescue_leaves_it_as_the_loss_did(me, looks_first):
    deal, line = LOSSES[0]
    await play(me, deal, line)
    if looks_first:
        await rating(me)
    await me.post(f"/monte-carlo/{deal}/restart")
    await play(me, deal, list(coach.solve_deal(MONTE_CARLO, deal, 50_000).moves))
    assert (await me.figures())["wins"] == 1
    lower = expected((deal, False))
    assert await line_at_ending(me, deal) == f"Rating {lower}? (only clean wins raise it)"


async def test_practice_and_a_hopeless_deal_leave_it_alone(me):
    deal, line = WINS[0]
    await play(me, deal, line)
    await me.post(f"/monte-carlo/{deal}/restart")
    assert "rating-to-come" not in (await play(me, deal, line)).text
    await play(me, HOPELESS, eager_line(MONTE_CARLO, HOPELESS)[0])
    assert await line_at_ending(me, HOPELESS) == f"Rating {expected((deal, True))}? (no change)"


async def test_each_game_has_its_own_and_a_game_of_pure_luck_has_none(me, friend):
    await play(me, *WINS[0])
    assert await shown(me, "klondike") == await shown(friend, "klondike")
    assert await rating(me) > await rating(friend)
    assert 'data-stat="rating"' not in (await me.get("/stats?game=simple-pairs")).text


async def test_an_old_record_gets_one_in_the_background_and_loses_its_question_mark(
    app, me, monkeypatch
):
    played = sorted(eager_deals(MONTE_CARLO, "won", 9) + eager_deals(MONTE_CARLO, "lost", 12))
    for deal, line in played:
        await play(me, deal, line)
    monkeypatch.setattr("app.services.skill.ratings._MOST_WAITED_FOR", 20)
    first = await me.get("/stats?game=monte-carlo")
    assert "still being worked out, with 21 games to go" in words(first)
    assert "catching-up" in first.text and "you would win" not in words(first)
    while (await shown(me)).endswith("?"):
        await asyncio.sleep(0.05)
    outcomes = ((deal, eager_line(MONTE_CARLO, deal)[1] == "won") for deal, _ in played)
    assert await rating(me) == expected(
        *(it for it in outcomes if levels.level_of(MONTE_CARLO, it[0]))
    )


@pytest.mark.both_databases
async def test_a_merge_weighs_both_records_and_a_shared_deal_by_its_first_ending(me, friend):
    (shared, line), (other, other_line) = WINS[:2]
    await friend.give_up(shared, line[:1])
    await play(me, shared, line)
    await play(friend, other, other_line)
    assert await rating(me) == expected((shared, True)) != await rating(friend)
    await friend.merge_into(me)
    assert await rating(me) == await rating(friend) == expected((shared, False), (other, True))


@pytest.mark.both_databases
async def test_it_is_downloaded_and_reset_and_deleted_with_the_record(me, rows):
    (won, win), (lost, loss) = WINS[0], LOSSES[0]
    await play(me, won, win)
    await play(me, lost, loss)
    await me.get(f"/monte-carlo/{lost}/review")
    record = (await me.get("/record/monte.json")).json()
    kept = record["ratings"]["monte-carlo"]
    assert (kept["rating"], kept["games"], kept["unsure"]) == (await rating(me), 2, True)
    assert [game["rated_as"] for game in record["games"]] == ["won", "lost"]
    (finding,) = having(await me.get(f"/monte-carlo/{lost}/review"), "data-cause")
    assert [game["cause"] for game in record["games"]] == [None, finding["data-cause"]]

    await me.post("/record/reset", data={"confirm": "yes"})
    assert await rating(me) == START
    assert (await me.get("/record/monte.json")).json()["ratings"] == {}
    await play(me, *WINS[1])
    assert await rating(me) == expected((WINS[1][0], True))

    await me.post("/record/delete", data={"confirm": "yes"})
    assert await rows("first_endings") == await rows("findings") == []


async def test_a_game_under_other_rules_is_left_out_and_keeps_no_page_asking(app, me):
    await play(me, *LOSSES[0])
    await app.state.database.write(
        lambda tx: tx.run(schema.games.update().values(rules_version=99))
    )
    assert await rating(me) == START
    for path in ("/stats", "/history"):
        assert "catching-up" not in (await me.get(path)).text


async def test_backing_out_just_before_a_dead_end_does_not_wipe_out_the_loss(me):
    deal, line = LOSSES[0]
    await play(me, deal, line[:-1])
    await me.post(f"/monte-carlo/{deal}/restart")
    await play(me, deal, list(coach.solve_deal(MONTE_CARLO, deal, 50_000).moves))
    lower = expected((deal, False))
    said = f"Rating {lower}? (down {START - lower}: you won with help)"
    assert await line_at_ending(me, deal) == said
