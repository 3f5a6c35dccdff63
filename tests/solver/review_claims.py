"""Checks all that a review claims, by the engine, the solver and shuffles of its own.

`check` fails on a sentence that has no check here, so a new kind of sentence needs one.
"""

from collections import Counter
from functools import reduce
from itertools import islice, permutations, takewhile
from math import sqrt
from random import Random

from app.engine.cards import PACK
from app.engine.moves import HOME, STOCK, cards_of, ends
from app.engine.phrases import Phrase
from app.solver import coach
from app.solver.freecell.position import NUMBER, is_home, pack
from app.solver.freecell.reasons import purpose
from app.solver.freecell.search import explore
from app.solver.general.casual import choices
from app.solver.lucie.hindsight import most
from app.solver.review import positions

A_PROOF = 400_000  # positions
A_SHUFFLE = 4000
FEW_UNSEEN = 6  # cards, each of whose orders is tried
CHECKS = {}


def check(rules, deal, moves, found, shuffles=40):
    """Raises if any claim is false. Returns how many of each kind of claim there were."""
    game = Reviewed(rules, deal, moves, found, shuffles)
    assert len(found.verdicts) == len(moves) + 1
    assert (found.cause == "won") == (not rules.cards_left(game.tables[-1]))
    if found.cause == "unwinnable deal":
        assert game.verdict(game.tables[0]) == "unwinnable"
    elif found.cause == "won":
        for call in found.close_calls:
            game.check_close_call(call)
    elif found.last_chance is not None:
        game.check_loss()
    for one in found.rounds:
        if one.lesson:
            game.check_slip(one)
    return game.said + Counter([found.cause])


def sentences(phrase):
    if phrase is None:
        return []
    if phrase.code != "advice":
        return [phrase]
    return sentences(phrase.facts["step"]) + sentences(phrase.facts["outcome"])


def hidden_in(table):
    return [card for cards, n in zip(table.piles, table.unseen, strict=True) for card in cards[:n]]


def with_hidden(table, order):
    rest, piles = iter(order), zip(table.piles, table.unseen, strict=True)
    return table._replace(piles=tuple((*islice(rest, n), *cards[n:]) for cards, n in piles))


