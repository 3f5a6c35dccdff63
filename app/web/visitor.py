"""The cookie that tells one visitor from another."""

from starlette.requests import cookie_parser
from starlette.types import Scope

from app.services.caller import Caller
from app.services.identity import is_token, new_token

COOKIE = "monte"
_LIFE = 400 * 24 * 60 * 60  # the longest that browsers allow


def identify(scope: Scope, headers: dict[bytes, bytes]) -> Caller:
    """A token exists before its player does, so that a repeated first move finds its game."""
    machinery, (host, _) = scope["app"].state, scope.get("client") or ("", 0)
    token = cookie_parser(headers.get(b"cookie", b"").decode("latin-1")).get(COOKIE, "")
    if is_token(token):
        return Caller(machinery, host, token, is_new=False, cookies_blocked=False)
    # Every page sets the cookie, so whoever comes from one of ours should have it.
    from_here = headers.get(b"referer", b"").split(b"/")[2:3] == [headers.get(b"host")]
    return Caller(machinery, host, new_token(), is_new=True, cookies_blocked=from_here)


def cookie(token: str, *, secure: bool) -> bytes:
    text = f"{COOKIE}={token}; Max-Age={_LIFE}; Path=/; HttpOnly; SameSite=Lax"
    return (text + "; Secure" if secure else text).encode()
