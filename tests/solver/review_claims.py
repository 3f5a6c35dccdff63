"""Checks all that a review claims, by the engine, the solver and shuffles of its own.

`check` fails on a sentence that has no check in `review_sentences.py`, so a new kind needs one.
"""

from collections import Counter
from functools import reduce
from itertools import permutations
from math import sqrt
from random import Random

from app.engine.moves import STOCK
from app.engine.phrases import Phrase
from app.solver import coach
from app.solver.freecell.reasons import purpose
from app.solver.general.casual import choices
from app.solver.lucie.hindsight import most
from app.solver.review import positions
from tests.solver.review_sentences import A_PROOF, CHECKS, FEW_UNSEEN, hidden_in, home, with_hidden

A_SHUFFLE = 4000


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
