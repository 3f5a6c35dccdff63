"""Making, joining and reading a challenge."""

import re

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


async def rematch(player, link, **fields):
    return (await player.post(f"{link}/rematch", data=fields)).headers["location"]


async def standings(player, link):
    """Each entry's number, result, rank, cards left and aids, as one string."""
    keys = ("entry", "result", "rank", "cards-left", "aids")
    found = having(await player.get(link), "data-entry")
    return [" ".join(entry[f"data-{key}"] for key in keys).strip() for entry in found]


async def new_group(player, **fields):
    reply = await player.post("/challenges", data={"level": "any", **fields})
    assert reply.status_code == 303, reply.text
    return reply.headers["location"]


async def news(player, path="/games"):
    """The words of the line above a page."""
    banner = (await player.get(path)).text.partition('<aside id="news"')[2].partition("</a>")[0]
    return " ".join(re.sub("<[^>]*>", "", banner.partition(">")[2]).split())


async def progress(player, link):
    """The cards left of each entry that is playing and has begun, by its number."""
    found = having(await player.get(link), "data-progress")
    return {int(entry["data-entry"]): int(entry["data-progress"]) for entry in found}
