"""What is worth a cheer in a player's latest win."""

from itertools import groupby

from app.engine.catalogue import GAMES
from app.engine.figures import Figures
from app.engine.phrases import Phrase
from app.store import games
from app.store.games import SavedGame
from app.store.players import Player
from app.store.stats import OVERALL
from app.store.transaction import Tx

_STREAKS = (3, 5, 10, 20, 30, 50, 100)
_WINS = (10, 25, 50, 100, 250, 500, 1000)


def reached(tx: Tx, player: Player, saved: SavedGame, figures: dict[str, Figures]) -> list[Phrase]:
    """One milestone and one personal best at most. The figures speak only for the latest result."""
    result = saved.result
    if not (result and result.won and player.reset_place < result.place == player.latest_place):
        return []
    here, overall, cheers = figures[saved.game], figures[OVERALL], []
    streak = here.current_streak
    # After a reset, the figures can't tell whether a win is the first.
    is_first = here.wins == 1 and not player.reset_place
    if is_first and overall.wins == 1:
        cheers.append(Phrase("first win"))
    elif here.wins == 1 and all(figures.get(slug, Figures()).wins for slug in GAMES):
        cheers.append(Phrase("every game won"))
    elif is_first:
        cheers.append(Phrase("first win here"))
    elif streak in _STREAKS:
        cheers.append(Phrase("streak reached", count=streak))
    elif overall.wins in _WINS:
        cheers.append(Phrase("wins reached", count=overall.wins))
    if here.clean_wins > 1 and result.clean and result.seconds == here.fastest_clean:
        cheers.append(Phrase("fastest win"))
    elif streak == here.best_streak > 1 and streak not in _STREAKS:
        # The figures can't tell a new best from an equalled one. Few games get this far.
        left = games.cards_left(tx, player.id, saved.game, player.reset_place, here.played)
        earlier = list(left)[streak:]
        if all(lost or len(list(run)) < streak for lost, run in groupby(earlier, bool)):
            cheers.append(Phrase("best streak", count=streak))
    return cheers
