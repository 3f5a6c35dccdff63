"""The cookies that tell one visitor from another.

Some browsers withhold their cookies now and then. Such a request looks like a newcomer's, and is
given a new token. So a browser keeps each token twice: in `monte`, and in a spare cookie that is
named after the token, which no reply to another token can overwrite. When a request brings several
spares, their records are made one again.

People who take turns on one device are never merged: the tokens of all but the present player wait
in cookies of a third kind.
"""

from typing import Literal, NamedTuple

from starlette.datastructures import Headers
from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from starlette.types import Scope

from app.services.caller import Caller
from app.services.identity import hashed, is_token, new_token

COOKIE = "monte"
_LIFE = 400 * 24 * 60 * 60  # the longest that browsers allow


def device_id(token: str) -> str:
    """A short name for a token, which gives nothing of it away."""
    return hashed(token)[:8]


def device_of(caller: Caller) -> str:
    """The id of the token that a request came with, or "new" if it came with none."""
    return "new" if caller.is_new else device_id(caller.token)


def _spare_name(token: str, *, secure: bool) -> str:
    # The prefix stops a neighbouring subdomain from planting a spare, to be merged with the record.
    return f"{'__Host-' if secure else ''}{COOKIE}-{device_id(token)}"


def _waiting_name(token: str, *, secure: bool) -> str:
    return f"{_spare_name(token, secure=secure)}-waits"


class Jar(NamedTuple):
    """The tokens that a request came with."""

    main: str  # empty if it had none
    spares: list[str]  # the oldest first, as browsers send them
    waiting: list[str]  # of the other players on this device
    secure: bool

    @classmethod
    def of(cls, scope: Scope, headers: Headers) -> "Jar":
        cookies = cookie_parser(headers.get("cookie", ""))
        tokens = {name: value for name, value in cookies.items() if is_token(value)}
        secure = scope["scheme"] == "https"
        waiting = [it for name, it in tokens.items() if name == _waiting_name(it, secure=secure)]
        # A late reply to an earlier player may have set their cookies again.
        tokens = {name: it for name, it in tokens.items() if it not in waiting}
        spares = [it for name, it in tokens.items() if name == _spare_name(it, secure=secure)]
        return cls(tokens.get(COOKIE, ""), spares, waiting, secure)

    @property
    def tokens(self) -> list[str]:
        """The visitor's own. A `monte` with no spare was set by hand, and stands alone."""
        return [self.main] if self.main and self.main not in self.spares else self.spares

    def holds_only(self, token: str) -> bool:
        return self.main == token and self.spares == [token]

    def cookies_to_hold(self, token: str, *, spare_only: bool) -> list[str]:
        """The Set-Cookie values that leave the browser with this token, and no other."""
        kept = [] if spare_only else [self._cookie(COOKIE, token, _LIFE)]
        kept.append(self._cookie(_spare_name(token, secure=self.secure), token, _LIFE))
        others = (_spare_name(spare, secure=self.secure) for spare in self.spares if spare != token)
        return kept + [self._cookie(name, "", 0) for name in others]

    def cookies_to_keep_waiting(self, tokens: list[str]) -> list[str]:
        """The Set-Cookie values that leave these tokens waiting for their turn, and no others.

        Only the changes are sent, since a proxy limits the size of a reply's headers.
        """
        changes = {token: "" for token in self.waiting if token not in tokens}
        changes |= {token: token for token in tokens if token not in self.waiting}
        return [
            self._cookie(_waiting_name(token, secure=self.secure), value, _LIFE if value else 0)
            for token, value in changes.items()
        ]

    def _cookie(self, name: str, value: str, seconds: int) -> str:
        text = f"{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax"
        return f"{text}; Secure" if self.secure else text


def identify(scope: Scope, headers: Headers, jar: Jar) -> Caller:
    """Who is asking. A token exists before its player, so a repeated first move finds its game."""
    machinery, (host, _) = scope["app"].state, scope.get("client") or ("", 0)
    if jar.tokens:
        token, *others = jar.tokens
        return Caller(
            machinery, host, token, is_new=False, cookies_blocked=False, other_tokens=others
        )
    # Every page sets a cookie, so whoever comes from one of ours should have it.
    from_here = headers.get("referer", "").split("/")[2:3] == [headers.get("host")]
    return Caller(machinery, host, new_token(), is_new=True, cookies_blocked=from_here)


def cookies_for(caller: Caller, jar: Jar, headers: Headers) -> list[str]:
    """The Set-Cookie values of the reply."""
    if caller.other_tokens:
        return []  # the request did not get as far as choosing between them
    if jar.holds_only(caller.token) and "hx-request" in headers:
        return []  # pages renew them often enough
    # A browser may be withholding a `monte` that has no spare yet, so that must not be replaced.
    may_withhold = caller.is_new and headers.get("user-agent", "").startswith("Mozilla/")
    if may_withhold and caller.cookies_blocked and "text/html" not in headers.get("accept", ""):
        return []  # a script's retries would fill the browser with spares
    return jar.cookies_to_hold(caller.token, spare_only=may_withhold)


def order_waiting_moves(
    request: Request,
    response: Response,
    order: Literal["forget", "forget-held", "release", "turn"],
    value: str = "yes",
) -> Response:
    """Tells the browser's scripts what to do with their unsaved moves, before they send another.

    It is a cookie, so that it reaches every tab, and waits for a script that has yet to load.
    """
    secure = request.scope["scheme"] == "https"
    response.set_cookie(f"moves-{order}", value, max_age=_LIFE, secure=secure)
    return response
