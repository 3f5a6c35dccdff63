"""How results add up to a player's figures."""

from collections.abc import Iterable
from typing import NamedTuple


class Figures(NamedTuple):
    wins: int = 0
    losses: int = 0
    current_streak: int = 0
    best_streak: int = 0
    clean_wins: int = 0
    # The streak that the latest loss ended: a rescue takes it up again.
    broken_streak: int = 0
    fastest_clean: float | None = None  # seconds
    fewest_moves: int | None = None  # in a win
    best_score: int | None = None
    seconds: int = 0  # played, in all

    @property
    def played(self) -> int:
        return self.wins + self.losses

    @property
    def win_percentage(self) -> int:
        """Rounded half up, but never to 100 with a loss or to 0 with a win."""
        if not self.wins or not self.losses:
            return 100 if self.wins else 0
        return min(99, max(1, (200 * self.wins + self.played) // (2 * self.played)))

    @property
    def average_seconds(self) -> float:
        return self.seconds / self.played if self.played else 0

    def with_play(self, seconds: float, score: int | None, moves_to_win: int | None) -> "Figures":
        """With one more game's time, and its score and moves if they are the best so far."""
        scores = [it for it in (self.best_score, score) if it is not None]
        moves = [it for it in (self.fewest_moves, moves_to_win) if it is not None]
        return self._replace(
            seconds=self.seconds + round(seconds),
            best_score=max(scores, default=None),
            fewest_moves=min(moves, default=None),
        )

    def after_loss(self) -> "Figures":
        return self._replace(
            losses=self.losses + 1, current_streak=0, broken_streak=self.current_streak
        )

    def after_win(self, *, clean: bool, seconds: float) -> "Figures":
        streak = self.current_streak + 1
        fastest = self.fastest_clean
        if clean and (fastest is None or seconds < fastest):
            fastest = seconds
        return self._replace(
            wins=self.wins + 1,
            current_streak=streak,
            best_streak=max(self.best_streak, streak),
            clean_wins=self.clean_wins + clean,
            broken_streak=0,
            fastest_clean=fastest,
        )

    def with_streaks_of(self, wins: Iterable[bool]) -> "Figures":
        """With the streaks counted again, from whether each result was a win, in order."""
        current = best = broken = 0
        for won in wins:
            current, broken = (current + 1, 0) if won else (0, current)
            best = max(best, current)
        return self._replace(current_streak=current, best_streak=best, broken_streak=broken)

    def without_latest_loss(self, seconds: float) -> "Figures":
        """`seconds` is how long that game had taken."""
        return self._replace(
            losses=self.losses - 1,
            current_streak=self.broken_streak,
            seconds=max(0, self.seconds - round(seconds)),
        )
