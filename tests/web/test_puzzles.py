"""Mistakes as puzzles in every game, the lists of them, and the daily puzzle."""

import time
from datetime import UTC, datetime

import pytest

from app.services.learning import mistakes
from app.services.learning.kinds import MISTAKE, Exercise, unplayed
from app.solver import coach, puzzle_coach, puzzles
from app.solver.mistake_kinds import KINDS, name_of
from app.store import exercises
from tests.lines import MONTE_CARLO, face_up
from tests.markup import HX, board, cards, having, words
from tests.mistakes import SKILLED, slip_in

pytestmark = pytest.mark.anyio
DAILY = "/monte-carlo/puzzles/daily"
LOST, KEPT, FINAL = "No win is left", "That keeps the win", "makes your loss final"


@pytest.fixture
def lose(app, rows):
    """A function that has a player lose by a slip, and stores its puzzle. It returns the kind."""

    async def play(player, slip, win=()):
        game = slip.game
        await player.play_together(game.deal, list(game.log), game.rules.slug)
        await player.post(f"/{game.rules.slug}/{game.deal}/resign")
        owner = max(await rows("games"), key=lambda row: row["id"])["player_id"]
        return await app.state.database.write(
            mistakes.add, owner, game, slip.step, time.time(), win
        )

    return play


@pytest.fixture
def undecided(monkeypatch):
    """Every search of a puzzle's coach runs out."""

    async def run_out(caller, need, search, *question):
        assert search is puzzle_coach.search_for_help
        return puzzle_coach.Help("unknown")

    def begin():
        monkeypatch.setattr("app.solver.puzzle_coach._glance", lambda rules, table: "unknown")
        monkeypatch.setattr("app.services.caller.Caller.ask", run_out)

    return begin


def links(reply):
    return [link["href"] for link in having(reply, "href")]


def listed(reply):
    return list(dict.fromkeys(link for link in links(reply) if "/mistakes/" in link))


def in_view(rules, table):
    piles = zip(rules.piles, rules.view(table).piles, strict=True)
    shown = (pile_cards[-pile.shows :] for pile, pile_cards in piles if pile.shows)
    return sorted(card for pile_cards in shown for card in pile_cards if card != "??")


async def hint(player, path):
    return await player.post(f"{path}/hint", headers=HX)


async def solve(player, slip):
    game = slip.game
    return await player.play_together(game.deal, slip.win, f"{game.rules.slug}/mistakes")


@pytest.mark.sweep("klondike", "la-belle-lucie", "pyramid")
@pytest.mark.parametrize("slug", SKILLED)
async def test_a_mistake_is_a_puzzle_on_its_own_table_and_counts_nowhere(me, friend, lose, slug):
    slip = slip_in(slug)
    assert await lose(me, slip) in KINDS
    before = (await me.get("/record/monte.json")).json()
    while before["ratings"][slug]["games_waiting"]:  # each download waits a little for them
        before = (await me.get("/record/monte.json")).json()
    assert listed(await me.get(f"/{slug}/puzzles")) == [slip.path]
    assert (await friend.get(slip.path)).status_code == 404
    page = await me.get(slip.path)
    assert sorted(cards(page)) == in_view(slip.game.rules, slip.start)
    assert "lost the game. Find another way" in words(page)

    await me.move(slip.path, slip.game.moves[-1])
    reply = await hint(me, slip.path)
    assert "data-plan" not in board(reply)
    assert LOST in words(reply) or "Try again" in words(reply)
    await me.move(slip.path, "undo")
    assert "Solved!" in words(await solve(me, slip))
    await me.post(f"{slip.path}/restart")
    assert "<mark>solved</mark>" in (await me.get(f"/{slug}/puzzles")).text
    after = (await me.get("/record/monte.json")).json()
    assert (after["figures"], after["ratings"]) == (before["figures"], before["ratings"])
    assert [game["log"] for game in after["games"]] == [game["log"] for game in before["games"]]
    assert FINAL in words(await me.get(slip.path)), "no hint was shown, so the rescue stands"


@pytest.mark.parametrize("slug", ["thirteens", "tripeaks", "freecell"])
async def test_hints_solve_it_and_make_the_loss_final(me, lose, slug):
    await lose(me, slip := slip_in(slug))
    reply = await me.get(slip.path)
    assert FINAL in words(reply)
    # As the page does, which in FreeCell sends safe cards home.
    fields = {
        it["name"]: it["value"] for it in having(reply, "type") if it.get("name") == "automatic"
    }
    while board(reply)["data-status"] == "playing":
        plan = board(await hint(me, slip.path))["data-plan"].split()
        reply = await me.move(slip.path, plan, **fields)
        assert reply.status_code == 200 and LOST not in words(reply)
    assert "1 puzzle solved · 0 without help" in words(reply)
    assert FINAL not in words(await me.get(slip.path))
    assert "data-can-rescue" not in board(await me.get(f"/{slug}/{slip.game.deal}"))


