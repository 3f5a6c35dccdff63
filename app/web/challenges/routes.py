"""A challenge's round: making one, its standings, joining it, its replays, and the next round."""

import time

from fastapi import APIRouter, Request, Response

from app.engine.errors import Malformed, Refusal
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services import preferences
from app.services.challenges import joining, races, rounds, standings, sums
from app.web.challenges.pages import NUMBERS, code_in, group_page, member_in, wish_in
from app.web.challenges.scoreboard import Scoreboard
from app.web.context import addressed, caller, deal_path, game_of_skill, see_other
from app.web.errors import refused
from app.web.forms import number, optional_number, read_form, read_query
from app.web.rendering import language, page
from app.web.solitaire.routes.review import replay_page
from app.web.way_back import own_address

router = APIRouter()


@router.post("/{game}/{deal}/challenge")
async def make(request: Request, game: str) -> Response:
    game_of_skill(game)
    (rules, deal), form = addressed(request), read_form(request)
    try:
        maker = member_in(form)
    except Refusal as refusal:
        context = {"refusal": refusal, "typed": form, "back": deal_path(rules, deal)}
        return refused(await page(request, "challenges/new.html", **context), refusal)
    code = await rounds.challenge(caller(request), rules, deal, maker, separate="separate" in form)
    return see_other(f"/challenges/{code}")


@router.get("/challenges/{code}")
async def show(request: Request) -> Response:
    who, since = caller(request), optional_number(read_query(request), "since")
    if since is not None and since == (await who.read(standings.pulse, code_in(request))).mark:
        return Response(status_code=204)
    found = await races.look(who, code_in(request))
    await standings.note_seen(who, found)
    return await group_page(request, "standings", found)


@router.post("/challenges/{code}/join")
async def join(request: Request) -> Response:
    who = caller(request)
    try:
        newcomer = member_in(read_form(request))
        await who.admit()
        joined = await who.write(joining.join, code_in(request), *newcomer, time.time())
    except Refusal as refusal:
        return await group_page(request, "standings", refusal=refusal)
    if joined.phase(time.time()) not in ("", "running"):
        return see_other(f"/challenges/{joined.code}")
    return see_other(f"/{joined.game}/{joined.deal}")


@router.get("/challenges/{code}/rematch")
async def choose_next_round(request: Request) -> Response:
    return await group_page(request, "next_round")


@router.post("/challenges/{code}/rematch")
async def rematch(request: Request) -> Response:
    wish = wish_in(read_form(request))
    return see_other(f"/challenges/{await rounds.rematch(caller(request), code_in(request), wish)}")


@router.post("/challenges/{code}/seen")
async def dismiss_news(request: Request) -> Response:
    form = read_form(request)
    version = number(form, "version", NUMBERS)
    await caller(request).write(standings.mark_seen, code_in(request), version)
    return see_other(own_address(form.get("back", "")) or "/")


@router.get("/challenges/{code}/replays/{player}")
async def show_replay(request: Request) -> Response:
    who, player = caller(request), number(request.path_params, "player", NUMBERS)
    found, replay = await standings.replay(who, code_in(request), player)
    scores = Scoreboard(language(request, await who.read(preferences.find)), found)
    name = next(row.name for row in scores.rows if row.number == player)
    return await replay_page(request, replay, f"{scores.path}/replays/{player}", scores.path, name)


@router.post("/{game}/{deal}/tries")
async def note_wrong_sums(request: Request) -> Response:
    """Take the wrong sums that the page refused by itself, for the maker of a challenge to see."""
    rules, deal = addressed(request)
    tries = [_try_in(rules, text) for text in read_form(request).get("tries", "").split()]
    await caller(request).write(sums.note, rules.slug, deal, list(filter(None, tries)))
    return Response(status_code=204)


def _try_in(rules: Solitaire, text: str) -> sums.Try | None:
    version, _, move = text.partition(":")
    cards = rules.read_move(move).split("-") if move else []
    if len(cards) != 2:
        raise Malformed(Phrase("not a try"))
    return sums.tried(rules, number({"version": version}, "version", range(10**9)), *cards)
