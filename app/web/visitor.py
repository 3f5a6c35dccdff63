"""The cookie that tells one visitor from another."""

from typing import NamedTuple

from starlette.requests import cookie_parser

from app.services.identity import is_token, new_token

COOKIE = "monte"
_LIFE = 400 * 24 * 60 * 60  # the longest that browsers allow

BLOCKED = (
    "Monte needs one cookie to save moves. If your browser is blocking cookies, allow them; "
    "then reload."
)


class Visitor(NamedTuple):
    """A token exists before its player does, so that a repeated first move finds its game."""

    token: str
    is_new: bool
    cookies_blocked: bool

    @classmethod
    def from_headers(cls, headers: dict[bytes, bytes]) -> "Visitor":
        token = cookie_parser(headers.get(b"cookie", b"").decode("latin-1")).get(COOKIE, "")
        if is_token(token):
            return cls(token, is_new=False, cookies_blocked=False)
        # Every page sets the cookie, so whoever comes from one of ours should have it.
        came_from = headers.get(b"referer", b"").split(b"/")[2:3]
        return cls(new_token(), is_new=True, cookies_blocked=came_from == [headers.get(b"host")])

    def cookie(self, *, secure: bool) -> bytes:
        cookie = f"{COOKIE}={self.token}; Max-Age={_LIFE}; Path=/; HttpOnly; SameSite=Lax"
        return (cookie + "; Secure" if secure else cookie).encode()
