"""The kinds of message that a `Phrase` can stand for."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Message(NamedTuple):
    text: str
    plural: str = ""  # if it depends on the fact called `count`
    context: str = ""  # tells apart two messages with the same text


# By code. Most are plain sentences.
Texts = dict[str, str | Message]


def counted(text: str, plural: str) -> Message:
    return Message(text, plural)


def word(context: str, text: str) -> Message:
    return Message(text, context=context)


def by_rank(code: str, context: str, words: str) -> Texts:
    """A word for each rank, from a list with commas that goes from Ace to King."""
    pairs = zip("A23456789TJQK", words.split(", "), strict=True)
    return {f"{code} {rank}": word(context, text) for rank, text in pairs}


def as_messages(texts: Texts) -> Mapping[str, Message]:
    return MappingProxyType(
        {code: Message(text) if isinstance(text, str) else text for code, text in texts.items()}
    )
