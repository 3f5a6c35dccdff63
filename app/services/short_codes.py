"""The six-character codes that people type, to join a group or a Spanish Monte table."""

import re
import secrets
import unicodedata

from app.store import invitations, tables
from app.store.transaction import Tx

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike
LENGTH = 6


def tidy(text: str) -> str:
    """Read a code, typed in any case or spacing, or pasted as the end of a link."""
    text = unicodedata.normalize("NFKC", text)
    last = text.partition("?")[0].rstrip("/ .)").rpartition("/")[2]
    return re.sub(r"[^A-Z0-9]", "", last.upper())[: LENGTH + 1]


def unused(tx: Tx, now: float) -> str:
    """Pick a code that no group and no table has."""
    while True:
        code = "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))
        is_a_tables = tables.find(tx, code) or tables.members_at(tx, code)
        if not (is_a_tables or invitations.find(tx, code, now)):
            return code