@pytest.mark.parametrize("slug", ["nestor", "klondike", "pyramid"])
async def test_the_verdict_on_each_first_move_is_true(me, lose, slug):
    await lose(me, slip := slip_in(slug))
    rules, said = slip.game.rules, set()
    for move in rules.moves(slip.start):
        text = words(await me.move(slip.path, move))
        for verdict, sentence in (("unwinnable", LOST), ("winnable", KEPT)):
            if sentence in text:
                said.add(verdict)
                then = rules.apply(slip.start, move)
                assert coach.adviser(rules).solve(then).verdict == verdict
        await me.move(slip.path, "undo")
    assert said == {"winnable", "unwinnable"}


async def test_an_undecided_search_is_not_called_wrong_and_costs_no_rescue(me, lose, undecided):
    await lose(me, slip := slip_in("nestor"))
    undecided()
    text = words(await me.move(slip.path, slip.win[0]))
    assert "can't tell yet" in text and LOST not in text and KEPT not in text
    await me.move(slip.path, slip.win[1])
    reply = await hint(me, slip.path)
    assert "can't find a win from here" in words(reply) and LOST not in words(reply)
    assert having(reply, "data-undos")[0]["data-undos"] == "2"
    assert FINAL in words(await me.get(slip.path))


async def test_what_the_review_proved_needs_no_search(me, lose, undecided):
    slip = slip_in("pyramid")
    await lose(me, slip, slip.win)
    undecided()
    assert LOST in words(await me.move(slip.path, slip.game.moves[-1]))
    await me.move(slip.path, "undo")
    assert board(await hint(me, slip.path))["data-plan"] == slip.win[0]
    assert KEPT in words(await me.move(slip.path, slip.win[0]))


async def test_back_to_the_choice_leads_to_the_last_position_with_a_win(me, lose):
    await lose(me, slip := slip_in("nestor", (1, 0)))
    rules = slip.game.rules
    later = slip_in("nestor")
    line = later.game.moves[slip.step :]
    reply = await me.move(slip.path, [*line, rules.moves(later.game.state)[0]])
    assert len(line) > 2 and having(reply, "data-undos")[0]["data-undos"] == "2"


async def test_without_scripts_a_picked_card_is_asked_where_it_goes(me, lose):
    await lose(me, slip := slip_in("freecell"))
    page = await me.get(slip.path, params={"pick": slip.win[0][:2]})
    assert "Now choose where it goes" in words(page)
    reply = await me.post(f"{slip.path}/moves", data={"move": slip.win[0], "version": 0})
    assert reply.headers["location"] == slip.path


async def test_a_review_stores_the_puzzle_in_a_game_that_builds(me):
    game = (slip := slip_in("freecell")).game
    await me.play_together(game.deal, list(game.log), "freecell")
    await me.post(f"/freecell/{game.deal}/resign")
    assert slip.path in links(await me.get(f"/freecell/{game.deal}/review"))
    assert sorted(cards(await me.get(slip.path))) == in_view(game.rules, slip.start)


async def test_a_deal_that_is_still_being_played_gets_no_puzzle(me, friend, rows):
    game = (slip := slip_in("nestor")).game
    await friend.play(game.deal, game.log, "nestor")
    await me.play(game.deal, game.log[:-1] + slip.win[:3], "nestor")
    await friend.merge_into(me)
    assert sorted(row["attempt"] for row in await rows("games")) == [0, 1]
    review = await me.get(f"/nestor/{game.deal}/review?attempt=1")
    assert having(review, "data-cause")[0]["data-cause"] == "mistake"
    assert (await me.get(slip.path)).status_code == 404


async def test_a_kind_leads_to_its_puzzles_until_none_is_left(me, lose):
    first, second, other = slip_in("nestor"), slip_in("nestor", (9, 8)), slip_in("tripeaks")
    kinds = [await lose(me, slip) for slip in (first, second, other)]
    assert kinds[0] == kinds[1] != kinds[2]
    address = f"/nestor/puzzles?kind={kinds[0]}"
    page = await me.get(address)
    assert str(name_of(kinds[0])) in words(page) and listed(page) == [second.path, first.path]
    assert listed(await me.get(f"/nestor/puzzles?kind={kinds[2].upper()}.")) == [other.path]
    assert len(listed(await me.get("/monte-carlo/puzzles"))) == 3
    assert first.path in links(await solve(me, second))
    assert not listed(await solve(me, first))
    page = await me.get(address)
    assert "You have solved them all" in words(page) and "/nestor" in links(page)
    assert "no puzzles of this kind" in words(await me.get("/nestor/puzzles?kind=filled-cell"))
    assert "no puzzles from this game yet" in words(await me.get("/spider/puzzles"))


