"""`make weights`: fits the outlook's weights by self-play, starting from none.

Each position's estimate is moved toward those that followed it in its game, and in the end toward
the exact verdict (temporal-difference learning). No search has a budget, and nothing is left to
chance but the seeded deals and lapses, so every run writes the same file.
"""

from collections import Counter, defaultdict
from math import inf, sqrt
from pathlib import Path
from random import Random

from tqdm import tqdm

from app.engine.games.monte_carlo import CELLS
from app.solver.sliding import outlook, weights
from app.solver.sliding.grid import cells_of, stock_of
from app.solver.sliding.outlook import UNIT, Outlook
from app.solver.sliding.packed import encode, packing
from app.solver.sliding.rounds import greedy_round, rounds
from app.solver.sliding.search import Search
from tests.lines import MONTE_CARLO, THIRTEENS

FIRST_DEAL = 300_001
# The rules, the model, how many games, and the share of rounds in which every pair is taken.
# Such lapses lead to the positions of careless players, and to enough losses to learn from.
FITS = {
    "MONTE_CARLO": (MONTE_CARLO, outlook.MONTE_CARLO, 18_000, 0.1),
    "THIRTEENS": (THIRTEENS, outlook.THIRTEENS, 6_000, 0.4),
}
RATE = 0.15
# How much of a position's target comes from beyond the next estimate.
FORESIGHT = 0.3


def lessons(rules, model, deal, lapses):
    """Plays a deal, and gives each round's outlook, position and target."""
    pack, state, draw = packing(rules), rules.deal(deal), Random(f"lapses {deal}").random
    ranks, played = encode([*cells_of(state), *stock_of(state)]), []
    while len(ranks) > CELLS + 1 and (removals := pack.removals(ranks)):
        grid, stock = ranks[:CELLS], ranks[CELLS:]
        ahead = Outlook(pack, bytes(sorted(stock)), model)
        options = rounds(grid, removals, model.most_cards)[1:]
        score, best = max((ahead.score(known), known) for known, _ in options)
        known = greedy_round(grid, sorted(removals)) if draw() < lapses else best
        played.append((ahead, known, score, known != best))
        ranks = known + stock
    target = len(ranks) <= CELLS + 1 and Search(pack, inf).win(ranks) is not None
    for ahead, known, score, lapsed in reversed(played):
        yield ahead, known, target
        # What follows a lapse says nothing about the round that the coach would have played.
        target = score if lapsed else score + FORESIGHT * (target - score)


def add_slopes(ahead, known, target, on_lines, here):
    """How the log-likelihood of the target rises with each weight."""
    if (start := ahead.lines(known)) is None:
        return
    error = target - ahead.score(known)
    for sign in ahead.signs_here(known, start):
        here[sign] += error
    # A position counts once for each line through it. The half is the square root in the odds.
    step = {id(start): (start, error / 2 / start.total)}
    while step:
        following = {}
        for lines, share in step.values():
            slope = share * lines.promise
            for sign in lines.signs:
                on_lines[sign] += slope
            for after in lines.onward:
                following[id(after)] = after, share + following.get(id(after), (after, 0))[1]
        step = following


def fit(rules, model, games, lapses):
    model = model._replace(ahead=Counter(), here=Counter())
    exact, squares = defaultdict(float), defaultdict(lambda: 1.0)
    for game in tqdm(range(games), rules.name, disable=None):
        slopes = defaultdict(float), defaultdict(float)
        for lesson in lessons(rules, model, FIRST_DEAL + game, lapses):
            add_slopes(*lesson, *slopes)
        rate = RATE * (1.02 - game / games)
        # AdaGrad: a sign that is seldom seen takes longer steps.
        for side, rounded in enumerate((model.ahead, model.here)):
            for sign, slope in slopes[side].items():
                key = side, sign
                squares[key] += slope * slope
                exact[key] += rate * slope / sqrt(squares[key])
                rounded[sign] = round(exact[key] * UNIT)
    return model


def source(models):
    columns = [column for model in models for column in (model.ahead, model.here)]
    rows = {sign: tuple(it[sign] for it in columns) for sign in sorted(set().union(*columns))}
    lines = [f'    "{sign}": {row},' for sign, row in rows.items() if any(row)]
    return "\n".join([f'"""{weights.__doc__}"""', "", "WEIGHTS = {", *lines, "}", ""])


if __name__ == "__main__":
    Path(weights.__file__).write_text(source([fit(*how) for how in FITS.values()]))
