"""The lesson and the puzzles. They are played on the same board as a deal."""

from fastapi import APIRouter, HTTPException, Request, Response

from app.engine.cards import Card
from app.engine.catalogue import DEFAULT_GAME
from app.engine.deals import LAST_DEAL, parse_deal
from app.engine.errors import Malformed
from app.engine.game import HINT, RESTART
from app.engine.phrases import Phrase
from app.services.learning import progress, solving
from app.services.learning.kinds import LESSON, LESSON_STEPS, MISTAKE, PUZZLE, Exercise
from app.services.learning.solving import OpenExercise
from app.solver import puzzles
from app.web.context import caller, is_htmx, rules_named, see_other
from app.web.forms import read_query
from app.web.learning.prompts import is_dead_end, prompt
from app.web.rendering import language, page, partial
from app.web.solitaire.actions import actions_in, as_answer, with_unreadable
from app.web.solitaire.board import board_of
from app.web.solitaire.for_scripts import cards_script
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


@router.get("/{game}/puzzles")
async def list_puzzles(request: Request, game: str) -> Response:
    rules_named(game)
    if game != DEFAULT_GAME.slug:
        return see_other(f"/{DEFAULT_GAME.slug}/{PUZZLE}")
    done = await caller(request).read(progress.read)
    wanted = read_query(request).get("from")
    within = _number(wanted) if wanted else done.next_puzzle
    first = within - (within - 1) % puzzles.IN_A_SET
    numbers = range(first, min(first + puzzles.IN_A_SET, LAST_DEAL + 1))
    return await page(
        request,
        "learning/puzzles.html",
        deals=[(one.game, one.number) for one in done.mistakes],
        progress=done,
        numbers=[(number, puzzles.grade_of(number)) for number in numbers],
        has_more=numbers[-1] < LAST_DEAL,
        play_path=f"/{DEFAULT_GAME.slug}",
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
        if actions:
            found = await solving.act(caller(request), exercise, actions)
        else:
            found = await solving.look(caller(request), exercise)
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
    board.undos_to_choice = found.undos_to_choice if is_dead_end(found) else 0
    if line := prompt(lang, found):
        board.message, board.said = line, line if opened.hint else f"{board.said} {line}"
    elif not (game.legal or opened.refusal):
        board.said = (
            lang.gettext("No moves left.") if board.left else lang.gettext("Board cleared!")
        )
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
    return await page(
        request,
        "learning/exercise.html",
        deals=[(exercise.rules.slug, exercise.number)] if exercise.kind == MISTAKE else [],
        preferences=opened.preferences,
        hint_ends_rescue=await solving.hint_ends_rescue(caller(request), found.saved),
        **context,
    )
