"""Playing at a Spanish Monte table over HTTP."""

from tests.markup import HX, having, table

USUAL = {"cut": {"at": 9}, "odds": {"to": 1}}


async def open_table(host, **form):
    return (await host.post("/spanish-monte/tables", data=form)).headers["location"]


async def do(player, path, action, **fields):
    return await player.post(f"{path}/actions", data={"action": action, **fields}, headers=HX)


def mine(response):
    (seat,) = having(response, "data-you")
    return seat


def seats(response, attribute):
    """By seat number."""
    found = sorted(having(response, "data-seat"), key=lambda seat: seat["data-seat"])
    return [int(seat[f"data-{attribute}"]) for seat in found]


async def play_out(path, *players):
    """Nobody bets."""
    while (phase := table(await players[0].get(path))["data-phase"]) != "over":
        for player in players:
            action = {"bets": "ready", "gate": "next"}.get(phase, phase)
            await do(player, path, action, **USUAL.get(phase, {}))
