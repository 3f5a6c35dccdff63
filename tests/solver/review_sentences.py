"""A check for each kind of sentence that a review can say.

`CHECKS` has them by the sentence's code. Each takes a `Reviewed` game and the sentence, and
returns whether it is true.
"""

from collections import Counter
from itertools import islice, takewhile

from app.engine.cards import PACK
from app.engine.moves import HOME, STOCK, cards_of, ends
from app.solver import coach
from app.solver.freecell.position import NUMBER, is_home, pack
from app.solver.freecell.search import explore
from app.solver.lucie.hindsight import most

A_PROOF = 400_000  # positions
FEW_UNSEEN = 6  # cards, each of whose orders is tried
CHECKS = {}


def hidden_in(table):
    return [card for cards, n in zip(table.piles, table.unseen, strict=True) for card in cards[:n]]


def with_hidden(table, order):
    rest, piles = iter(order), zip(table.piles, table.unseen, strict=True)
    return table._replace(piles=tuple((*islice(rest, n), *cards[n:]) for cards, n in piles))


def home(table):
    return len(PACK) - sum(map(len, table.piles[:18]))


def cards_in(moves):
    return {card for move in moves for card in cards_of(move) or ends(move)[:1]}


def checks(*codes):
    return lambda function: CHECKS.update(dict.fromkeys(codes, function)) or function


# What to play instead


@checks("then it can be won")
def _(game, said):
    return game.better == game.found.win[: len(game.better)]


@checks("do put on", "do send home", "do put in a gap", "do put in a cell", "do play")
@checks("do move between columns", "do row", "do draw", "do redeal", "do consolidate")
def _(game, said):
    first = next((move for move in game.better if move != STOCK), STOCK)
    return said in map(game.rules.instruction, (first, *({game.better[-1]} & {STOCK})))


@checks("do take", "take first", "take instead", "take before turning")
@checks("take and leave", "leave and take", "leave instead of taking")
def _(game, said):
    take, leave = said.facts.get("take", ()), set(said.facts.get("leave", ()))
    if said.code in ("take first", "take before turning") and game.move != STOCK:
        return False
    is_all = list(take) == [move for move in game.better if move != STOCK]
    return is_all and leave <= cards_in(game.found.instead.played) - cards_in(game.better)


@checks("leave and turn")
def _(game, said):
    return set(game.better) == {STOCK} and set(said.facts["leave"]) == cards_in([game.move])


@checks("leave for now")
def _(game, said):
    is_later = game.move in game.better[1:]
    return is_later and said.facts["leave"] == [game.move[:2]]


@checks("through the stock")
def _(game, said):
    return game.better[0] == STOCK and game.rules.stock.kind == "draw"


@checks("go on to play")
def _(game, said):
    return [move for move in game.better if move != STOCK][1:][-1].startswith(said.facts["aim"])


@checks("then they meet", "keeps in hand")
def _(game, said):
    pair = "-".join(sorted(*said.facts.values()))
    ours, theirs = game.after(*game.better), game.after(*game.found.instead.played)
    is_new = pair not in game.rules.moves(game.table)
    is_gained = pair in game.rules.moves(ours) and pair not in game.rules.moves(theirs)
    return is_gained and is_new == (said.code == "then they meet")


# Whether anyone could have known


@checks("nothing was hidden")
def _(game, said):
    no_redeal = game.rules.stock.kind != "redeal" or not game.table.redeals
    return game.found.mistake and len(hidden_in(game.table)) <= 1 and no_redeal


@checks("no luck could save")
def _(game, said):
    is_few = sum(game.table.unseen) <= FEW_UNSEEN
    ours = game.outcomes(
        game.every_order() if is_few else game.shuffled(game.shuffles), [game.move]
    )
    return game.found.mistake and not ours["winnable"]


@checks("the cards in view told")
def _(game, said):
    """It was no hint, and it was either plainly wasteful or had the worse chance."""
    if not game.found.mistake or coach.hint(game.rules, game.table).move == game.move:
        return False
    if game.rules.stock.kind == "redeal":
        return game.most_after(game.move) < most(game.table)
    if game.rules.slug == "tripeaks" and game.move == STOCK:
        then = game.after(*game.better)
        if game.longest_run(then) or then.unseen != game.table.unseen:
            return True
    yours, other = game.found.chances or (None, None)
    return not yours or other.wins > yours.wins


@checks("it hung on hidden cards", "too hard to see")
def _(game, said):
    """With few cards unseen, one of their orders must win."""
    if said.code == "too hard to see" and coach.hint(game.rules, game.table).move != game.move:
        return False
    afters = (game.rules.apply(table, game.move) for table in game.every_order())
    can_win = sum(game.table.unseen) > FEW_UNSEEN or "winnable" in map(game.verdict, afters)
    return game.found.cause == "bad luck" and sum(game.table.unseen) > 1 and can_win


@checks("it hung on the redeal")
def _(game, said):
    return game.found.cause == "bad luck" and game.table.redeals


@checks("can't tell if it was luck")
def _(game, said):
    return game.found.cause == "unknown"


