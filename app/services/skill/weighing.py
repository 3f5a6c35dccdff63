"""Deciding what one result counts as for the rating."""

from itertools import takewhile
from typing import NamedTuple

from app.engine.game import HINT, RESTART, Game, kind_of
from app.engine.moves import UNDO
from app.machinery.searches import RATING
from app.services.caller import Caller
from app.services.challenges import finishes
from app.services.identity import find_player
from app.services.solitaire import results
from app.solver import levels
from app.solver.rating.helped import needed_no_rescue
from app.store import first_endings, games
from app.store.entries import Finish
from app.store.first_endings import FirstEnding
from app.store.games import SavedGame
from app.store.transaction import Tx


class _First(NamedTuple):
    """A player's first ending on a deal. After a merge, it may be in a game that is practice."""

    finish: Finish
    saved: SavedGame


async def weigh(caller: Caller, game_id: int) -> None:
    """Work out and store how hard a counted game's deal was, and how the rating takes it."""
    if not (first := await caller.read(_first_on_deal_of, game_id)):
        return
    searches, finish = caller.machinery.searches, first.finish
    game = results.replayed(first.saved, finish.length)
    ease, level = await searches.run(RATING, levels.ease_and_level, game.rules, game.deal)
    # A deal with no level may have no win, so losing it says nothing of the player.
    loss = "lost" if level else ""
    if finish.cards_left:
        rated_as = loss  # with help too, or one hint would excuse any loss
    elif finish.aids:
        # Otherwise an undo just before a dead end would wipe out the loss.
        question = game.rules, game.deal, _before_any_help(game).moves, game.moves
        rated_as = "" if await searches.run(RATING, needed_no_rescue, *question) else loss
    else:
        rated_as = "won" if finish.game_id == game_id else ""
    await caller.write(_store, game_id, finish, FirstEnding(ease, level, rated_as))


def _before_any_help(game: Game) -> Game:
    unaided = takewhile(lambda entry: kind_of(entry) not in (HINT, UNDO, RESTART), game.log)
    return game.as_at(len(list(unaided)))


def _first_on_deal_of(tx: Tx, token: str, game_id: int) -> _First | None:
    player = find_player(tx, token)
    counted = games.by_ids(tx, player.id, [game_id]).get(game_id) if player else None
    if not (player and counted):
        return None
    finish = finishes.first_finish(tx, player.id, counted.game, int(counted.deal))
    return _First(finish, games.by_id(tx, finish.game_id)) if finish else None


def _store(tx: Tx, token: str, game_id: int, weighed: Finish, ending: FirstEnding) -> None:
    """Unless a merge has since brought an earlier ending."""
    first = _first_on_deal_of(tx, token, game_id)
    if first and first.finish.game_id == weighed.game_id:
        first_endings.save(tx, game_id, ending)
