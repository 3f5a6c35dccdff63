"""The English for each code that a `Phrase` can have. The other catalogues translate these."""

from app.locales.building import BUILDING
from app.locales.challenges import CHALLENGES
from app.locales.coach import COACH
from app.locales.freecell import FREECELL
from app.locales.learning import LEARNING
from app.locales.messages import Texts, as_messages, by_rank, counted, word
from app.locales.peaks import PEAKS
from app.locales.requests import REQUESTS
from app.locales.review import REVIEW
from app.locales.spider import SPIDER

_CARDS: Texts = {
    **by_rank(
        "rank",
        "rank",
        "Ace, two, three, four, five, six, seven, eight, nine, ten, Jack, Queen, King",
    ),
    **by_rank(
        "ranks",
        "ranks",
        "Aces, twos, threes, fours, fives, sixes, sevens, eights, nines, tens, "
        "Jacks, Queens, Kings",
    ),
    **by_rank(
        "a rank",
        "any card of a rank",
        "an Ace, a 2, a 3, a 4, a 5, a 6, a 7, an 8, a 9, a 10, a Jack, a Queen, a King",
    ),
    "suit C": word("suit", "clubs"),
    "suit D": word("suit", "diamonds"),
    "suit H": word("suit", "hearts"),
    "suit S": word("suit", "spades"),
    "Spanish rank A": word("rank in the Spanish pack", "one"),
    "Spanish rank J": word("rank in the Spanish pack", "sota"),
    "Spanish rank Q": word("rank in the Spanish pack", "caballo"),
    "Spanish rank K": word("rank in the Spanish pack", "rey"),
    "Spanish suit C": word("suit in the Spanish pack", "clubs"),
    "Spanish suit D": word("suit in the Spanish pack", "coins"),
    "Spanish suit H": word("suit in the Spanish pack", "cups"),
    "Spanish suit S": word("suit in the Spanish pack", "swords"),
    "card": "{rank} of {suit}",
    "the card": "the {card}",
    "comma": word("in a list", "{first}, {rest}"),
    "and": word("in a list", "{first} and {rest}"),
    "or": word("in a list", "{first} or {rest}"),
    "with": word("the cards of a pair", "{first} with {rest}"),
}

_NAMES: Texts = {
    "monte-carlo": word("game", "Monte Carlo"),
    "thirteens": word("game", "Thirteens"),
    "nestor": word("game", "Nestor"),
    "simple-pairs": word("game", "Simple Pairs"),
    "klondike": word("game", "Klondike"),
    "klondike-3": word("game", "Klondike Draw 3"),
    "freecell": word("game", "FreeCell"),
    "spider": word("game", "Spider"),
    "spider-2": word("game", "Spider 2 Suits"),
    "spider-4": word("game", "Spider 4 Suits"),
    "pyramid": word("game", "Pyramid"),
    "tripeaks": word("game", "TriPeaks"),
    "la-belle-lucie": word("game", "La Belle Lucie"),
    "spanish-monte": word("game", "Spanish Monte"),
    "bot Owl": word("bot", "Owl"),
    "bot Bull": word("bot", "Bull"),
    "bot Fox": word("bot", "Fox"),
    "bot Magpie": word("bot", "Magpie"),
    "bot Heron": word("bot", "Heron"),
    "bot Boar": word("bot", "Boar"),
    "bot Lynx": word("bot", "Lynx"),
    "bot Hare": word("bot", "Hare"),
    "bot Wren": word("bot", "Wren"),
}

_PILES: Texts = {
    "pile column": "column {number}",
    "pile fan": "fan {number}",
    "pile grid": "row {row}, column {column}",
    "pile reserve": "reserve {number}",
    "pile cell": "cell {number}",
    "pile foundation": "foundation of {suit}",
    "pile waste": "waste",
    "pile stock": "stock",
}