class Reviewed:
    """A game and its review, at one position: `table`, where `move` was played, not `better`."""

    def __init__(self, rules, deal, moves, found, shuffles):
        self.rules, self.deal, self.moves, self.found = rules, deal, moves, found
        self.tables, self.shuffles = positions(rules, deal, moves), shuffles
        self.expert, self.said = coach.adviser(rules), Counter()

    def look_at(self, step, comparison=None):
        self.table, self.rest = self.tables[step], self.moves[step:]
        self.move = self.rest[0] if self.rest else None
        self.better = comparison.better if comparison else ()

    def after(self, *moves, start=None):
        def play(table, move):
            assert move in self.rules.moves(table), move
            return self.rules.apply(table, move)

        return reduce(play, moves, start or self.table)

    def verdict(self, table, budget=A_PROOF):
        return self.expert.examine(table, budget).verdict

    def check_sentences(self, *phrases):
        for sentence in (it for phrase in phrases for it in sentences(phrase)):
            assert CHECKS[sentence.code](self, sentence), sentence
            self.said[sentence.code] += 1

    def check_loss(self):
        found, instead = self.found, self.found.instead
        self.look_at(found.last_chance, instead)
        assert self.better and self.better == found.win[: len(self.better)]
        assert self.better[0] != self.move
        assert not self.rules.cards_left(self.after(*found.win))
        assert (found.cause == "gave up") == (self.move is None)
        if instead.played:
            assert instead.played == self.rest[: len(instead.played)] and found.foresight
            assert self.verdict(self.after(self.move)) == "unwinnable"
        else:
            assert found.cause in ("gave up", "unknown")
        self.check_names_only_seen_cards(self.table if found.mistake else self.tables[-1])
        if self.rules.slug == "freecell" and instead.played:  # the coach's tests check its reasons
            first, why, *rest = sentences(instead.advice)
            assert why == purpose(self.table, found.win)
            self.check_sentences(first, *rest)
        else:
            self.check_sentences(instead.advice)
        self.check_sentences(instead.fault, found.foresight, found.coach, found.luck)
        if found.chances:
            self.check_chance(found.chances[0], (self.move,))
            self.check_chance(found.chances[1], self.foreseeable())

    def check_names_only_seen_cards(self, seen):
        found = self.found
        # Faces may repeat, so a card is given away only if no other like it has been seen.
        secret = Counter(hidden_in(seen))
        secret = {card for card in secret if secret[card] == self.rules.pack.count(card)}
        words = f"{found.instead.advice} {found.instead.fault} {found.luck}"
        for card in secret:
            assert (
                card not in " ".join(self.better)
                and str(Phrase("the card", card=card)) not in words
            )

    def check_slip(self, one):
        self.look_at(one.slip, one.lesson)
        assert one.lesson.played == (self.move,) and self.better == one.better[:1]
        assert home(self.after(*one.better)) == home(self.tables[one.start]) + one.most
        assert one.got < one.most and self.most_after(self.move) < most(self.table)
        self.check_sentences(one.lesson.advice, one.lesson.fault)
        self.said["left cards behind"] += 1

    def check_close_call(self, call):
        self.look_at(call.step)
        if call.trap:
            keenness = {move: keen for keen, move in choices(self.rules, self.table)}
            assert keenness[call.trap] == max(keenness.values()) and call.trap != self.move
            assert self.verdict(self.after(call.trap)) == "unwinnable"
            self.said["a trap"] += 1
        else:
            assert call.chance.tenths[1] <= 5
            self.check_chance(call.chance, (self.move,))
            self.said["saved by luck"] += 1

    def foreseeable(self):
        """The better moves, up to the first that shows a card."""
        counts = range(1, len(self.better))
        shows = (n for n in counts if self.after(*self.better[:n]).unseen != self.table.unseen)
        return self.better[: next(shows, None)]

    def every_order(self):
        return (with_hidden(self.table, it) for it in permutations(hidden_in(self.table)))

    def shuffled(self, count):
        chance, hidden = Random("not the review's seed"), hidden_in(self.table)
        for _ in range(count):
            table = with_hidden(self.table, chance.sample(hidden, len(hidden)))
            yield table._replace(deal=chance.randrange(1000, 10**6))

    def outcomes(self, tables, plan):
        ends_in = (reduce(self.rules.apply, plan, table) for table in tables)
        if self.rules.stock.kind == "redeal":
            return Counter(self.expert.outcome(table, 1) for table in ends_in)
        return Counter(self.verdict(table, A_SHUFFLE) for table in ends_in)

    def check_chance(self, chance, plan):
        """An exact one must agree exactly, and any other within four standard errors."""
        is_exact = chance.is_exact and sum(self.table.unseen) <= FEW_UNSEEN
        ours = self.outcomes(self.every_order() if is_exact else self.shuffled(self.shuffles), plan)
        low, high = ours["winnable"] / ours.total(), 1 - ours["unwinnable"] / ours.total()
        told_low, told_high = (
            chance.wins / chance.tried,
            (chance.wins + chance.unsure) / chance.tried,
        )
        mean = (low + high + told_low + told_high) / 4
        error = sqrt(mean * (1 - mean) * (1 / chance.tried + 1 / ours.total()))
        margin = 1e-9 + (0 if chance.is_exact else 4 * error)
        assert told_low - margin <= high and low <= told_high + margin, (chance, ours)
        self.said["a chance"] += 1

    def most_after(self, move):
        return home(self.table) if move == STOCK else most(self.after(move))

    def longest_run(self, table):
        """Of the cards that are face up in `self.table`."""
        hidden = hidden_in(self.table)
        plays = [it for it in self.rules.moves(table) if it != STOCK and it[:2] not in hidden]
        return max((1 + self.longest_run(self.rules.apply(table, it)) for it in plays), default=0)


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
