"""The ending after a mistake, and the review's page."""

import time

import pytest

from app.engine.catalogue import GAMES
from app.engine.game import Game
from app.machinery.searches import REVIEW
from app.solver import coach
from app.solver.review import review as review_of
from tests.lines import LOSSES, MONTE_CARLO, THIRTEENS, eager_line
from tests.markup import HX, board, having, marked, words

pytestmark = pytest.mark.anyio
# The stock has gone, so the finding is exact. Move 22 takes two fours, and move 23 the Queens.
DEAL, LINE, STEP = "/monte-carlo/16", eager_line(MONTE_CARLO, 16)[0], 21


def way_back(reply):
    return [it for it in having(reply, "formaction") if it["formaction"].endswith("/rewind")]


async def test_a_mistake_is_a_whole_round_and_following_the_advice_rescues_the_game(me):
    await me.play(16, LINE)
    review = await me.get(f"{DEAL}/review")
    (finding,) = having(review, "data-cause")
    assert (finding["data-cause"], finding["data-better"]) == ("mistake", "QH-QS stock")
    assert (marked(review, "hint-leave"), marked(review, "advised")) == ({"4D", "4S"}, {"QH", "QS"})
    assert (marked(review, "hint-meets"), marked(review, "played")) == ({"4C", "4S"}, set())
    assert "Move 22 was a mistake" in words(review) and not having(review, "points")
    yours = await me.get(f"{DEAL}/review?show=yours")
    assert marked(yours, "played") <= {"4D", "4S"} and marked(yours, "played")
    assert "lost the game" in words(yours) and not marked(yours, "advised")
    assert "Before move 22 of 31" in words(await me.get(f"{DEAL}/review?step={STEP}"))
    await me.post(f"{DEAL}/retry", data={"step": STEP})
    await me.play(16, better := finding["data-better"].split())
    state = Game.replay(MONTE_CARLO, 16, LINE[:STEP] + better).state
    await me.play(16, coach.adviser(MONTE_CARLO).solve(state).moves)
    assert (await me.figures())["wins"] == 1


async def test_the_advice_is_never_the_player_s_own_next_move(me):
    opening = "4H-4S AC-AS JH-JS stock 6C-6D 5D-5H 7D-7H KD-KH stock KC-KS 8C-8H 9C-9S stock TH-TS"
    await me.play(17, [*opening.split(), "QH-QS", "4C-4D", "stock"])
    review = await me.get("/monte-carlo/17/review")
    assert marked(review, "hint-leave") >= {"QH", "QS"}
    assert "Leave the Queen of hearts" in words(review)
    yours = await me.get("/monte-carlo/17/review?show=yours")
    assert "the Queen of spades lost the game." in words(yours)


async def test_the_ending_leads_back_to_the_mistake_once_however_often_it_is_pressed(me):
    (button,) = way_back(await me.play(16, LINE))
    assert ("primary" in button["class"], button["value"]) == (True, str(STEP))
    assert way_back(await me.get(DEAL)) == [button]
    for _ in range(2):
        await me.post(f"{DEAL}/rewind", data={"step": STEP, "version": len(LINE)})
        page = await me.get(DEAL)
        assert board(page)["data-trail"].split()[len(LINE) :] == ["undo"] * (len(LINE) - STEP)
    assert marked(page, "played") == {"4D", "4S"}
    assert not marked(await me.move(DEAL, "QH-QS"), "played")


async def test_trying_again_from_a_review_marks_the_move_that_lost(me):
    for deal, said in (16, "Find another way"), (42, "Try this instead. "):
        path, line = f"/monte-carlo/{deal}", eager_line(MONTE_CARLO, deal)[0]
        step = review_of(MONTE_CARLO, deal, tuple(line)).last_chance
        await me.play(deal, line)
        await me.post(f"{path}/retry", data={"step": step})
        page = await me.get(path)
        assert marked(page, "played") == set(line[step].split("-")) and said in words(page)


async def test_a_try_that_was_undone_before_it_ended_is_not_judged(me):
    await me.play(16, LINE)
    await me.post(f"{DEAL}/retry", data={"step": STEP})
    await me.play(16, ["QH-QS", "4D-4S", "undo"])
    assert not marked(await me.get(DEAL), "played")


async def test_going_back_stops_at_a_king_that_played_itself(me):
    await me.post("/preferences", data={"kings_at_once": "on"})
    game = Game.replay(THIRTEENS, 261)
    while game.legal:
        ending = await me.move("/thirteens/261", game.legal[0])
        game = game.play(game.legal[0], lone_cards_at_once=True)
    step = int(way_back(ending)[0]["value"])
    await me.post("/thirteens/261/rewind", data={"step": step})
    assert game.moves[step][0] == "K"
    assert marked(await me.get("/thirteens/261"), "played") == {game.moves[step]}


