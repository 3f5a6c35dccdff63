"""A group's results for a spreadsheet. Like the other downloads, it is in no player's language."""

from collections.abc import AsyncIterator, Iterator

from app.engine.catalogue import GAMES
from app.services.challenges import sums
from app.services.challenges.standings import Standings
from app.store.challenges import BEFORE_THE_START, Phase
from app.store.entries import Entry
from app.web.challenges.scoreboard import ranks_of
from app.web.downloads import UTF8_MARK, as_text, as_time, csv_lines

_COLUMNS = (
    *("Round", "Made (UTC)", "Game", "Deal", "Race", "Player", "Name", "Result", "Rank"),
    *("Cards left", "Hints", "Undos", "Restarts", "Moves", "Seconds", "Wrong sums"),
)


def _outcome(entry: Entry, rank: int | None, phase: Phase) -> tuple[object, ...]:
    if finish := entry.finish:
        seconds = None if finish.seconds is None else round(finish.seconds)
        helped = finish.hints, finish.undos, finish.restarts
        return finish.outcome, rank, finish.cards_left, *helped, finish.moves, seconds
    if phase == "over":
        return "did not race", *[None] * 7
    has_begun = entry.progress is not None or entry.wrong_sums
    return "playing" if has_begun else "not begun", None, entry.progress, *[None] * 5


def _rows(found: Standings) -> Iterator[tuple[object, ...]]:
    challenge = found.challenge
    game = GAMES[challenge.game].name if challenge.game in GAMES else challenge.game
    deal = "" if found.pulse.phase in BEFORE_THE_START else f"#{challenge.deal}"
    is_race = "yes" if challenge.is_race else "no"
    about = challenge.round, as_time(challenge.made_at), game, deal, is_race
    for entry, rank in zip(found.entries, ranks_of(it.score for it in found.entries), strict=True):
        wrong = " ".join(f"{high}+{low}" for high, low in sums.counted(entry.wrong_sums).elements())
        who = entry.number, entry.name and as_text(entry.name)
        yield *about, *who, *_outcome(entry, rank, found.pulse.phase), wrong and as_text(wrong)


async def as_csv(rounds: AsyncIterator[Standings], separator: str) -> AsyncIterator[str]:
    yield UTF8_MARK + csv_lines([_COLUMNS], separator)
    async for found in rounds:
        yield csv_lines(_rows(found), separator)
