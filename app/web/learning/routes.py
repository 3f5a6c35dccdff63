"""The lesson and the puzzles. They are played on the same board as a deal."""

import time

from fastapi import APIRouter, HTTPException, Request, Response

from app.engine.cards import Card
from app.engine.catalogue import DEFAULT_GAME
from app.engine.deals import LAST_DEAL, parse_deal
from app.engine.errors import Illegal, Malformed
from app.engine.game import HINT, RESTART
from app.engine.phrases import Phrase
from app.services.learning import daily_puzzle, progress, solving
from app.services.learning.kinds import LESSON, LESSON_STEPS, MISTAKE, PUZZLE, Exercise
from app.services.learning.solving import OpenExercise
from app.services.solitaire import daily
from app.solver import mistake_kinds, puzzles
from app.web.context import caller, is_htmx, rules_named, see_other, with_cue
from app.web.forms import read_query
from app.web.learning.listing import listing_of, set_around
from app.web.learning.prompts import is_dead_end, put_into_words
from app.web.rendering import language, page, partial, today
from app.web.solitaire.actions import actions_in, as_answer, with_unreadable
from app.web.solitaire.board import board_of
from app.web.solitaire.for_scripts import cards_script
from app.web.solitaire.routes.daily import open_day
from app.web.way_back import side, way_back

router = APIRouter()

_FIRST_STEP = Exercise(DEFAULT_GAME, LESSON, 1)
_COMMANDS = {"moves": "", "restart": RESTART, "hint": HINT}


def _path(exercise: Exercise) -> str:
    return f"/{exercise.rules.slug}/{exercise.kind}/{exercise.number}"


def _number(text: str) -> int:
    try:
        return parse_deal(text)
    except Malformed:
        raise HTTPException(404, Phrase("no such puzzle", last=LAST_DEAL)) from None


def _addressed(request: Request, kind: str) -> Exercise:
    """Only mistakes come from other games than Monte Carlo."""
    rules = rules_named(request.path_params["game"])
    number = _number(request.path_params["number"])
    return Exercise(rules if kind == MISTAKE else DEFAULT_GAME, kind, number)


@router.get("/{game}/learn")
async def show_lesson(request: Request, game: str, pick: str = "") -> Response:
    rules_named(game)
    if game != DEFAULT_GAME.slug:
        return see_other(f"/{DEFAULT_GAME.slug}/{LESSON}")
    step = await solving.lesson_step(caller(request), _FIRST_STEP)
    return await _draw(request, step, await solving.look(caller(request), step), pick)


@router.post("/monte-carlo/learn")
async def start_lesson_again(request: Request) -> Response:
    await solving.start_lesson_again(caller(request), _FIRST_STEP)
    return see_other(side(_path(_FIRST_STEP), way_back(request)))


@router.get("/{game}/puzzles/daily")
async def todays_puzzle(request: Request, game: str) -> Response:
    response = await days_puzzle(game, daily.today(time.time()).isoformat())
    # The page's script moves on if the browser's date is not UTC's.
    return with_cue(request, response, "#today")


@router.get("/{game}/puzzles/daily/{day}")
async def days_puzzle(game: str, day: str) -> Response:
    rules_named(game)
    number = daily_puzzle.number_for(open_day(day, "before daily puzzles", "puzzle not open"))
    return see_other(_path(Exercise(DEFAULT_GAME, PUZZLE, number)))


