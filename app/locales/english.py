"""The English for each code that a `Phrase` can have. The other catalogues translate these."""

from types import MappingProxyType

from app.locales.building import BUILDING
from app.locales.coach import COACH
from app.locales.messages import counted, sentence, word
from app.locales.requests import REQUESTS

_CARDS = {
    "rank A": word("rank", "Ace"),
    "rank 2": word("rank", "two"),
    "rank 3": word("rank", "three"),
    "rank 4": word("rank", "four"),
    "rank 5": word("rank", "five"),
    "rank 6": word("rank", "six"),
    "rank 7": word("rank", "seven"),
    "rank 8": word("rank", "eight"),
    "rank 9": word("rank", "nine"),
    "rank T": word("rank", "ten"),
    "rank J": word("rank", "Jack"),
    "rank Q": word("rank", "Queen"),
    "rank K": word("rank", "King"),
    "ranks A": word("ranks", "Aces"),
    "ranks 2": word("ranks", "twos"),
    "ranks 3": word("ranks", "threes"),
    "ranks 4": word("ranks", "fours"),
    "ranks 5": word("ranks", "fives"),
    "ranks 6": word("ranks", "sixes"),
    "ranks 7": word("ranks", "sevens"),
    "ranks 8": word("ranks", "eights"),
    "ranks 9": word("ranks", "nines"),
    "ranks T": word("ranks", "tens"),
    "ranks J": word("ranks", "Jacks"),
    "ranks Q": word("ranks", "Queens"),
    "ranks K": word("ranks", "Kings"),
    "a rank A": word("any card of a rank", "an Ace"),
    "a rank 2": word("any card of a rank", "a 2"),
    "a rank 3": word("any card of a rank", "a 3"),
    "a rank 4": word("any card of a rank", "a 4"),
    "a rank 5": word("any card of a rank", "a 5"),
    "a rank 6": word("any card of a rank", "a 6"),
    "a rank 7": word("any card of a rank", "a 7"),
    "a rank 8": word("any card of a rank", "an 8"),
    "a rank 9": word("any card of a rank", "a 9"),
    "a rank T": word("any card of a rank", "a 10"),
    "a rank J": word("any card of a rank", "a Jack"),
    "a rank Q": word("any card of a rank", "a Queen"),
    "a rank K": word("any card of a rank", "a King"),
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
    "card": sentence("{rank} of {suit}"),
    "the card": sentence("the {card}"),
    "comma": word("in a list", "{first}, {rest}"),
    "and": word("in a list", "{first} and {rest}"),
    "or": word("in a list", "{first} or {rest}"),
    "with": word("the cards of a pair", "{first} with {rest}"),
}

