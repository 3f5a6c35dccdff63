"""Klondike and La Belle Lucie over HTTP."""

import io
import re

import pytest
from PIL import Image

from app.engine.cards import PACK, name
from app.engine.catalogue import GAMES
from app.engine.game import Game
from tests.building_lines import greedy_deal, until_finish
from tests.lines import BUILDING_GAMES
from tests.markup import HX, board, boast, deal_on, having, marked, words

pytestmark = pytest.mark.anyio
every_game = pytest.mark.parametrize("slug", BUILDING_GAMES)


def piles(reply):
    found = {}
    for element in having(reply, "data-pile"):
        found.setdefault(int(element["data-pile"]), []).append(element.get("data-card", "??"))
    return found


def named_in(reply):
    """Each card whose code or name is anywhere in the markup."""
    runs = re.findall(r"(?<![A-Z\d])(?:[A2-9TJQK][CDHS]|\?\?)+", reply.text)
    codes = {code for run in runs for code in re.findall("..", run)}
    return {card for card in PACK if card in codes or str(name(card)).lower() in reply.text.lower()}


def unseen(game):
    piles = zip(game.state.piles, game.state.unseen, strict=True)
    return {card for cards, count in piles for card in cards[:count]}


async def test_the_markup_of_a_deal(me):
    page = await me.get("/klondike/1")
    shown = ["QH", "TS", "5C", "4C", "3C", "AH", "AS"]
    assert piles(page) == {n: ["??"] * n + [card] for n, card in enumerate(shown)}
    assert board(page)["data-stock"] == "24"
    reply = await me.play(1, ["ah > HOME", "stock"], "klondike-3")
    assert (piles(reply)[7], piles(reply)[10]) == (["4H", "AC", "4D"], ["AH"])
    assert all(
        set(down) == {"class", "data-down", "data-pile"} for down in having(reply, "data-down")
    )
    reply = await me.play(1, ["stock"], "la-belle-lucie")
    assert (board(reply)["data-stock"], len(piles(reply))) == ("1", 18)


@pytest.mark.parametrize("slug", ["klondike", "klondike-3"])
async def test_no_reply_names_a_hidden_card_even_after_undo(me, slug):
    deal, line = greedy_deal(slug, "won")
    path, game = f"/{slug}/{deal}", Game.replay(GAMES[slug], deal)
    for move in [*line[:14], *["undo"] * 14, "redo", "redo"]:
        game = game.play(move)
        replies = [await me.move(path, move), await me.get(path)]
        if game.version % 5 == 0:
            replies.append(await me.post(f"{path}/hint", headers=HX))
        for reply in replies:
            assert named_in(reply) & unseen(game) == set()
            assert set(sum(game.state.piles[:7], ())) - unseen(game) <= named_in(reply)
    for card in sorted(unseen(game))[:5]:
        page = await me.get(path, params={"pick": card})
        assert (named_in(page) & unseen(game) <= {card}, having(page, "autofocus")) == (True, [])


@pytest.mark.parametrize("path", ["/solitaire", "/Patience", "/klondike"])
async def test_other_names_lead_to_klondike(me, path):
    page = await me.get(path, follow_redirects=True)
    assert (page.url.path, deal_on(page)[0]) == ("/klondike", "klondike")
    assert deal_on(await me.get("/"))[0] == "monte-carlo"


@every_game
async def test_one_press_finishes_and_a_repeat_is_harmless(me, slug):
    deal, line = greedy_deal(slug, "won")
    *early, last = line = until_finish(slug, deal, line)
    path = f"/{slug}/{deal}"
    assert 'id="finish"' not in (await me.play(deal, early, slug)).text
    assert (await me.move(path, "finish")).status_code == 409
    offer = (await me.move(path, last)).text
    assert ('id="finish"' in offer, offer.count("Press Finish.")) == (True, 2)  # shown and said
    for _ in range(2):
        reply = await me.move(path, "finish", version=len(line))
        assert (reply.status_code, board(reply)["data-status"]) == (200, "won")
    assert (await me.figures(slug))["clean-wins"] == 1
    replay = (await me.post(f"{path}/replay")).headers["location"]
    assert sorted(map(len, piles_of_step(await me.get(f"{replay}?step=9999")))) == [2] * 4


def piles_of_step(reply):
    return [card["id"][1:] for card in having(reply, "role") if card["role"] == "img"]


async def test_safe_cards_have_a_preference_of_their_own(me):
    await me.post("/preferences", data={"kings_at_once": "on"})
    assert 10 not in piles(await me.play(1, ["stock"], "klondike"))
    await me.post("/preferences", data={"safe_cards_home": "on"})
    reply = await me.play(1, ["stock"], "klondike")
    assert [piles(reply)[pile] for pile in (8, 10, 11)] == [["AC"], ["AH"], ["AS"]]
    assert not {8, 10, 11} & set(piles(await me.play(1, ["undo"], "klondike")))