@router.get("/{game}/puzzles")
async def list_puzzles(request: Request, game: str) -> Response:
    rules, query = rules_named(game), read_query(request)
    if not rules.takes_skill:
        return see_other(f"/{DEFAULT_GAME.slug}/{PUZZLE}")
    who, day, typed = caller(request), today(request), query.get("kind", "")
    kind = typed.strip(" .)]").lower()
    is_known = not kind or kind in mistake_kinds.KINDS
    done = await who.read(progress.read)
    listing = listing_of(done, rules, kind if is_known else "")
    within = _number(query["from"]) if query.get("from") else done.next_puzzle
    return await page(
        request,
        "learning/puzzles.html" if listing.is_front else "learning/mistakes.html",
        200 if is_known else 404,
        deals=[(one.game, one.number) for one in (*listing.own, *listing.others)],
        listing=listing,
        is_unknown_kind=not is_known,
        progress=done,
        numbers=set_around(within),
        last_number=LAST_DEAL,
        today=day,
        solved_today=await who.read(daily_puzzle.is_solved, day),
        play_path=f"/{rules.slug}",
    )


def _add_routes(kind: str) -> None:
    @router.get(f"/{{game}}/{kind}/{{number}}")
    async def show_exercise(request: Request, pick: str = "") -> Response:
        exercise = _addressed(request, kind)
        if request.scope["raw_path"] != _path(exercise).encode():
            return see_other(_path(exercise))
        return await _draw(request, exercise, await solving.look(caller(request), exercise), pick)

    @router.get(f"/{{game}}/{kind}/{{number}}/cards.js")
    async def send_cards(request: Request) -> Response:
        exercise = _addressed(request, kind)
        start = await solving.first_position(caller(request), exercise)
        return Response(cards_script(exercise.rules, start), media_type="text/javascript")

    @router.post(f"/{{game}}/{kind}/{{number}}/{{verb}}")
    async def act_on_exercise(request: Request, verb: str) -> Response:
        if verb not in _COMMANDS:
            raise HTTPException(404)
        exercise = _addressed(request, kind)
        actions, unreadable = actions_in(request, exercise.rules, _COMMANDS[verb])
        who = caller(request)
        try:
            found = await (
                solving.act(who, exercise, actions) if actions else solving.look(who, exercise)
            )
        except solving.NoSuchExercise as gone:
            # A page takes a 404 for a proxy's fault, and would send its move for ever.
            raise (Illegal(gone.reason) if is_htmx(request) else gone) from None
        found = found._replace(opened=with_unreadable(found.opened, unreadable, len(actions)))
        if not (is_htmx(request) or found.opened.refusal):
            return see_other(side(_path(exercise), way_back(request)))
        drawn = await _draw(request, exercise, found, as_reply=is_htmx(request))
        return as_answer(drawn, found.opened)


for _kind in (LESSON, PUZZLE, MISTAKE):
    _add_routes(_kind)


async def _draw(
    request: Request,
    exercise: Exercise,
    found: OpenExercise,
    picked: Card = "",
    *,
    as_reply: bool = False,
) -> Response:
    opened, game = found.opened, found.opened.game
    lang = language(request, opened.preferences)
    board = board_of(lang, opened, None, picked)
    board.path, board.stuck = _path(exercise), board.stuck and not is_dead_end(found)
    board.undos_to_choice = found.undos_to_choice if is_dead_end(found) or found.hint_failed else 0
    if not (picked and game.rules.takers):  # or the board is asking where that card goes
        put_into_words(lang, found, board)
    context = {
        "board": board,
        "back": way_back(request),
        "exercise": found.saved,
        "game": game,
        "grade": puzzles.grade_of(exercise.number),
        "last_step": len(LESSON_STEPS),
        "progress": await caller(request).read(progress.read) if game.status == "won" else None,
    }
    if as_reply:
        return partial(request, lang, "table/board.html", **context)
    day = daily_puzzle.day_of(exercise.number) if exercise.kind == PUZZLE else None
    return await page(
        request,
        "learning/exercise.html",
        day=day if day and daily.FIRST_DAY <= day <= daily.last_open_day(time.time()) else None,
        deals=[(exercise.rules.slug, exercise.number)] if exercise.kind == MISTAKE else [],
        preferences=opened.preferences,
        hint_ends_rescue=await solving.hint_ends_rescue(caller(request), found.saved),
        **context,
    )
