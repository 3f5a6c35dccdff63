"""What the scripts fetch and send so that play never waits: cards, supplies and a blank table."""

import hashlib
import time
from datetime import date
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from app.engine.deals import LAST_DEAL
from app.engine.figures import Figures
from app.engine.game import RESIGN, RESTART, Game
from app.engine.table import Table
from app.services.preferences import Preferences
from app.services.solitaire import practice, supplies
from app.services.solitaire.playing import OpenDeal
from app.services.solitaire.surroundings import Surroundings
from app.web.assets import FINGERPRINT
from app.web.context import addressed, caller, deal_path, origin, rules_named
from app.web.forms import level_in, number, read_form, read_query, seconds, switch_in
from app.web.rendering import language, partial, today
from app.web.solitaire.board import board_of
from app.web.solitaire.for_scripts import cards_of_deal, cards_script, trail_of
from app.web.solitaire.table_view import table_in_play

router = APIRouter()

# No deal has this number. The script puts a real one wherever a blank table has it.
BLANK_DEAL = LAST_DEAL * 10


@router.get("/{game}/{deal}/cards.js")
async def send_cards(request: Request) -> Response:
    rules, deal = addressed(request)
    script, headers = cards_script(rules, rules.deal(deal)), {"cache-control": "max-age=86400"}
    return Response(script, media_type="text/javascript", headers=headers)


@router.get("/{game}/blank")
async def blank_table(request: Request, game: str) -> Response:
    """A deal's page in the player's language and look, with no cards, figures or name."""
    rules = rules_named(game)
    opened = await caller(request).read(supplies.unplayed, rules)
    chosen, lang = _look_of(opened), language(request, opened.preferences)
    nothing = Surroundings(Figures(), 0, today(request), {}, None, None, None, [], False)
    board = board_of(lang, opened._replace(preferences=chosen), nothing)
    empty = Table(((),) * len(rules.piles), (0,) * len(rules.piles))
    board.table = table_in_play(rules, empty, {}, [], "", "")
    board.deal, board.path, board.is_blank = BLANK_DEAL, deal_path(rules, BLANK_DEAL), True
    board.message, board.stuck = "", False
    return partial(
        request,
        lang,
        "deal.html",
        board=board,
        preferences=chosen,
        back=board.path,
        here=board.path,
        origin=origin(request),
        cookies_blocked=False,
        contact=request.app.state.settings.contact,
    )


@router.get("/{game}/supplies")
async def send_supplies(request: Request, game: str) -> Response:
    """The game to resume and the dailies. A blank table is outdated once `edition` has changed."""
    found = await supplies.gather(caller(request), rules_named(game), today(request))
    unplayed = found.unplayed
    lang = language(request, unplayed.preferences)
    look = (_look_of(unplayed), unplayed.is_first, lang.code, origin(request))
    edition = hashlib.sha256(repr((FINGERPRINT, found.player_id, look)).encode()).hexdigest()[:12]
    return JSONResponse(
        {
            "edition": edition,
            "level": unplayed.preferences.level,
            "nextGrade": found.next_grade,
            "deals": [_as_kept(opened, day) for opened, day in found.deals],
            "played": found.played,
            "isComplete": found.is_complete,
        }
    )


@router.get("/{game}/spares")
async def send_spares(request: Request, game: str) -> Response:
    rules, level = rules_named(game), level_in(read_query(request)) or "winnable"
    found = await supplies.spare_deals(caller(request), rules, level)
    unplayed = (OpenDeal(Game.replay(rules, deal), Preferences()) for deal in found)
    return JSONResponse([_as_kept(it) | {"grade": found[it.game.deal]} for it in unplayed])


@router.post("/{game}/{deal}/practice")
async def keep_as_practice(request: Request) -> Response:
    """Keep the actions in `log`, and answer with the address of the practice game's review."""
    (rules, deal), form = addressed(request), read_form(request)
    texts = form.get("log", "").split()
    actions = [text if text in (RESTART, RESIGN) else rules.read_move(text) for text in texts]
    version = number(form, "version", range(10**9))
    branch = practice.Branch(
        version, actions, seconds(form, "seconds"), switch_in(form, "automatic")
    )
    attempt = await practice.keep(caller(request), rules, deal, branch)
    return PlainTextResponse(f"{deal_path(rules, deal)}/review?attempt={attempt}", 201)


def _look_of(opened: OpenDeal) -> Preferences:
    """The player's preferences, without those that are private."""
    return opened.preferences._replace(name="", tips_seen="")


def _as_kept(opened: OpenDeal, day: date | None = None) -> dict[str, Any]:
    """A game as `static/js/keeping/games.js` keeps it."""
    game, saved = opened.game, opened.saved
    return {
        "path": deal_path(game.rules, game.deal),
        "cards": cards_of_deal(game.rules, game.line[0].state),
        "trail": trail_of(game),
        "version": game.version,
        "standing": opened.standing,
        "seconds": saved.seconds if saved else 0,
        "isOver": not game.legal,
        "day": day and day.isoformat(),
        "idleSeconds": saved and time.time() - saved.played_at,
    }
