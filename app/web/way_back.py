"""The deal or table that a player left for a side page. Links hand it on, as `?back=`."""

import re
from urllib.parse import parse_qsl

from fastapi import Request

_OWN_PATH = re.compile(r"(/[A-Za-z0-9-]{1,40}){1,4}")
_OWN_ADDRESS = re.compile(r"(/[\w-][\w.%-]*)+(\?[\w=&%/.+-]*)?", re.ASCII)
_LANGUAGE = re.compile(r"(^|&)language=\w*")
_LONGEST_ADDRESS = 400


def own_address(text: str) -> str:
    """Like `own_path`, but of any page, and with its query."""
    return text if len(text) <= _LONGEST_ADDRESS and _OWN_ADDRESS.fullmatch(text) else ""


def this_page(request: Request) -> str:
    """The address that shows this page again. For the answer to a form, that of the form."""
    path, query = (request.scope[part].decode("latin-1") for part in ("raw_path", "query_string"))
    if request.method != "GET":
        came_from = request.headers.get("referer", "").split("/", 3)[3:]
        path, _, query = "/".join(["", *came_from]).partition("?")
    query = _LANGUAGE.sub("", query)  # or it would undo a change of language
    return own_address(f"{path}?{query}" if query else path) or own_address(path)


def own_path(text: str) -> str:
    """Return the text if it is a plain path on this site, and "" if not."""
    return text if _OWN_PATH.fullmatch(text) else ""


def way_back(request: Request) -> str:
    """Return the path in `?back=`. After a form's redirect, it is read from the Referer."""
    came_from = dict(parse_qsl(request.headers.get("referer", "").partition("?")[2]))
    return own_path(request.query_params.get("back") or came_from.get("back", ""))


def side(path: str, back: str) -> str:
    """The link to a side page."""
    return f"{path}{'&' if '?' in path else '?'}back={back}" if back else path


def to_game(slug: str, back: str) -> str:
    """The link to play a game: where the player was, if that is in this game."""
    return back if back.startswith(f"/{slug}/") else f"/{slug}"