async def test_a_screen_reader_is_told_what_a_move_did(me):
    def said(reply):
        return next(it["value"] for it in having(reply, "id") if it["id"] == "said")

    assert said(await me.play(1, ["AH>home"], "klondike")) == (
        "Sent the Ace of hearts home. Turned up the Queen of diamonds. 51 cards left."
    )
    assert said(await me.play(1, ["stock"], "klondike")).startswith(
        "The waste shows the four of hearts."
    )
    page = await me.get("/klondike/1")
    assert 'aria-label="Queen of diamonds, column 6, on 4 face-down cards"' in page.text


@every_game
async def test_a_hint_marks_its_move_and_a_tap_follows_it(me, slug):
    path = f"/{slug}/2"
    for _ in range(12):
        reply = await me.post(f"{path}/hint", headers=HX)
        move = board(reply)["data-plan"]
        if move != "stock":
            assert marked(reply, "hint") == {card for card in PACK if card in move}
            (card,) = (it for it in having(reply, "data-card") if it["data-card"] == move[:2])
            assert card["data-moves"].split()[0] == move
        await me.play(2, [move], slug)


async def test_a_dead_end_is_announced_and_explained(me):
    deal, line = greedy_deal("klondike", "lost")
    reply = await me.play(deal, line, "klondike")
    assert "No useful moves left" in words(reply)
    assert "No series of moves can turn a card up" in words(reply)
    assert (await me.figures("klondike"))["losses"] == 1
    assert (await me.figures("klondike-3"))["played"] == 0
    assert having(await me.get(f"/klondike/{deal}/review"), "data-cause")


async def test_a_first_deal_has_its_tip_even_if_only_the_stock_can_be_played(me):
    assert Game.replay(GAMES["klondike"], 8).legal == ["stock"]
    page = await me.get("/klondike/8")
    assert re.search(r'id="message"[^>]*>Tap a card', page.text)


async def test_a_review_says_when_a_preference_made_the_losing_move(me):
    await me.post("/preferences", data={"safe_cards_home": "on"})
    path, status = "/la-belle-lucie/1", "playing"
    while status == "playing":
        move = board(await me.post(f"{path}/hint", headers=HX))["data-plan"]
        status = board(await me.move(path, move))["data-status"]
    assert "“Send safe cards home” made this move" in words(await me.get(f"{path}/review"))


async def test_a_rescue_s_moves_need_no_search(me, monkeypatch):
    deal, line = greedy_deal("klondike", "won")
    await me.give_up(deal, line[:2], "klondike")
    monkeypatch.delattr("app.solver.coach.solve_deal")
    reply = await me.play(deal, ["undo", *line[2:5]], "klondike")
    assert "this loss becomes a win" in words(reply)


async def test_a_review_shows_how_more_cards_could_have_gone_home(me):
    await me.give_up(3, ["stock"], "la-belle-lucie")
    first = having(await me.get("/la-belle-lucie/3/review"), "data-round")[0]
    assert int(first["data-most"]) > int(first["data-got"]) == 0
    end = await me.get("/la-belle-lucie/3/review?round=1&step=999")
    assert 52 - int(first["data-most"]) == end.text.count(", fan ")
    assert (await me.get("/la-belle-lucie/3/review?round=7")).status_code == 404


async def test_a_better_round_that_wins_has_to_be_asked_for(me):
    deal, line = greedy_deal("la-belle-lucie", "won")
    await me.give_up(deal, line[:-5], "la-belle-lucie")
    review = await me.get(f"/la-belle-lucie/{deal}/review")
    assert "the board could have been cleared" in words(review)
    number = len(having(review, "data-round"))
    assert (await me.get(f"/la-belle-lucie/{deal}/review?round={number}")).status_code == 404


@every_game
async def test_a_daily_can_be_a_challenge_and_has_a_picture(me, friend, slug):
    path = (await me.get(f"/{slug}/daily/2026-01-05")).headers["location"]
    challenge = (await me.post(f"{path}/challenge")).headers["location"]
    assert (await friend.post(f"{challenge}/join")).headers["location"] == path
    ending = await friend.give_up(int(path.split("/")[2]), ["stock"], slug)
    assert boast(ending).splitlines()[1] == "⬜" * 10 + "❌"
    entries = having(await me.get(challenge), "data-entry")
    assert [entry["data-cards-left"] for entry in entries] == ["52", ""]
    picture = Image.open(io.BytesIO((await me.get(f"{path}/picture.png")).content))
    assert (picture.size, len(picture.getcolors(99_999)) > 100) == ((1200, 630), True)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("QH>TS", "Una reina roja va sobre un rey negro."),
        ("TS>QH", "Un 10 negro va sobre una jota roja."),
    ],
)
async def test_a_refusal_in_spanish_agrees_with_both_ranks(me, move, why):
    await me.post("/preferences", data={"language": "es"})
    assert why in words(await me.move("/klondike/1", move))


async def test_only_a_card_that_can_move_is_picked_up(me):
    path = "/la-belle-lucie/1"
    assert "Now choose where it goes" in words(await me.get(path, params={"pick": "TH"}))
    assert "has nowhere to go" in words(await me.get(path, params={"pick": "4S"}))
    assert "Now choose" not in words(await me.get(path, params={"pick": "KS"}))
    await me.give_up(2, ["stock"], "klondike")
    for card in PACK[:20]:
        assert "Now choose" not in words(await me.get("/klondike/2", params={"pick": card}))
