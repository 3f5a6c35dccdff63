import csv
import io

import pytest

from app.engine.catalogue import GAMES
from app.solver import coach
from tests.lines import LOSSES, WINS
from tests.markup import board, cards, deal_on, having, words

pytestmark = pytest.mark.anyio
OPEN = "/private-link-do-not-share"


async def private_link(player):
    return having(await player.post("/record/link"), "readonly")[0]["value"]


async def new_link(player):
    page = await player.post("/record/new-link", follow_redirects=True)
    return having(page, "readonly")[0]["value"]


async def give_up(player, deal, line):
    await player.play(deal, line[:1])
    await player.post(f"/monte-carlo/{deal}/resign")


async def exported(player):
    return (await player.get("/record/monte.json")).json()


@pytest.mark.parametrize("slug", GAMES)
async def test_every_game_is_dealt_played_and_counted(me, slug):
    _, deal = deal_on(await me.get(f"/{slug}"))
    first, *rest = coach.solve_deal(GAMES[slug], deal).moves
    await me.play(deal, [first], slug)
    assert f'href="/{slug}/{deal}">Resume your game' in (await me.get("/games")).text
    assert board(await me.play_together(deal, rest, slug))["data-status"] == "won"
    assert (await me.figures(slug))["wins"] == 1
    for extra in (f"{deal}/review", "daily"):
        reply = await me.get(f"/{slug}/{extra}", follow_redirects=True)
        assert reply.status_code == (404 if slug == "simple-pairs" else 200)


async def test_nestor_marks_its_piles_with_buried_cards_first(me):
    marked = [
        (e["data-pile"], e["data-card"]) for e in having(await me.get("/nestor/1"), "data-pile")
    ]
    piles = GAMES["nestor"].deal(1).piles
    assert marked == [(str(index), card) for index, pile in enumerate(piles) for card in pile]


async def test_a_new_player_is_invited_and_an_old_one_gets_charts(me):
    assert "Deal the cards" in words(await me.get("/stats"))
    await me.play(*WINS[0])
    await me.play(*LOSSES[0])
    await me.play(*WINS[1])
    page = await me.get("/stats")
    assert "Oldest first: won, lost, won" in page.text
    assert words(page).index("Your Monte Carlo rating") < words(page).index("Played")
    assert "5–10 cards: 1 game." in page.text


@pytest.mark.both_databases
async def test_the_history_is_paged(me, monkeypatch):
    monkeypatch.setattr("app.services.record.reading.PAGE", 3)
    for deal, line in WINS:
        await me.play(deal, line[:1])
    first = await me.get("/history")
    second = await me.get(having(first, "rel")[-1]["href"])
    listed = [e["data-link"] for page in (first, second) for e in having(page, "data-link")]
    assert listed == [f"/monte-carlo/{deal}" for deal, _ in reversed(WINS)]


async def test_a_private_link_opens_the_record_only_once_confirmed(me, friend, rows):
    await me.play(*WINS[0])
    link = await private_link(me)
    assert link == await private_link(me)
    assert link.partition("#")[2] not in str(await rows("tokens"))
    await friend.get(link)
    assert (await friend.figures())["wins"] == 0
    await friend.post(OPEN, data={"link": f" {link.upper()}. "})
    await friend.play(*WINS[1])
    assert (await me.figures())["current-streak"] == 2


@pytest.mark.both_databases
async def test_replacing_the_link_signs_out_the_other_devices(me, friend):
    await me.play(*WINS[0])
    old = await private_link(me)
    await friend.post(OPEN, data={"link": old})
    assert await new_link(me) != old
    assert "opens no record" in words(await friend.post(OPEN, data={"link": old}))
    assert "not a whole private link" in words(await friend.post(OPEN, data={"link": old[:-1]}))
    assert [(await device.figures())["wins"] for device in (me, friend)] == [1, 0]


@pytest.mark.both_databases
async def test_merging_keeps_everything_and_counts_the_better_game(me, friend):
    await give_up(friend, *WINS[0])  # earlier, but a win beats it
    await me.play(*WINS[0])
    await me.play(WINS[1][0], WINS[1][1][:2])  # unfinished, so it gives way
    await friend.play(*WINS[1])
    await me.play(*WINS[2])
    await friend.play(WINS[3][0], WINS[3][1][:1])
    await friend.post(OPEN, data={"link": await private_link(me)})
    for device in (me, friend):
        figures = await device.figures()
        assert (figures["wins"], figures["losses"], figures["current-streak"]) == (3, 0, 3)
    games = (await exported(me))["games"]
    assert [game["practice"] for game in games] == [True, False, True, False, False, False]
    assert len(cards(await me.get("/", follow_redirects=True))) == 23
    assert words(await me.get("/history")).count("· practice") == 2


async def test_a_reset_keeps_the_history_and_survives_a_merge(me, friend):
    await friend.play(*WINS[0])
    await give_up(me, *WINS[1])
    assert "can't be undone" in words(await me.post("/record/reset"))
    assert (await me.figures())["played"] == 1
    await me.post("/record/reset", data={"confirm": "yes"})
    assert "was practice" in words(await me.play(WINS[1][0], ["undo", *WINS[1][1][1:]]))
    assert (await me.figures())["played"] == 0
    await me.post(OPEN, data={"link": await private_link(friend)})
    assert (await me.figures())["played"] == 1
    assert [game["counted"] for game in (await exported(me))["games"]] == [True, False]


