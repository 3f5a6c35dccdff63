"""Who is playing. A device holds a token; the database holds only its hash."""

import hashlib
import re
import secrets

from app.engine.errors import Illegal
from app.engine.phrases import Phrase
from app.store import notices, players
from app.store.players import Player
from app.store.transaction import Tx

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


class SignedOut(Illegal):
    def __init__(self) -> None:
        super().__init__(Phrase("signed out"))


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def hashed(token: str) -> str:
    # A token has 256 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode()).hexdigest()


def find_player(tx: Tx, token: str) -> Player | None:
    return players.find(tx, hashed(token))


def is_signed_out(tx: Tx, token: str) -> bool:
    """Whether the device was signed out, and has neither rejoined nor chosen to stay apart."""
    return notices.find(tx, hashed(token), "signed out") is not None


def has_left_a_record(tx: Tx, token: str) -> bool:
    """Whether the device was signed out of a record that is still there, and has not rejoined."""
    return is_signed_out(tx, token) or notices.find(tx, hashed(token), "apart") is not None


def add_player(tx: Tx, token: str, now: float) -> Player:
    return players.add(tx, hashed(token), now)
