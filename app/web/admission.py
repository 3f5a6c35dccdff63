"""Applying the limits to a request."""

from ipaddress import IPv6Address, ip_address, ip_network

from fastapi import Request

from app.engine.errors import Illegal
from app.services.identity import find_player
from app.services.limits import Limits
from app.services.searches import Searches
from app.web.context import database, searches, visitor
from app.web.visitor import BLOCKED


def limits(request: Request) -> Limits:
    found: Limits = request.app.state.limits
    return found


def address(request: Request) -> str:
    """One IPv6 household has a whole /64 to pick addresses from."""
    host = request.client.host if request.client else ""
    try:
        parsed = ip_address(host)
    except ValueError:
        return host
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return host


async def player_token(request: Request) -> str:
    """The token to store something under, which may create a player."""
    who, allowed = visitor(request), limits(request)
    if who.cookies_blocked:
        raise Illegal(BLOCKED)  # what was stored could never be found again
    if allowed.scale and not allowed.admitted.get(who.token):
        if who.is_new or not await database(request).read(find_player, who.token):
            allowed.new_players.spend(address(request))
        allowed.admitted.put(who.token, True)
    return who.token


def own_search(request: Request) -> Searches:
    """The search pool, for one question on this player's allowance."""
    who = visitor(request)
    limits(request).searches.spend(address(request) if who.is_new else who.token)
    return searches(request)