_NAMES = {
    "monte-carlo": word("game", "Monte Carlo"),
    "thirteens": word("game", "Thirteens"),
    "nestor": word("game", "Nestor"),
    "simple-pairs": word("game", "Simple Pairs"),
    "klondike": word("game", "Klondike"),
    "klondike-3": word("game", "Klondike Draw 3"),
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

_PILES = {
    "pile column": sentence("column {number}"),
    "pile fan": sentence("fan {number}"),
    "pile grid": sentence("row {row}, column {column}"),
    "pile reserve": sentence("reserve {number}"),
    "pile cell": sentence("cell {number}"),
    "pile foundation": sentence("foundation of {suit}"),
    "pile waste": sentence("waste"),
    "pile stock": sentence("stock"),
}

_SOLITAIRE_REFUSALS = {
    "deal numbers": sentence("A deal number is a whole number from 1 to {last}."),
    "deal too long": sentence("That is too long to be a deal number. {allowed}"),
    "not a deal": sentence("That is not a deal number. {allowed}"),
    "no such deal": sentence("There is no deal {number}. {allowed}"),
    "not a move": sentence("That is not a move. A move looks like 7H-7S, KD, stock, undo or redo."),
    "not legal": sentence("That move can't be played here."),
    "nothing to undo": sentence("There is nothing to undo."),
    "nothing to redo": sentence("There is nothing to redo."),
    "game over": sentence("This game is over."),
    "can't press none": sentence("There is nothing to consolidate in this game."),
    "can't press consolidate": sentence("There are no gaps to close. Remove a pair first."),
    "can't press refill": sentence("The stock fills the gaps by itself."),
    "not on the table": sentence("The {card} is not on the table."),
    "covered": sentence("The {card} is covered."),
    "needs a partner": sentence("The {card} needs a partner."),
    "not a pair": sentence("The {one} and the {other} are not a pair."),
    "not outranked": sentence("The {card} can go only while a higher card of its suit is free."),
    "wrong sum": sentence("{high} + {low} = {total}; {a_rank} needs {partner}."),
    "leaves alone": sentence("A King is 13 already, and leaves alone."),
    "pair apart": sentence("Those {ranks} don't touch."),
    "cards apart": sentence("The {one} and the {other} don't touch."),
    "record moved on": sentence("Your record has moved on, and no longer holds that game."),
    "game moved on": sentence("This game has moved on in another tab, or on another device."),
    "game too long": sentence("One game can hold {most} moves and undos. Start a new deal."),
    "other rules for game": sentence(
        "This game was saved under rules that this version of Monte doesn't have. "
        "It has been left untouched, and you can still play other deals."
    ),
    "no practice game": sentence("Your record has no such practice game."),
    "not finished": sentence("Finish this deal first: only a game with a result can be reviewed."),
    "too few moves": counted(
        "That game had only {count} move.", "That game had only {count} moves."
    ),
    "no such puzzle": sentence("A puzzle's number is a whole number from 1 to {last}."),
    "no such lesson": sentence("The lesson has only {count} steps."),
    "no such mistake": sentence("None of your puzzles comes from that deal."),
    "no win to show": sentence("There is no win to show: none was found for this deal."),
    "no such replay": sentence("There is no such replay. Its player may have deleted it."),
    "takes no skill": sentence(
        "{game} has no daily deal, challenge or review: no choice in it matters."
    ),
    "not a date": sentence("That is not a date. Write it like 2026-01-31."),
    "before dailies": sentence("Daily deals go back to {day}."),
    "day not open": sentence("The deal for {day} isn't open yet. Come back on the day."),
}

_HINTS = {
    "hopeless": sentence("The board can't be cleared from here, but you can play on. {step}"),
    "take and win": sentence("Take {take}: the board can still be cleared."),
    "take and free": sentence(
        "Take {take}: that frees {freed}, and the board can still be cleared."
    ),
    # What to do, and what comes of it: each is a whole sentence.
    "advice": sentence("{step} {outcome}"),
    "do take": sentence("Take {take}."),
    "take and consolidate": sentence("Take {take}, then consolidate."),
    "take, leave and consolidate": sentence("Take {take}, leave {leave}, then consolidate."),
    "take only": sentence("Take only {take}, then consolidate."),
    "leave and consolidate": sentence("Leave {leave}, and consolidate."),
    "leave all": sentence("Leave everything that could go, and consolidate."),
    "do consolidate": word("advice", "Consolidate."),
    "clears": sentence("That clears the board."),
    "brings together": sentence("That brings {meet} together."),
    "wins from there": sentence("The board can be cleared from there."),
    "keeps in hand": sentence("That keeps {leave} as a move for later."),
    "deals": counted("That deals {count} new card.", "That deals {count} new cards."),
    "nothing better": sentence("Nothing else looks better."),
}

_FINDINGS = {
    "lost it": sentence("Taking {played} lost the game."),
    "lost by consolidating": sentence("Consolidating here lost the game."),
    "find another way": sentence("Find another way, and you can win."),
    "look beyond hints": sentence("Another way wins. Hints can't see the stock, so may miss it."),
    "leave instead of taking": sentence("Leave {leave} on the table."),
    "take and leave": sentence("Leave {leave} on the table, and take {take}."),
    "take first": sentence("Take {take} before you consolidate."),
    "take instead": sentence("Take {take} instead."),
    "then they meet": sentence("Then {meet} will meet."),
    "then it can be won": sentence("Then the board can still be cleared."),
    "next": sentence("Next: take {coming}."),
    "you went on": sentence("Then you took {coming}."),
    "did take": sentence("You took {played}."),
    "you took and consolidated": sentence("You took {played}, then consolidated."),
    "did consolidate": sentence("You consolidated."),
    "coach agrees": sentence("The coach would have played the same."),
    "coach loses too": sentence("The coach's own choice would have lost too."),
    "close call": sentence(
        "Another choice kept the win, but with the stock hidden it didn't look clearly better."
    ),
    "had to be dealt": sentence(
        "With the rest of the stock as it lay, the next card had to be {any_of}. "
        "The chance of that was {cards} in {unseen}."
    ),
    "had not to be dealt": sentence(
        "With the rest of the stock as it lay, the next card could be anything but {any_of}. "
        "The chance of that was {cards} in {unseen}."
    ),
    "came": sentence("You got {came}."),
    "other orders": sentence(
        "It needed the stock in another order: a win was found in {winnable} of {tried} shuffles."
    ),
    "no order": sentence("After that move, no win was found in {tried} shuffles of the stock."),
}

_MILESTONES = {
    "first win": sentence("Your very first win. Hooray!"),
    "first win here": sentence("Your first win at this game. Well done!"),
    "every game won": sentence("You have now won every solitaire here. Champion!"),
    "streak reached": sentence("{count} wins in a row. What a run!"),
    "wins reached": sentence("That makes {count} wins in all. Amazing!"),
    "fastest win": sentence("Personal best: your fastest clean win!"),
    "best streak": sentence("Personal best: {count} wins in a row!"),
}

_CHALLENGES = {
    "no such challenge": sentence(
        "There is no such challenge. The link may be cut short, or its maker may have deleted it."
    ),
    "nothing to play": sentence("This deal has no first move, so it can't be a challenge."),
    "challenge full": sentence("This challenge is full: it takes {most} players."),
    "removed from challenge": sentence("The maker of this challenge has removed you from it."),
    "not in challenge": sentence("You are not in this challenge. Join it first."),
    "maker removes": sentence("Only the maker of a challenge can remove a player."),
    "leave instead": sentence("You can't remove yourself: leave the challenge instead."),
    "too many rounds": sentence("A group can play {most} rounds. Make a new challenge to go on."),
    "finish to watch": sentence(
        "Join this challenge and finish its deal first. Then you can watch."
    ),
    "no such entry": sentence("That player has no result in this challenge."),
}

_SPANISH_MONTE = {
    "side face": word("the gate is", "a face card"),
    "side plain": word("the gate is", "not a face card"),
    "side above": word("the gate is", "above six"),
    "side below": word("the gate is", "below six"),
    "side red": word("the gate is", "red"),
    "side black": word("the gate is", "black"),
    "phase lobby": sentence("the match has not started"),
    "phase cut": sentence("the pack is being cut"),
    "phase odds": sentence("the banker is setting the odds"),
    "phase bets": sentence("bets are being placed"),
    "phase gate": sentence("the gate has been turned"),
    "phase over": sentence("the match is over"),
    "can't start": sentence("You can't start now: {phase}."),
    "can't cut": sentence("You can't cut now: {phase}."),
    "can't set odds": sentence("You can't set the odds now: {phase}."),
    "can't bet": sentence("You can't bet now: {phase}."),
    "can't move on": sentence("You can't move on now: {phase}."),
    "host starts": sentence("Only the host can start the match."),
    "host ends": sentence("Only the host can end the match."),
    "host removes": sentence("Only the host can remove a player."),
    "match over": sentence("This match is over."),
    "already here": sentence("You are already here."),
    "not your cut": sentence("It is not your turn to cut."),
    "cut range": sentence("Cut between 1 and {most} cards from the top."),
    "banker sets odds": sentence("Only the banker sets the odds."),
    "already asked": sentence("You have already asked for the next coup."),
    "banker can't bet": sentence("The banker doesn't bet."),
    "already ready": sentence("You have already finished betting in this coup."),
    "purse too small": sentence("That takes {stake} from your purse, which holds {purse}."),
    "already bet": sentence("You have already bet in this coup."),
    "no cover": sentence("The bank can't cover that. The largest stake that fits is {most}."),
    "no cover at all": sentence("The bank can't cover any more on that layout."),
    "bad stake": sentence("Your purse holds {most}, so stake a whole number from 1 to {most}."),
    "empty purse": sentence("Your purse is empty, so there is nothing to stake."),
    "bad winnings": sentence("What you would win must be a whole number from 1 to {most}."),
    "no taker": sentence("Nobody could take that bet. The most that you can win is {most}."),
    "no taker at all": sentence("No other punter has markers to bet against you."),
    "no colours": sentence("The Spanish pack has no red and black suits."),
    "already offered": sentence("You have already offered a side bet in this coup."),
    "no such offer": sentence("There is no such side bet on offer."),
    "own offer": sentence("You can't take your own side bet."),
    "offer taken": sentence("That side bet has already been taken."),
    "can't refill": sentence(
        "Only a punter with an empty purse, no stake out and a bank can refill."
    ),
    "removed": sentence("The host has removed you from this table. You can still watch."),
    "already seated": sentence("You already have a seat."),
    "table full": sentence("This table is full. You can still watch."),
    "not a bot's seat": sentence("That seat is not a bot's."),
    "no such player": sentence("That player is not at the table."),
    "can't remove yourself": sentence("You can't remove yourself: leave the table instead."),
    "no such table": sentence(
        "There is no table with that code. A code has six letters and digits. A table whose "
        "match never began is removed after {days} days without use."
    ),
    "other rules for table": sentence(
        "This table was opened under rules that this version of Monte doesn't have. "
        "It has been left untouched."
    ),
    "no seat": sentence("You have no seat at this table."),
    "other coup": sentence("That was for coup {meant}, and the table is at coup {coup}."),
    "table too long": sentence("This table has gone on too long. End the match, and open another."),
    "bot still plays": sentence("You take over this seat once the gate is turned."),
    "can't play again": sentence("Only a player of a finished match can play again."),
    "too many members": sentence("Too many people have come and gone at this table. Open another."),
    "name taken": sentence(
        "Someone at this table is already called {name}. Pick another name or, if that is you, "
        "press “I already have a seat”."
    ),
    "name reserved": sentence("Monte itself uses the name “{name}”. Pick another."),
    "enough reactions": sentence("That is enough reactions for now."),
    "asked too often": sentence("You have asked too many times at this table."),
    "no such claim": sentence("That request is no longer waiting."),
    "not yours to answer": sentence(
        "Only that seat's player can answer, or a host who was here from the start."
    ),
    "asker gone": sentence("That request has lapsed. Refuse it, and have them ask again."),
    "not your seat": sentence("That seat is not yours."),
    "no name": sentence("Give a name, so that the others know who you are."),
    "name too long": sentence("A name can have at most {most} characters."),
}

ENGLISH = MappingProxyType(
    _CARDS
    | _NAMES
    | _PILES
    | _SOLITAIRE_REFUSALS
    | _HINTS
    | _FINDINGS
    | _MILESTONES
    | _CHALLENGES
    | _SPANISH_MONTE
    | REQUESTS
    | BUILDING
    | COACH
)