_SOLITAIRE_REFUSALS: Texts = {
    "deal numbers": "A deal number is a whole number from 1 to {last}.",
    "deal too long": "That is too long to be a deal number. {allowed}",
    "not a deal": "That is not a deal number. {allowed}",
    "no such deal": "There is no deal {number}. {allowed}",
    "not a move": "That is not a move. A move looks like {examples}, stock, undo or redo.",
    "not legal": "That move can't be played here.",
    "nothing to undo": "There is nothing to undo.",
    "nothing to redo": "There is nothing to redo.",
    "game over": "This game is over.",
    "can't press none": "There is nothing to consolidate in this game.",
    "can't press consolidate": "There are no gaps to close. Remove a pair first.",
    "can't press refill": "The stock fills the gaps by itself.",
    "not on the table": "The {card} is not on the table.",
    "covered": "The {card} is covered.",
    "needs a partner": "The {card} needs a partner.",
    "not a pair": "The {one} and the {other} are not a pair.",
    "not outranked": "The {card} can go only while a higher card of its suit is free.",
    "wrong sum": "{high} + {low} = {total}; {a_rank} needs {partner}.",
    "leaves alone": "A King is 13 already, and leaves alone.",
    "pair apart": "Those {ranks} don't touch.",
    "cards apart": "The {one} and the {other} don't touch.",
    "record moved on": "Your record has moved on, and no longer holds that game.",
    "game moved on": "This game has moved on in another tab, or on another device.",
    "no game to branch from": "Those moves don't follow from any game of this deal.",
    "too much practice": "One deal can hold {most} games.",
    "game too long": "One game can hold {most} moves and undos. Start a new deal.",
    "other rules for game": (
        "This game was saved under rules that this version of Monte doesn't have. "
        "It has been left untouched, and you can still play other deals."
    ),
    "no practice game": "Your record has no such practice game.",
    "not finished": "Finish this deal first: only a game with a result can be reviewed.",
    "too few moves": counted(
        "That game had only {count} move.", "That game had only {count} moves."
    ),
    "no such puzzle": "A puzzle's number is a whole number from 1 to {last}.",
    "no such lesson": "The lesson has only {count} steps.",
    "no such mistake": "None of your puzzles comes from that deal.",
    "no win to show": "There is no win to show: none was found for this deal.",
    "no such replay": "There is no such replay. Its player may have deleted it.",
    "takes no skill": "{game} has no daily deal, challenge or review: no choice in it matters.",
    "not a date": "That is not a date. Write it like 2026-01-31.",
    "before dailies": "Daily deals go back to {day}.",
    "day not open": "The deal for {day} isn't open yet. Come back on the day.",
}

_HINTS: Texts = {
    "hopeless": "The board can't be cleared from here, but you can play on. {step}",
    # What to do, and what comes of it: each is a whole sentence.
    "advice": "{step} {outcome}",
    "do take": "Take {take}.",
    "take and consolidate": "Take {take}, then consolidate.",
    "take only": "Take only {take}, then consolidate.",
    "do consolidate": word("advice", "Consolidate."),
    "clears": "That clears the board.",
    "brings together": "That brings {meet} together.",
    "wins from there": "The board can be cleared from there.",
    "keeps in hand": "That keeps {leave} as a move for later.",
    "deals": counted("That deals {count} new card.", "That deals {count} new cards."),
    "closes the gaps": "That closes the gaps.",
    "leave for now": "Leave {leave} for now.",
    "saves a move": "Leave {leave}: a move that you save can get you out of trouble later.",
    "would keep apart": "Leave {leave}: taking more would keep {meet} apart.",
    "would part": "Leave {leave}: taking more would pull {meet} apart.",
    "others need them": "Leave {leave}: other cards may need a partner.",
    "lands better": "Leave {leave}: the coach likes where the cards land that way.",
}

_MILESTONES: Texts = {
    "first win": "Your very first win. Hooray!",
    "first win here": "Your first win at this game. Well done!",
    "every game won": "You have now won every solitaire here. Champion!",
    "streak reached": "{count} wins in a row. What a run!",
    "wins reached": "That makes {count} wins in all. Amazing!",
    "whole month": "You have won every daily deal of that month!",
    "fastest win": "Personal best: your fastest clean win!",
    "best streak": "Personal best: {count} wins in a row!",
}

