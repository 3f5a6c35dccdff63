"""Making, joining and reading a challenge."""

from tests.lines import WINS
from tests.markup import having

DEAL, LINE = WINS[0]
PATH = f"/monte-carlo/{DEAL}"


async def make(player, path=PATH, **fields):
    reply = await player.post(f"{path}/challenge", data=fields)
    assert reply.status_code == 303, reply.text
    return reply.headers["location"]


async def join(player, link, **fields):
    reply = await player.post(f"{link}/join", data=fields)
    assert reply.status_code == 303, reply.text
    return reply.headers["location"]


async def rematch(player, link):
    return (await player.post(f"{link}/rematch")).headers["location"]


async def standings(player, link):
    """Each entry's number, result, rank, cards left and aids, as one string."""
    keys = ("entry", "result", "rank", "cards-left", "aids")
    found = having(await player.get(link), "data-entry")
    return [" ".join(entry[f"data-{key}"] for key in keys).strip() for entry in found]
