"""What counts: turning finished games into results, and results into figures."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.engine.catalogue import GAMES
from app.engine.errors import OtherRules
from app.engine.figures import Figures
from app.engine.game import HINT, RESTART, Game
from app.engine.moves import UNDO
from app.engine.phrases import Phrase
from app.store import dailies, games, players, stats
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
    return Aids(*map(log.count, (HINT, UNDO, RESTART)))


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


def can_rescue(player: Player, saved: SavedGame) -> bool:
    place = saved.result.place if saved.result else 0
    return is_open_loss(saved) and player.reset_place < place == player.latest_place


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
    found = with_rescue(tx, player, games.unfinished(tx, player.id, versions, most))
    return [saved for saved in found if game in (None, saved.game)][:most]


def standing(player: Player, saved: SavedGame, game: Game) -> Standing:
    if saved.result is None:
        return "counts"
    if saved.result.length == game.version:
        return "decided"
    return "rescue" if can_rescue(player, saved) else "practice"


def counted(figures: Figures, result: Result) -> Figures:
    if result.won:
        return figures.after_win(clean=bool(result.clean), seconds=result.seconds)
    return figures.after_loss()


def record(tx: Tx, player: Player, saved: SavedGame, game: Game) -> tuple[Player, SavedGame]:
    """Count a game that has just ended, unless it was practice."""
    won = game.status == "won"
    rescued = won and can_rescue(player, saved)
    if saved.result and not rescued:
        return player, saved
    if saved.result:
        games.keep_loss(tx, saved.id, saved.result)
    else:
        player = player._replace(latest_place=player.latest_place + 1)
        players.save(tx, player)
    result = Result(
        outcome=game.status,
        at=saved.played_at,
        place=player.latest_place,
        length=game.version,
        seconds=saved.seconds,
        moves=len(game.moves),
        cards_left=game.rules.cards_left(game.state),
        clean=int(won and game.clean),
    )
    games.save_result(tx, saved.id, result)
    before = stats.find(tx, player.id)
    for scope in (saved.game, stats.OVERALL):
        figures = before.get(scope, Figures())
        figures = figures.without_latest_loss() if rescued else figures
        stats.save(tx, player.id, scope, counted(figures, result))
    decided = saved._replace(result=result)
    dailies.recount(tx, dailies.marks_in(saved), dailies.marks_in(decided))
    return player, decided