async def test_a_busy_coach_holds_up_no_ending_and_the_page_asks_again(me, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr("app.machinery.searches.MOST_WAITING", 0)
        ending = await me.play(19, eager_line(MONTE_CARLO, 19)[0])  # lost with 13 in the stock
    assert having(ending, "data-pending") and not way_back(ending)
    page = await me.get("/monte-carlo/19")
    assert way_back(page) and not having(page, "data-pending")


async def test_a_last_move_does_not_queue_behind_other_players_questions(app, me):
    line = eager_line(MONTE_CARLO, 19)[0]
    await me.play(19, line[:-1])
    others = [app.state.searches.run(REVIEW, time.sleep, n) for n in (30, 31)]
    ending = await me.play(19, line[-1:])
    assert having(ending, "data-pending") and not any(other.done() for other in others)
    for other in others:
        other.cancel()


async def test_a_second_loss_leads_to_its_own_mistake_and_the_review_says_which_it_shows(me):
    await me.play(16, LINE)
    assert "first attempt" not in words(await me.get(f"{DEAL}/review"))
    await me.post(f"{DEAL}/retry", data={"step": STEP})
    (button,) = way_back(await me.give_up(16, ["QH-QS", "4D-4S"]))
    assert button["value"] == str(STEP + 1)
    review = words(await me.get(f"{DEAL}/review"))
    assert "first attempt" in review and "Move 22 was a mistake" in review


@pytest.mark.parametrize(
    ("game", "deal", "classic"),
    [("simple-pairs", 3, "off"), ("monte-carlo", 10, "off"), ("monte-carlo", 16, "on")],
)
async def test_no_rescue_is_promised_where_there_is_none(me, game, deal, classic):
    await me.post("/preferences", data={"classic": classic})
    line, status = eager_line(GAMES[game], deal)
    ending = await me.play(deal, line, game)
    assert (status, way_back(ending)) == ("lost", [])
    pages = [ending, await me.get(f"/{game}/{deal}/review")]
    if deal != 10:
        pages.append(await me.get(f"/{game}/rules"))
    for promise in ("becomes a win", "into a win", "Try again from", "Back to the", "loss stays"):
        assert not [page.url for page in pages if promise in words(page)], promise


async def test_past_the_last_chance_the_review_offers_to_go_back_to_it(me):
    await me.play(16, LINE)
    late = await me.get(f"{DEAL}/review?step={STEP + 3}")
    assert "Try again from here" not in words(late)
    assert [it["value"] for it in having(late, "value") if "primary" in it.get("class", "")] == [
        str(STEP)
    ]
    await me.play(*LOSSES[0])
    assert "(practice)" in words(await me.get(f"{DEAL}/review"))


async def test_bad_luck_says_what_had_to_be_dealt_and_draws_the_estimate(me):
    line = eager_line(MONTE_CARLO, 42)[0]
    assert not way_back(await me.play(42, line))
    review = await me.get("/monte-carlo/42/review")
    assert having(review, "data-cause")[0]["data-cause"] == "bad luck"
    assert "had to be a Queen. The chance of that was 1 in 9." in words(review)
    (chart,) = having(await me.get("/monte-carlo/42/review?step=0"), "points")
    assert len(chart["points"].split()) == len(line) + 1


async def test_a_review_names_no_card_that_was_still_in_the_stock(me):
    for deal in range(1, 40):
        line = eager_line(MONTE_CARLO, deal)[0][:3]
        if len(line) == 3 and "stock" not in line:
            await me.give_up(deal, line)
            review = await me.get(f"/monte-carlo/{deal}/review")
            if having(review, "data-better"):
                stock = MONTE_CARLO.deal(deal).piles[-1]
                assert not [c for c in stock if f"rank-{c[0]} {c[1]}" in review.text]
                return
    pytest.fail("no early mistake was found")


@pytest.mark.parametrize(("rules", "deal"), [(MONTE_CARLO, 5), (THIRTEENS, 2)])
async def test_a_hint_marks_its_whole_round(me, rules, deal):
    path, state = f"/{rules.slug}/{deal}", rules.deal(deal)
    for _ in range(4):
        hint, reply = coach.hint(rules, state), await me.post(f"{path}/hint", headers=HX)
        assert board(reply)["data-plan"].split() == list(hint.plan)
        turns = {it["data-card"]: it["data-hint-take"] for it in having(reply, "data-hint-take")}
        assert turns == {
            card: str(turn)
            for turn, move in enumerate(hint.plan[:-1], 1)
            for card in move.split("-")
        }
        assert marked(reply, "hint-leave") == set(hint.leaves)
        assert marked(reply, "hint-meets") == set(hint.meets)
        assert "data-plan" not in board(await me.move(path, hint.move))
        state = rules.apply(state, hint.move)


async def test_thirteens_shows_values_and_sums(me):
    assert "Jack of diamonds, worth 11, row 1" in (await me.get("/thirteens/1")).text
    assert "11 + 1 = 12; a Jack needs a 2." in words(await me.move("/thirteens/1", "AD-JD"))
    assert "leaves alone" in words(await me.move("/thirteens/1", "KD-JD"))


async def test_back_at_an_unlucky_move_the_table_names_the_way_out_and_warns_of_the_hint(me):
    deal = next(n for n in range(1, 99) if coach.autoplay(GAMES["tripeaks"], n).status == "lost")
    path, line = f"/tripeaks/{deal}", coach.autoplay(GAMES["tripeaks"], deal).moves
    await me.play_together(deal, list(line), "tripeaks")
    found = review_of(GAMES["tripeaks"], deal, line)
    assert found.cause == "bad luck"
    await me.post(f"{path}/retry", data={"step": found.last_chance})
    assert "Try this instead." in words(await me.get(path))
    assert "But that move lost last time." in words(await me.post(f"{path}/hint", headers=HX))
    await me.play(deal, found.instead.better, "tripeaks")
    assert "last time" not in words(await me.post(f"{path}/hint", headers=HX))