_SPANISH_MONTE: Texts = {
    "side face": word("the gate is", "a face card"),
    "side plain": word("the gate is", "not a face card"),
    "side above": word("the gate is", "above six"),
    "side below": word("the gate is", "below six"),
    "side red": word("the gate is", "red"),
    "side black": word("the gate is", "black"),
    "phase lobby": "the match has not started",
    "phase cut": "the pack is being cut",
    "phase odds": "the banker is setting the odds",
    "phase bets": "bets are being placed",
    "phase gate": "the gate has been turned",
    "phase over": "the match is over",
    "can't start": "You can't start now: {phase}.",
    "can't cut": "You can't cut now: {phase}.",
    "can't set odds": "You can't set the odds now: {phase}.",
    "can't bet": "You can't bet now: {phase}.",
    "can't move on": "You can't move on now: {phase}.",
    "host starts": "Only the host can start the match.",
    "host ends": "Only the host can end the match.",
    "host removes": "Only the host can remove a player.",
    "match over": "This match is over.",
    "already here": "You are already here.",
    "not your cut": "It is not your turn to cut.",
    "cut range": "Cut between 1 and {most} cards from the top.",
    "banker sets odds": "Only the banker sets the odds.",
    "already asked": "You have already asked for the next coup.",
    "banker can't bet": "The banker doesn't bet.",
    "already ready": "You have already finished betting in this coup.",
    "purse too small": "That takes {stake} from your purse, which holds {purse}.",
    "already bet": "You have already bet in this coup.",
    "no cover": "The bank can't cover that. The largest stake that fits is {most}.",
    "no cover at all": "The bank can't cover any more on that layout.",
    "bad stake": "Your purse holds {most}, so stake a whole number from 1 to {most}.",
    "empty purse": "Your purse is empty, so there is nothing to stake.",
    "bad winnings": "What you would win must be a whole number from 1 to {most}.",
    "no taker": "Nobody could take that bet. The most that you can win is {most}.",
    "no taker at all": "No other punter has markers to bet against you.",
    "no colours": "The Spanish pack has no red and black suits.",
    "already offered": "You have already offered a side bet in this coup.",
    "no such offer": "There is no such side bet on offer.",
    "own offer": "You can't take your own side bet.",
    "offer taken": "That side bet has already been taken.",
    "can't refill": "Only a punter with an empty purse, no stake out and a bank can refill.",
    "removed": "The host has removed you from this table. You can still watch.",
    "already seated": "You already have a seat.",
    "table full": "This table is full. You can still watch.",
    "not a bot's seat": "That seat is not a bot's.",
    "no such player": "That player is not at the table.",
    "can't remove yourself": "You can't remove yourself: leave the table instead.",
    "no such table": (
        "There is no table with that code. A code has six letters and digits. A table whose "
        "match never began is removed after {days} days without use."
    ),
    "other rules for table": (
        "This table was opened under rules that this version of Monte doesn't have. "
        "It has been left untouched."
    ),
    "no seat": "You have no seat at this table.",
    "other coup": "That was for coup {meant}, and the table is at coup {coup}.",
    "table too long": "This table has gone on too long. End the match, and open another.",
    "bot still plays": "You take over this seat once the gate is turned.",
    "can't play again": "Only a player of a finished match can play again.",
    "too many members": "Too many people have come and gone at this table. Open another.",
    "name taken": (
        "Someone at this table is already called {name}. Pick another name or, if that is you, "
        "press “I already have a seat”."
    ),
    "name reserved": "Monte itself uses the name “{name}”. Pick another.",
    "enough reactions": "That is enough reactions for now.",
    "asked too often": "You have asked too many times at this table.",
    "no such claim": "That request is no longer waiting.",
    "not yours to answer": (
        "Only that seat's player can answer, or a host who was here from the start."
    ),
    "asker gone": "That request has lapsed. Refuse it, and have them ask again.",
    "not your seat": "That seat is not yours.",
    "no name": "Give a name, so that the others know who you are.",
    "name too long": "A name can have at most {most} characters.",
}

ENGLISH = as_messages(
    _CARDS
    | _NAMES
    | _PILES
    | _SOLITAIRE_REFUSALS
    | _HINTS
    | REVIEW
    | _MILESTONES
    | CHALLENGES
    | _SPANISH_MONTE
    | REQUESTS
    | BUILDING
    | COACH
    | FREECELL
    | SPIDER
    | PEAKS
    | LEARNING
)