@checks("coach agrees")
def _(game, said):
    return coach.hint(game.rules, game.table).move == game.move


@checks("hints lose")
def _(game, said):
    table, met = game.table, set()
    while table not in met and game.rules.moves(table) and game.verdict(table) != "unwinnable":
        met.add(table)
        table = game.after(coach.hint(game.rules, table).move, start=table)
    is_another = coach.hint(game.rules, game.table).move != game.move
    return is_another and game.verdict(table) == "unwinnable"


# What the luck was


@checks("it turned up")
def _(game, said):
    shown = Counter(hidden_in(game.table)) - Counter(hidden_in(game.after(game.move)))
    return Counter(said.facts["came"]) <= shown


@checks("came")
def _(game, said):
    return STOCK in game.rest and said.facts["came"][0] == game.table.piles[-1][-1]


@checks("had to be dealt", "had not to be dealt")
def _(game, said):
    stock = game.table.piles[-1]

    def wins_if_next(card):
        table = with_hidden(game.table, sorted(stock, key=card.__eq__))
        return game.verdict(game.after(game.move, start=table)) == "winnable"

    good = set(filter(wins_if_next, stock))
    named = {card for card in stock if card[0] in said.facts["any_of"]}
    if said.code == "had not to be dealt":
        named = set(stock) - named
    is_right = good == named if "not" in said.code else good <= named
    odds = said.facts["cards"], said.facts["unseen"]
    return good and is_right and stock[-1] not in named and odds == (len(named), len(stock))


# FreeCell


@checks("did put on", "did send home", "did put in a gap", "did put in a cell", "did play")
@checks("did draw")
def _(game, said):
    return said == game.rules.report(game.move)


@checks("that lost")
def _(game, said):
    return game.verdict(game.after(game.move)) == "unwinnable"


@checks("filled the last cell", "filled the last column", "sent home too soon")
def _(game, said):
    (card, target), piles = ends(game.move), game.after(game.move).piles
    is_so = {
        "filled the last cell": target == "cell" and all(piles[8:12]),
        "filled the last column": target.isdigit() and all(piles[:8]),
        "sent home too soon": target == HOME,
    }
    return said.facts["moved"] == card and is_so[said.code]


@checks("could never get home")
def _(game, said):
    reached = explore(pack(game.after(game.move)), A_PROOF)
    return not any(is_home(position, NUMBER[said.facts["aim"]]) for position, _ in reached)


# Pyramid and TriPeaks


@checks("left no partner")
def _(game, said):
    ranks = {card[0] for card in cards_of(game.move)}
    is_hopeless = not game.outcomes(game.shuffled(5), [game.move])["winnable"]
    return set(said.facts["any_of"]) <= ranks and is_hopeless


@checks("needed as a link")
def _(game, said):
    win = game.found.win
    return game.move.startswith(said.facts["moved"]) and win[win.index(game.move) + 1] != STOCK


@checks("missed a run", "missed a longer run")
def _(game, said):
    ours = 1 + game.longest_run(game.after(*game.better))
    theirs = 1 if game.move == STOCK else 1 + game.longest_run(game.after(game.move))
    return game.better[0].startswith(said.facts["aim"]) and said.facts["count"] == ours > theirs


@checks("missed a hidden card")
def _(game, said):
    ours, theirs = (sum(game.after(it).unseen[:28]) for it in (game.better[0], game.move))
    return game.better[0].startswith(said.facts["aim"]) and ours < theirs


@checks("missed its turn")
def _(game, said):
    top = game.table.piles[game.rules.waste_pile][-1]
    return game.better[0].startswith(said.facts["aim"]) and said.facts["onto"] == top


# La Belle Lucie


@checks("redealt too soon")
def _(game, said):
    return game.move == STOCK and home(game.table) < most(game.table)


@checks("held a card")
def _(game, said):
    is_named = ends(game.move) == (said.facts["moved"], said.facts["onto"])
    return is_named and game.most_after(game.move) < most(game.table)


@checks("wins from there")
def _(game, said):
    return game.most_after(game.better[0]) == len(PACK)


@checks("more could go home", "more could go home at last")
def _(game, said):
    counts = [game.most_after(it) - home(game.table) for it in (game.better[0], game.move)]
    is_last = said.code.endswith("at last")
    return counts == [said.facts["count"], said.facts["fewer"]] and is_last != bool(
        game.table.redeals
    )


@checks("leave until the redeal")
def _(game, said):
    return set(said.facts["leave"]) == cards_in([game.move]) - cards_in(game.better)


@checks("redeal once home")
def _(game, said):
    return game.better[-2:] == (f"{said.facts['aim']}>{HOME}", STOCK)


@checks("needed no luck")
def _(game, said):
    return coach.autoplay(game.rules, game.deal).status == "won"


@checks("had to redeal early", "other cards had to go home")
def _(game, said):
    at_redeal = home(game.after(*takewhile(STOCK.__ne__, game.found.win)))
    return (at_redeal < most(game.table)) == (said.code == "had to redeal early")
