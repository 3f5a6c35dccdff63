"""Reading a player's actions from a form, and saying how many of them were accepted."""

from urllib.parse import parse_qs

from fastapi import Request, Response

from app.engine.errors import Malformed
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.services.solitaire.playing import Action, OpenDeal
from app.web.errors import refused
from app.web.forms import optional_number, seconds, switch_in


def actions_in(
    request: Request, rules: Solitaire, command: str
) -> tuple[list[Action], Malformed | None]:
    """The command; or else the form's moves as far as they can be read, and why the next can't."""
    fields = parse_qs(request.scope["body"].decode(errors="replace"), keep_blank_values=True)
    texts = [command] if command else fields.get("move", [""])
    actions: list[Action] = []
    try:
        shared = {name: values[-1] for name, values in fields.items()}
        version, automatic = optional_number(shared, "version"), switch_in(shared, "automatic")
        waits, watches = (_times(fields, name, len(texts)) for name in ("waited", "watched"))
        for turn, text in enumerate(texts):
            move = command or rules.read_move(text)
            own_version = None if version is None else version + turn
            actions.append(Action(move, own_version, waits[turn] or 0, watches[turn], automatic))
    except Malformed as refusal:
        return actions, refusal
    return actions, None


def _times(fields: dict[str, list[str]], name: str, moves: int) -> list[float | None]:
    """A length of time for each move. One that is sent only once holds for them all."""
    texts = fields.get(name, [""])
    if len(texts) not in (1, moves):
        raise Malformed(Phrase("one for each move", field=name))
    times = [seconds({name: text}, name) if text.strip() else None for text in texts]
    return times if len(times) == moves else times * moves


def with_unreadable(opened: OpenDeal, unreadable: Malformed | None, accepted: int) -> OpenDeal:
    """Add the refusal of a move that could not be read, unless an earlier one was refused."""
    if opened.refusal or not unreadable:
        return opened
    return opened._replace(refusal=unreadable, accepted=accepted)


def as_answer(response: Response, opened: OpenDeal) -> Response:
    """The response, with the status of any refusal and the number of moves before it."""
    if opened.refusal:
        response.headers["monte-accepted"] = str(opened.accepted)
    return refused(response, opened.refusal)
