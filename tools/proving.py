"""Writes the lists in `app/solver/proved/`: random deals that are proved winnable, with grades.

The candidates are seeded, so the lists are always the same. More candidates only add to their ends.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from app.engine.catalogue import GAMES
from app.solver.levels import pick_deals

FOLDER = Path(__file__).parents[1] / "app" / "solver" / "proved"
CANDIDATES = {"spider-2": 4000, "spider-4": 2400}


def candidates() -> Iterator[int]:
    """Numbers of 6 to 9 digits."""
    chance = Random(0).random
    while True:
        yield 100_000 + int(chance() * (10**9 - 100_000))


def proved(slug: str, tried: int) -> dict[int, str]:
    return pick_deals(GAMES[slug], "winnable", list(islice(candidates(), tried)), tried)


def main() -> None:
    for slug, tried in CANDIDATES.items():
        lines = [f"{deal} {grade}\n" for deal, grade in proved(slug, tried).items()]
        (FOLDER / f"{slug}.txt").write_text("".join(lines), encoding="ascii")
        print(f"{slug}: {len(lines):,} of {tried:,} deals", flush=True)


if __name__ == "__main__":
    main()
