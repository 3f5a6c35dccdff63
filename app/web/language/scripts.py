"""The sentences that the scripts need, for what they must say before the server can."""

from functools import cache
from typing import Any

from app.engine.catalogue import GAMES
from app.engine.phrases import Phrase
from app.locales.english import ENGLISH
from app.locales.messages import Message, Texts, as_messages, counted
from app.web.language.wording import Language, Noun

MESSAGES: Texts = {
    "deal title": "{game}, deal {deal}",
    "the lesson": "The lesson",
    "a puzzle": "A puzzle",
    "about a deal": "{title}: {news}",
    "picked": "Picked the {card}.",
    "put back": "Put back.",
    "removed cards": "Removed {cards}.",
    "pressed consolidate": "Consolidated.",
    "taken back": "Taken back.",
    "will meet": "{pairs} will meet.",
    "will stay": "{pairs} will still touch.",
    "the ranks": "the {ranks}",
    "rank and rank": "the {one} and the {other}",
    "rank with rank": "{one} + {other}",
    "preview none": "None of these cards will touch a partner.",
    "preview too soon": "Remove a pair first, then peek at where the cards will land.",
    "as dealt": "The cards are already as they were dealt.",
    "not started": "There is nothing to give up: this deal hasn't been started.",
    "already over": "This game is already over.",
    "deal offline": "A new deal needs a connection.",
    "level offline": "Another difficulty needs a connection. New deal still works.",
    "moves first": "Your moves must be saved first. Try again in a moment.",
    "deal waits": "Waiting for Monte to answer. The new deal follows once your moves are saved.",
    "here it is": "Here it is now.",
    "held": "Your unsaved moves are kept until you rejoin.",
    "record missing": (
        "Monte can't find this game just now. Your unsaved moves are kept, in case it comes back."
    ),
    "later not played": counted(
        "{count} later move was not played.", "{count} later moves were not played."
    ),
    "not played": counted("{count} move was not played.", "{count} moves were not played."),
    "not saved": counted("{count} move is not saved yet.", "{count} moves are not saved yet."),
    "now saved": counted("{count} move is now saved.", "{count} moves are now saved."),
    "dropped": counted("{count} move was dropped.", "{count} moves were dropped."),
    "drop one": "Drop it",
    "drop": counted("Drop {count} move", "Drop {count} moves"),
    "keeps failing": "The server keeps failing to save a move.",
    "saving": "Saving…",
    "retrying": "Retrying…",
    "coach rests": "The coach needs a short rest.",
    "hint waits": "The hint is waiting.",
    "no connection": "No connection.",
    "wi-fi": "No answer: does the Wi-Fi need a sign-in?",
    "no answer": "The server isn't answering.",
    "won": "Board cleared!",
    "open": "Open",
    "waiting here": counted(
        "{count} move is waiting on this device, to be saved when Monte is back.",
        "{count} moves are waiting on this device, to be saved when Monte is back.",
    ),
    "no storage": (
        "Your saved moves are safe. "
        "This browser's storage is full or blocked, so it could keep no others."
    ),
    "choice saved": "Saved.",
    "choice not saved": "Your choice is not saved yet. It needs a connection.",
    "score": "Score {score}",
    "form offline": "That needs a connection. Try again when it is back.",
    "copied": "Link copied. Paste it to a friend.",
    "other step": "The board is not at that step.",
    "table not saved": "Not saved yet: the server can't reach its database. Retrying…",
    "table silent": "The table didn't answer. If nothing has changed here, try again.",
    "table quiet": "This table has gone quiet. Tap to catch up.",
    "reconnecting": "Reconnecting…",
    "seconds": "{seconds} s",
    "hours and minutes": "{hours} h {minutes} min",
    "cards left": counted("{count} card left", "{count} cards left"),
    "nowhere to go": "The {card} has nowhere to go.",
    "face down": "That card is face down. Move the cards on it to turn it up.",
    "choose a place": "Picked the {card}. Now choose where it goes.",
    "other places": "Or put it here:",
    "has other places": "It could go elsewhere: the button for that is after the cards.",
    "has a column": "The {card} already has a column of its own.",
    "put it on": "Put it on the {card} instead",
    "empty column": "Empty column",
    "tap again": "Now tap the card that you want.",
    "empty cell": "Cell",
    "moved": "Moved the {card}.",
    "pressed draw": "Turned the stock.",
    "pressed redeal": "Redealt.",
    "pressed row": "You dealt a row.",
    "card in pile": "{card}, {pile}",
    "worth": "worth {value}, {where}",
    "is covered": "covered",
    "on face-down cards": counted("on {count} face-down card", "on {count} face-down cards"),
    "tally": "{gone} gone, {showing} on the table, {unseen} in the stock",
    "turned up": "Turned up {cards}.",
    "waste shows": "The waste shows {cards}.",
    "started again": "Started again.",
    "cards left sentence": counted("{count} card left.", "{count} cards left."),
    "in the stock": "{count} in the stock.",
    "redeals left": counted("{figure} left", "{figure} left"),
    "finish": "Finish",
    "press finish": "Nothing is left to decide. Press Finish.",
    "ending cleared": "Board cleared!",
    "ending no moves": "No moves left.",
    "ending dead end": "No useful moves left.",
    "ending resigned": "You gave up.",
    "moves": counted("{count} move", "{count} moves"),
    "moves in time": "{moves} in {time}",
    "score cleared": "Board cleared: {score}.",
    "score with cards left": counted("{score}, {count} card left.", "{score}, {count} cards left."),
    "daily rescue": "Clear the board before you finish another game, and it becomes a win.",
    "daily title": "{game} daily, {day}",
    "grade easy": "Easy",
    "grade medium": "Medium",
    "grade hard": "Hard",
    "grade winnable": "Winnable",
    "hint offline": "A hint needs a connection.",
    "as last seen": "This is the game as this device last saw it.",
    "play anyway": "You can still play.",
    "played elsewhere": "This deal was also played on another device.",
    "kept as practice": counted(
        "Your {count} move here is kept as a practice game.",
        "Your {count} moves here are kept as a practice game.",
    ),
    "storage refused": "This browser's storage is full or blocked, so play needs a connection.",
    "keep page open": "Keep this page open: this browser's storage is full or blocked.",
    "install offer": "Keep Monte on this device, like an app.",
    "install": "Install",
    "install by hand": "To keep Monte as an app, press Share, then “Add to Home Screen”.",
    "played before": "Played Monte before?",
    "bring record": "Bring my record",
    "private link copied": "Copied. Keep this link to yourself.",
}
SHARED = (
    "the card",
    "covered",
    "already home",
    "home needs",
    "game moved on",
    "record moved on",
    "game too long",
    "cookies blocked",
)


def _forms(lang: Language, text: Message) -> str | dict[str, str]:
    """A counted message goes by the categories of the browser's Intl.PluralRules."""
    if not text.plural:
        return lang.translation(text)
    return {form: lang.translation(text, count) for form, count in _examples(lang).items()}


@cache
def _examples(lang: Language) -> dict[str, int]:
    """The lowest count of each category."""
    return {lang.locale.plural_form(count): count for count in range(200, 0, -1)}


def _with_gender(noun: str) -> str:
    return f"{noun}|{noun.gender}" if isinstance(noun, Noun) and noun.gender > 1 else noun


def words_for_scripts(lang: Language) -> dict[str, Any]:
    """By code. The nouns are those of the whole pack, so they give nothing away."""
    texts = as_messages(MESSAGES | {code: ENGLISH[code] for code in SHARED})
    words = {code: _forms(lang, text) for code, text in texts.items()}
    words |= {slug: lang.name(rules) for slug, rules in GAMES.items()}
    for card, name in lang.cards.items():
        words[f"card {card}"] = _with_gender(name)
        for code in (f"rank {card[0]}", f"ranks {card[0]}"):
            words[code] = _with_gender(lang.say(Phrase(code)))
    return words | {"locale": str(lang.locale).replace("_", "-")}
