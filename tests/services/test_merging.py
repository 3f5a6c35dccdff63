"""Merging against a model that knows only the published counting rules."""

import asyncio
from dataclasses import dataclass
from itertools import count

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.engine.figures import Figures
from app.machinery.shared import Shared
from app.services.identity import new_token
from app.services.record import exporting, merge_steps, ownership
from app.services.solitaire import finished, playing
from tests.lines import MONTE_CARLO, THIRTEENS, WINS, eager_deals, recount

DEALS = [(MONTE_CARLO, *win) for win in WINS[:2]] + [
    (THIRTEENS, *eager_deals(THIRTEENS, "won", 1)[0])
]
STEPS = ["move", "move", "win", "win", "give up", "give up", "see a win", "reset"]


@dataclass
class Played:
    device: int
    moves: int = 0
    played_at: int = 0
    outcome: str = ""  # "clean", "won" or "lost"
    ended_at: int = 0
    final_at: int | None = None
    was_reset: bool = False


def counts(one, other):
    """Of two games of one deal."""

    def rank(game, rival):
        in_vain = rival.outcome == "lost" and rival.final_at and rival.final_at < game.ended_at
        won = game.outcome in ("won", "clean")
        return (
            bool(game.outcome) and not game.was_reset,
            bool(game.outcome),
            (-1 if in_vain else 1) * won,
            -game.ended_at,
            game.moves,
            game.played_at,
        )

    return one if rank(one, other) > rank(other, one) else other


class Device:
    def __init__(self, number, database, clock):
        self.number, self.database, self.clock = number, database, clock
        self.token, self.games = new_token(), {}

    async def act(self, index, action):
        now = next(self.clock)
        opened = await self.database.write(
            playing.act, self.token, *DEALS[index][:2], [playing.Action(action)], now
        )
        assert not opened.refusal
        self.games[index].played_at = now
        return now

    async def join(self, key):
        owner_id = await self.database.write(ownership.begin_joining, self.token, key, 0)
        await merge_steps.finish(self.database, Shared(), owner_id)

    async def saved_games(self):
        ids = (await self.database.read(exporting.contents, self.token)).game_ids
        return [
            one.saved for one in await self.database.read(exporting.games_with, self.token, ids)
        ]

    async def do(self, index, step):
        rules, deal, line = DEALS[index]
        game = self.games.get(index)
        if step == "reset":
            await self.database.write(ownership.reset, self.token)
            for each in self.games.values():
                each.was_reset = bool(each.outcome)
        elif step == "see a win":
            if game and game.outcome == "lost":
                now = next(self.clock)
                game.final_at = game.final_at or now
                await self.database.write(
                    finished.accept_being_shown_a_win, self.token, rules, deal, now
                )
        elif not (game and game.outcome):
            game = self.games.setdefault(index, Played(self.number))
            for move in line[game.moves : None if step == "win" else game.moves + 1]:
                now, game.moves = await self.act(index, move), game.moves + 1
            if game.moves == len(line):
                game.outcome, game.ended_at = "clean", now
            elif step == "give up":
                game.outcome, game.ended_at = "lost", await self.act(index, "resign")
        elif step == "win" and game.outcome == "lost" and game.moves < len(line):
            latest = max(self.games.values(), key=lambda each: each.ended_at)
            for move in ("undo", *line[game.moves :]):
                now = await self.act(index, move)
            game.moves = len(line)
            if game is latest and not (game.final_at or game.was_reset):
                game.outcome, game.ended_at = "won", now


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.lists(
        st.tuples(st.integers(0, 1), st.integers(0, 2), st.sampled_from(STEPS)),
        min_size=4,
        max_size=14,
    )
)
@example([(0, 0, "move"), (0, 0, "move"), (1, 0, "move")])
@example([(0, 0, "give up"), (1, 0, "win")])
@example([(0, 0, "give up"), (0, 0, "see a win"), (1, 0, "win")])
@example([(0, 0, "give up"), (1, 0, "win"), (0, 0, "see a win")])
@example([(0, 0, "win"), (0, 0, "reset"), (1, 0, "give up")])
def test_a_merge_equals_a_recount_and_does_what_it_said(database, script):
    clock = count(1)
    devices = owner, joiner = Device(0, database, clock), Device(1, database, clock)

    async def run():
        for device, index, step in script:
            await devices[device].do(index, step)
        key = await database.write(ownership.private_key, owner.token, 0)
        await database.write(ownership.private_key, joiner.token, 0)
        said = await database.read(ownership.preview, joiner.token, key)
        before = [await device.saved_games() for device in devices]
        await joiner.join(key)
        assert await database.read(ownership.just_joined, joiner.token) == (True, said)
        figures = (await database.read(exporting.contents, joiner.token)).figures
        return said, before, await joiner.saved_games(), figures

    said, before, after, figures = asyncio.run(run())
    kept = joiner.games | owner.games
    shared = owner.games.keys() & joiner.games.keys()
    kept |= {index: counts(owner.games[index], joiner.games[index]) for index in shared}
    in_time = sorted(kept.items(), key=lambda item: item[1].ended_at)
    for scope in ("", "monte-carlo", "thirteens"):
        outcomes = [
            game.outcome
            for index, game in in_time
            if game.outcome and not game.was_reset and scope in ("", DEALS[index][0].slug)
        ]
        assert figures.get(scope, Figures())[:5] == recount(outcomes)

    whose = {saved.id: device for device in (0, 1) for saved in before[device]}
    assert {(s.game, s.deal): whose[s.id] for s in after if not s.attempt} == {
        (DEALS[index][0].slug, str(DEALS[index][1])): game.device for index, game in kept.items()
    }
    assert {s.id: s.log for s in after} == {s.id: s.log for b in before for s in b}
    assert (said.together, said.clashes) == (figures.get("", Figures()), len(shared))


@pytest.mark.anyio
@pytest.mark.parametrize("later_result", [False, True])
async def test_a_merge_says_when_it_ends_a_rescue(database, later_result):
    clock = count(1)
    owner, joiner = Device(0, database, clock), Device(1, database, clock)
    await joiner.do(0, "give up")
    await owner.do(1, "win" if later_result else "move")
    key = await database.write(ownership.private_key, owner.token, 0)
    said = await database.read(ownership.preview, joiner.token, key)
    assert said.rescues_ended == [("monte-carlo", str(DEALS[0][1]))] * later_result
    await joiner.join(key)
    ended = await database.read(finished.find, joiner.token, *DEALS[0][:2])
    assert ended.can_rescue != later_result