@pytest.mark.parametrize("slug", ["monte-carlo", "klondike"])
async def test_an_unknown_kind_is_said_to_be_unknown(me, slug):
    page = await me.get(f"/{slug}/puzzles", params={"kind": "<b>silly"})
    assert page.status_code == 404 and "doesn't know that kind of mistake" in words(page)


async def test_a_mistake_that_was_stored_as_a_grid_keeps_its_play_and_gains_a_kind(me, app, rows):
    game, database = (slip := slip_in("monte-carlo")).game, app.state.database
    await me.move("/monte-carlo/learn/1", "7H-7S")
    owner = (await rows("players"))[0]["id"]
    old = unplayed(Exercise(MONTE_CARLO, MISTAKE, game.deal), slip.start, 1)
    await database.write(exercises.save, owner, old)
    assert "Your game went wrong here" in words(await me.get(slip.path))
    await me.move(slip.path, slip.win[0])
    kind = await database.write(mistakes.add, owner, game, slip.step, 2)
    assert listed(await me.get(f"/monte-carlo/puzzles?kind={kind}")) == [slip.path]
    assert "Solved!" in words(await me.move(slip.path, list(slip.win[1:])))
    assert await database.write(mistakes.add, owner, game, slip.step - 1, 3) in KINDS
    assert await database.write(mistakes.add, owner, game, slip.step + 1, 3) is None
    assert board(await me.get(slip.path))["data-status"] == "won"


@pytest.mark.both_databases
async def test_a_mistake_follows_a_merge_a_reset_a_download_and_deleting(me, friend, lose, rows):
    slip = slip_in("tripeaks")
    kind = await lose(friend, slip, slip.win)
    await friend.move(slip.path, slip.win[0])
    await lose(me, slip)
    await friend.merge_into(me)
    assert (await me.post("/record/reset", data={"confirm": "yes"})).status_code == 303
    (kept,) = (await me.get("/record/monte.json")).json()["exercises"]
    *after, move = slip.game.moves
    assert kept["mistake"] == {"after": after, "move": move, "kind": kind}
    assert kept["log"] == [slip.win[0]] and "win" not in kept
    assert board(await hint(me, slip.path))["data-plan"] == slip.win[1]
    await me.post("/record/delete", data={"confirm": "yes"})
    assert await rows("exercises") == []


@pytest.fixture
def late_on_new_years_eve(monkeypatch):
    real, then = time.time, datetime(2026, 12, 31, 22, tzinfo=UTC).timestamp()
    ahead = then - real()
    monkeypatch.setattr("time.time", lambda: real() + ahead)


@pytest.mark.usefixtures("late_on_new_years_eve")
async def test_the_daily_puzzle_is_everyones_and_follows_the_players_day(me, friend):
    async def state(address, day):
        page = await me.get(address, headers={"Monte-Date": day})
        (link,) = having(page, "data-puzzle")
        assert link["href"] == DAILY
        return link["data-puzzle"]

    path = (await me.get(DAILY)).headers["location"]
    assert path == (await friend.get(f"{DAILY}/2026-12-31")).headers["location"]
    assert path != (await me.get(f"{DAILY}/2027-01-01")).headers["location"]
    start = puzzles.puzzle(int(path.split("/")[-1]))
    page = await friend.get(path)
    assert cards(page) == face_up(start) and "Daily puzzle 31 Dec" in words(page)

    first, *rest = coach.adviser(MONTE_CARLO).solve(start).moves
    assert await state("/today", "2026-12-31") == "open"
    await me.move(path, first)
    assert await state("/today", "2026-12-31") == "open"
    assert "/monte-carlo/puzzles/1" in links(await me.move(path, rest))
    for address in ("/today", "/monte-carlo/puzzles"):
        assert await state(address, "2026-12-31") == "solved"
        assert await state(address, "2027-01-01") == "open"
    assert (await me.figures()).get("played", 0) == 0


@pytest.mark.usefixtures("late_on_new_years_eve")
@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("/monte-carlo/puzzles/Daily.", DAILY),
        ("/simple-pairs/puzzles", "/monte-carlo/puzzles"),
        (f"{DAILY}/2027-01-02", "isn't open yet"),
        (f"{DAILY}/1899-12-31", "Daily puzzles go back to"),
        (f"{DAILY}/2026-02-30", "date"),
    ],
)
async def test_addresses_as_people_type_them(me, path, answer):
    reply = await me.get(path)
    assert reply.status_code == (303 if answer[0] == "/" else 404)
    assert answer in reply.headers.get("location", words(reply))


async def test_a_page_whose_puzzle_has_gone_is_told_so_for_good(me):
    reply = await me.post("/klondike/mistakes/7/hint", headers={"HX-Request": "true"})
    assert reply.status_code == 409 and 'id="reason"' in reply.text
    assert (await me.post("/klondike/mistakes/7/hint")).status_code == 404
