"""`monte solve` and `monte autoplay`: a line for each deal, and a summary."""

import json
import math
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from tqdm import tqdm

from app.engine.catalogue import GAMES, find_game
from app.engine.deals import parse_deal
from app.engine.errors import Malformed
from app.engine.moves import Move
from app.engine.solitaire import Solitaire
from app.engine.stocks import Draw
from app.errors import UsageError
from app.solver import coach

MOST_DEALS = 10_000_000

Outcome = tuple[str, Sequence[Move]]


def parse_deals(words: Sequence[str]) -> list[range]:
    """Read numbers and ranges: `7`, `1-2000`, `1 - 2,000`, `1..5`, `3,7,9`."""
    ranges = []
    for word in re.sub(r"(?<=\d)\s*(?:[-–]|\.\.)\s*(?=#?\d)", "-", " ".join(words)).split():
        # A comma before exactly three digits groups thousands; any other parts a list.
        for item in filter(None, re.split(r",(?!\d{3}(?!\d))", word)):
            first, dash, last = item.partition("-")
            try:
                start, end = parse_deal(first), parse_deal(last if dash else first)
            except Malformed as error:
                raise UsageError(f"{item[:60]}: {error}") from None
            if end < start:
                raise UsageError(f"{item}: a range goes from the lower number to the higher.")
            ranges.append(range(start, end + 1))
    if not 0 < sum(deals.stop - deals.start for deals in ranges) <= MOST_DEALS:
        raise UsageError(f"Give from 1 to {MOST_DEALS:,} deals at a time.")
    return ranges


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval for a rate."""
    z = 1.96
    centre = successes + z * z / 2
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max(0, centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)


def parse_budget(text: str) -> int:
    """Read a number of positions: `50000`, `50,000` or `50_000`."""
    if re.fullmatch(r"[0-9]{1,18}|[0-9]{1,3}([,_][0-9]{3}){1,5}", text.strip()) and (
        budget := int(text.replace(",", ""))
    ):
        return budget
    raise UsageError("--budget is a whole number of positions, from 1 up, such as 50000.")


def summary(success: str, successes: int, unknown: int, total: int) -> str:
    """Word a success rate. An unknown deal may go either way, so with any it has two bounds."""
    most = successes + unknown
    low, high = wilson_interval(successes, total)[0], wilson_interval(most, total)[1]
    counted, interval = f"{successes:,} of {total:,} {success}", f"{low:.1%} to {high:.1%}"
    if not unknown:
        return f"{counted}: {successes / total:.1%} (95% interval {interval})"
    # Rounded down, so that it never claims 100%.
    decided = (total - unknown) * 1000 // total / 1000
    return (
        f"{counted}, {unknown:,} unknown ({decided:.1%} decided): "
        f"between {successes / total:.1%} and {most / total:.1%} (95% interval {interval})"
    )


def solve(game: str, deals: Sequence[str], as_json: bool, budget: str | None = None) -> None:
    search = partial(coach.solve_deal, budget=None if budget is None else parse_budget(budget))
    _report(search, "verdict", "winnable", game, deals, as_json)


def autoplay(game: str, deals: Sequence[str], as_json: bool) -> None:
    def play(rules: Solitaire, deal: int) -> Outcome:
        played = coach.autoplay(rules, deal)
        return played.status, played.moves

    _report(play, "result", "won", game, deals, as_json)


def _in_lines(rules: Solitaire, moves: Sequence[Move]) -> str:
    """A line ends at each `stock`; or, where that only turns cards, at the last of a run."""
    line_end = r"stock (?!stock)" if isinstance(rules.stock, Draw) else "stock "
    return re.sub(line_end, "stock\n", " ".join(moves))


def _report(
    work: Callable[[Solitaire, int], Outcome],
    field: str,
    success: str,
    game: str,
    deals: Sequence[str],
    as_json: bool,
) -> None:
    rules = find_game(game)
    if rules is None:
        raise UsageError(f"There is no solitaire called {game[:60]}. Try {', '.join(GAMES)}.")
    ranges = parse_deals(deals)
    total, successes, unknown = sum(map(len, ranges)), 0, 0
    # disable=None shows the bar only on a terminal.
    bar = tqdm(chain(*ranges), total=total, unit=" deals", leave=False, disable=total == 1 or None)
    write = bar.write if sys.stdout.isatty() else print
    for deal in bar:
        outcome, moves = work(rules, deal)
        successes += outcome == success
        unknown += outcome == "unknown"
        if as_json:
            write(
                json.dumps({"game": rules.slug, "deal": str(deal), field: outcome, "moves": moves})
            )
        else:
            write(f"{rules.name} {deal}: {outcome}" + (f" in {len(moves)} moves" if moves else ""))
            if moves and total == 1:
                write(_in_lines(rules, moves))
    if total > 1:
        print(summary(success, successes, unknown, total), file=sys.stderr if as_json else None)
