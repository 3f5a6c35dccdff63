"""How a saved game stands: whether it counts, can be resumed, or can still be rescued."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import OtherRules
from app.engine.figures import Figures
from app.engine.game import HINT, RESTART, Game, kind_of
from app.engine.moves import UNDO
from app.engine.phrases import Phrase
from app.machinery.limits import ACTIONS_A_GAME
from app.services import preferences
from app.store import games
from app.store.games import Result, SavedGame
from app.store.players import Player
from app.store.replays import SavedReplay
from app.store.transaction import Tx

# new: no move yet. counts: on its way to a result. decided: the position that is the result.
# rescue: play after a loss that a win would still overturn. practice: any other later play.
Standing = Literal["new", "counts", "decided", "rescue", "practice"]


class Aids(NamedTuple):
    hints: int
    undos: int
    restarts: int


def aids_in(log: Sequence[str]) -> Aids:
    kinds = [kind_of(entry) for entry in log]
    return Aids(*map(kinds.count, (HINT, UNDO, RESTART)))


def can_replay(saved: SavedGame | SavedReplay) -> bool:
    """Not if another release saved it, with a game or a version of its rules that we lack."""
    return saved.game in GAMES and saved.rules_version == GAMES[saved.game].version


def check_rules(saved: SavedGame | SavedReplay) -> None:
    if not can_replay(saved):
        raise OtherRules(Phrase("other rules for game"))


def replayed(saved: SavedGame | SavedReplay, length: int | None = None) -> Game:
    """After that many entries of its log, or all of them."""
    check_rules(saved)
    return Game.replay(GAMES[saved.game], int(saved.deal), saved.log.split()[:length])


def is_open_loss(saved: SavedGame) -> bool:
    """A loss that no winning line has made final."""
    return saved.result is not None and not saved.result.won and saved.shown_at is None


def log_is_full(saved: SavedGame) -> bool:
    """Whether its log has reached the limit, so that it can only be given up."""
    return saved.log.count(" ") + 1 >= ACTIONS_A_GAME


def can_rescue(player: Player, saved: SavedGame) -> bool:
    """Whether clearing the board now would turn the game's loss into a win."""
    place = saved.result.place if saved.result else 0
    is_latest = player.reset_place < place == player.latest_place
    if not (is_latest and is_open_loss(saved)):
        return False
    return not (preferences.of(player).classic or log_is_full(saved))


def without_rescue(tx: Tx, player: Player, versions: dict[str, int], most: int) -> list[SavedGame]:
    """Unfinished games that can be played on, of these games and versions of their rules."""
    return games.unfinished(tx, player.id, versions, most, ACTIONS_A_GAME)


def rescue_under_way(tx: Tx, player: Player) -> SavedGame | None:
    for saved in games.recent(tx, player.id, None, player.reset_place, 1):
        if can_rescue(player, saved) and can_replay(saved) and replayed(saved).legal:
            return saved
    return None


def with_rescue(tx: Tx, player: Player, found: list[SavedGame]) -> list[SavedGame]:
    """Unfinished games, and a rescue if one is under way: the latest played first."""
    rescue = rescue_under_way(tx, player)
    return sorted([*found, rescue] if rescue else found, key=lambda saved: -saved.played_at)


def unfinished(tx: Tx, player: Player, game: str | None, most: int) -> list[SavedGame]:
    """Games to resume, of one game or of all."""
    versions = {slug: rules.version for slug, rules in GAMES.items() if game in (None, slug)}
    found = with_rescue(tx, player, without_rescue(tx, player, versions, most))
    return [saved for saved in found if game in (None, saved.game)][:most]


def standing(player: Player, saved: SavedGame, game: Game) -> Standing:
    if saved.result is None:
        return "counts"
    if saved.result.length == game.version:
        return "decided"
    return "rescue" if can_rescue(player, saved) else "practice"


def result_of(ended: Game, at: float, place: int, seconds: float) -> Result:
    return Result(
        outcome=ended.status,
        at=at,
        place=place,
        length=ended.version,
        seconds=seconds,
        moves=len(ended.moves),
        cards_left=ended.rules.cards_left(ended.state),
        clean=int(ended.status == "won" and ended.clean),
        score=ended.score,
    )


def counted(figures: Figures, result: Result) -> Figures:
    figures = figures.with_play(result.seconds, result.score, result.moves if result.won else None)
    if result.won:
        return figures.after_win(clean=bool(result.clean), seconds=result.seconds)
    return figures.after_loss()