@pytest.mark.both_databases
async def test_deleting_leaves_nothing_of_the_player(me, friend, rows):
    await me.play(*WINS[0])
    table = (await me.post("/spanish-monte/tables", data={"name": "Ana"})).headers["location"]
    await friend.post(f"{table}/actions", data={"action": "sit", "name": "Bo"})
    await me.post("/record/delete")
    assert len(await rows("games")) == 1
    await me.post("/record/delete", data={"confirm": "yes"})
    assert await rows("games") == await rows("stats") == []
    assert len(await rows("players")) == len(await rows("tokens")) == 1
    assert "Ana" not in str(await rows("members"))
    assert "Start the match" in words(await friend.get(table))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("007", "'007"), ("May 1", "'May 1"), ('Zoë, "Z"', 'Zoë, "Z"')],
)
@pytest.mark.both_databases
async def test_long_numbers_and_names_stay_text_in_a_spreadsheet(me, name, cell):
    await me.post(f"/monte-carlo/{10**20 - 1}/hint")
    await me.post("/spanish-monte/tables", data={"name": name})
    content = (await me.get("/record/history.csv")).content
    assert content.startswith(b"\xef\xbb\xbf")
    game, match = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (game["Deal or table"], match["Name"]) == ("#99999999999999999999", cell)
    assert (await exported(me))["spanish_monte"][0]["name"] == name


async def test_a_merge_keeps_a_loss_final_and_counts_a_shared_match_once(me, friend):
    deal, line = WINS[0]
    table = (await me.post("/spanish-monte/tables")).headers["location"]
    await friend.post(f"{table}/actions", data={"action": "sit", "name": "Bo"})
    for device in (me, friend):
        await give_up(device, deal, line)
    await friend.post(f"/monte-carlo/{deal}/solution")
    await friend.post(OPEN, data={"link": await private_link(me)})
    await me.play(deal, ["undo", *line[1:]])
    await me.post(f"{table}/actions", data={"action": "end"})
    assert (await me.figures())["wins"] == 0
    assert "Matches played 1 " in words(await me.get("/stats"))


async def test_a_signed_out_device_is_told_until_it_rejoins_or_declines(me, new_browser):
    await me.play(1, ["7H-7C"])
    phone, tablet = new_browser(), new_browser()
    for device in (phone, tablet):
        await device.post(OPEN, data={"link": await private_link(me)})
        assert "now uses your record" in words(await device.get("/stats"))
    shown = await me.post("/record/new-link", follow_redirects=True)
    refusal = await phone.move("/monte-carlo/1", "5H-5S", version=1)
    assert refusal.status_code == 409
    for told in (refusal, await phone.get("/games"), await phone.move("/thirteens/1", "KD")):
        assert "was signed out" in words(told) and "How to rejoin" in words(told)
    await phone.post(OPEN, data={"link": having(shown, "readonly")[0]["value"]})
    await tablet.post("/record/stay-apart")
    for device in (me, phone, tablet):
        assert "signed out" not in words(await device.get("/stats"))
    assert len((await exported(me))["games"]) == 2


async def test_a_move_in_a_deleted_record_blames_no_other_tab(me):
    await me.play(1, ["7H-7C"])
    await me.post("/record/delete", data={"confirm": "yes"})
    assert "no longer holds that game" in words(await me.move("/monte-carlo/1", "stock", version=1))


@pytest.mark.parametrize(("action", "said"), [("reset", "been reset"), ("delete", "been deleted")])
async def test_reset_and_delete_say_that_they_worked_while_it_is_true(me, action, said):
    await me.play(*WINS[0])
    page = await me.post(f"/record/{action}", data={"confirm": "yes"}, follow_redirects=True)
    assert said in words(page)
    await me.play(*WINS[1])
    assert said not in words(await me.get(page.url))


@pytest.mark.both_databases
async def test_a_reset_spares_a_match_that_is_still_being_played(me, friend):
    over, playing = [(await me.post("/spanish-monte/tables")).headers["location"] for _ in range(2)]
    left = (await friend.post("/spanish-monte/tables", data={"name": "Bo"})).headers["location"]
    for table, action in ((over, "end"), (left, "sit"), (left, "leave")):
        await me.post(f"{table}/actions", data={"action": action, "name": "Ana"})
    await me.post("/record/reset", data={"confirm": "yes"})
    await me.post(f"{left}/actions", data={"action": "sit", "name": "Ana"})
    counted = {m["code"]: m["counted"] for m in (await exported(me))["spanish_monte"]}
    assert counted == {over[-6:]: False, playing[-6:]: True, left[-6:]: True}


async def test_a_game_without_levels_leaves_the_chosen_one_alone(me):
    for game, level, kept in [
        ("monte-carlo", "hard", "hard"),
        ("nestor", "winnable", "hard"),
        ("nestor", "any", "any"),
        ("nestor", "winnable", "winnable"),
    ]:
        await me.post(f"/{game}/1/new", data={"level": level})
        assert (await exported(me))["preferences"]["level"] == kept


async def test_a_practice_game_is_reviewed_apart_from_the_one_that_counts(me, friend):
    deal, line = WINS[0]
    await give_up(friend, deal, line)
    await me.play(deal, line)
    link = await private_link(me)
    assert "loss (1 move) will become practice" in words(
        await friend.post(OPEN, data={"link": link, "preview": "yes"})
    )
    assert (await friend.figures())["wins"] == 0
    await friend.post(OPEN, data={"link": link})
    review = f"/monte-carlo/{deal}/review"
    assert f'href="{review}?attempt=1"' in (await me.get("/history")).text
    assert "You gave up with the board" in words(await me.get(f"{review}?attempt=1"))
    assert "You won" in words(await me.get(review))
    assert "no such practice game" in words(await me.get(f"{review}?attempt=2"))


async def test_a_device_that_a_merge_brings_back_is_no_longer_signed_out(me, friend):
    await friend.post(OPEN, data={"link": await private_link(me)})
    await new_link(me)
    await me.post(OPEN, data={"link": await private_link(friend)})
    assert "signed out" not in words(await friend.get("/stats"))
