"""The sentences that the scripts need, for what they must say before the server can."""

from typing import Any

from app.engine.catalogue import GAMES
from app.engine.phrases import Phrase
from app.locales.english import ENGLISH
from app.locales.messages import Message, counted, sentence
from app.web.language.wording import Language, Noun

MESSAGES = {
    "deal title": sentence("{game}, deal {deal}"),
    "the lesson": sentence("The lesson"),
    "a puzzle": sentence("A puzzle"),
    "about a deal": sentence("{title}: {news}"),
    "picked": sentence("Picked the {card}."),
    "put back": sentence("Put back."),
    "removed cards": sentence("Removed {cards}."),
    "pressed consolidate": sentence("Consolidated."),
    "taken back": sentence("Taken back."),
    "will meet": sentence("{pairs} will meet."),
    "will stay": sentence("{pairs} will still touch."),
    "the ranks": sentence("the {ranks}"),
    "rank and rank": sentence("the {one} and the {other}"),
    "rank with rank": sentence("{one} + {other}"),
    "preview none": sentence("None of these cards will touch a partner."),
    "preview too soon": sentence("Remove a pair first, then peek at where the cards will land."),
    "as dealt": sentence("The cards are already as they were dealt."),
    "not started": sentence("There is nothing to give up: this deal hasn't been started."),
    "already over": sentence("This game is already over."),
    "deal offline": sentence("A new deal needs a connection."),
    "deal waits": sentence(
        "Waiting for Monte to answer. The new deal follows once your moves are saved."
    ),
    "cards unknown": sentence("Wait a moment: Monte has to show where the cards are now."),
    "here it is": sentence("Here it is now."),
    "held": sentence("Your unsaved moves are kept until you rejoin."),
    "record missing": sentence(
        "Monte can't find this game just now. Your unsaved moves are kept, in case it comes back."
    ),
    "later not played": counted(
        "{count} later move was not played.", "{count} later moves were not played."
    ),
    "not played": counted("{count} move was not played.", "{count} moves were not played."),
    "not saved": counted("{count} move is not saved yet.", "{count} moves are not saved yet."),
    "now saved": counted("{count} move is now saved.", "{count} moves are now saved."),
    "dropped": counted("{count} move was dropped.", "{count} moves were dropped."),
    "drop one": sentence("Drop it"),
    "drop": counted("Drop {count} move", "Drop {count} moves"),
    "keeps failing": sentence("The server keeps failing to save a move."),
    "saving": sentence("Saving…"),
    "retrying": sentence("Retrying…"),
    "coach rests": sentence("The coach needs a short rest."),
    "hint waits": sentence("The hint is waiting."),
    "no connection": sentence("No connection."),
    "wi-fi": sentence("No answer: does the Wi-Fi need a sign-in?"),
    "no answer": sentence("The server isn't answering."),
    "won": sentence("You won!"),
    "open": sentence("Open"),
    "waiting here": counted(
        "{count} move is waiting on this device, to be saved when Monte is back.",
        "{count} moves are waiting on this device, to be saved when Monte is back.",
    ),
    "no storage": sentence(
        "Your saved moves are safe. This browser blocks storage, so it could keep no others."
    ),
    "form offline": sentence("That needs a connection. Nothing was changed."),
    "copied": sentence("Link copied. Paste it to a friend."),
    "other step": sentence("The board is not at that step."),
    "table not saved": sentence("Not saved yet: the server can't reach its database. Retrying…"),
    "table silent": sentence("The table didn't answer. If nothing has changed here, try again."),
    "table quiet": sentence("This table has gone quiet. Tap to catch up."),
    "reconnecting": sentence("Reconnecting to the table…"),
    "seconds": sentence("{seconds} s"),
    "hours and minutes": sentence("{hours} h {minutes} min"),
    "cards left": counted("{count} card left", "{count} cards left"),
    "nowhere to go": sentence("The {card} has nowhere to go."),
    "face down": sentence("That card is face down. Move the cards on it to turn it up."),
    "choose a place": sentence("Picked the {card}. Now choose where it goes."),
    "other places": sentence("Or put it here:"),
    "has other places": sentence("It could go elsewhere: the button for that is after the cards."),
    "has a column": sentence("The {card} already has a column of its own."),
    "put it on": sentence("Put it on the {card} instead"),
    "empty column": sentence("Empty column"),
    "moved": sentence("Moved the {card}."),
    "pressed draw": sentence("Turned the stock."),
    "pressed redeal": sentence("Redealt."),
    "pressed row": sentence("You dealt a row."),
    "card in pile": sentence("{card}, {pile}"),
}
SHARED = (
    "the card",
    "covered",
    "already home",
    "home needs",
    "stays home",
    "game moved on",
    "game too long",
    "cookies blocked",
)


def _forms(lang: Language, text: Message) -> str | dict[str, str]:
    """A counted message goes by the categories of the browser's Intl.PluralRules."""
    if not text.plural:
        return lang.translation(text)
    return {lang.locale.plural_form(n): lang.translation(text, n) for n in range(200, 0, -1)}


def _with_gender(noun: str) -> str:
    return f"{noun}|{noun.gender}" if isinstance(noun, Noun) and noun.gender > 1 else noun


def words_for_scripts(lang: Language) -> dict[str, Any]:
    """By code. The nouns are those of the whole pack, so they give nothing away."""
    texts = MESSAGES | {code: ENGLISH[code] for code in SHARED}
    words = {code: _forms(lang, text) for code, text in texts.items()}
    words |= {slug: lang.name(rules) for slug, rules in GAMES.items()}
    for card, name in lang.cards.items():
        words[f"card {card}"] = _with_gender(name)
        for code in (f"rank {card[0]}", f"ranks {card[0]}"):
            words[code] = _with_gender(lang.say(Phrase(code)))
    return words | {"locale": str(lang.locale).replace("_", "-")}
