"""The transactions of play: opening a deal, and acting on it."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.catalogue import DEFAULT_GAME, GAMES
from app.engine.errors import Illegal, Refusal
from app.engine.game import Game
from app.engine.moves import Move
from app.engine.phrases import Phrase
from app.engine.solitaire import Solitaire
from app.machinery.limits import ACTIONS_A_GAME
from app.services import preferences
from app.services.challenges import finishes, sums
from app.services.identity import SignedOut, add_player, find_player, is_signed_out
from app.services.preferences import Preferences
from app.services.solitaire import counting, results
from app.solver.answers import Hint, Verdict
from app.store import games, players
from app.store.games import SavedGame
from app.store.players import Player
from app.store.transaction import Tx

# The most that one pause between two actions adds to the time played, in seconds.
LONGEST_PAUSE = 120
# How far back a move that arrives late can be dated, in seconds.
LONGEST_WAIT = 90 * 24 * 60 * 60


class Action(NamedTuple):
    text: str  # a move, or undo, redo, restart, resign or hint
    version: int | None = None  # of the board that it was chosen on
    waited: float = 0  # seconds since it was made
    watched: float | None = None  # seconds that the table was in view since the action before
    automatic: bool | None = None  # whether moves played themselves, whatever is preferred now


class Mistake(NamedTuple):
    step: int  # the moves made before it
    move: Move
    # If nobody could have known that it would lose: what wins instead, which no hint may find.
    lucky_way: tuple[Move, ...] = ()


class OpenDeal(NamedTuple):
    """A player at a deal."""

    game: Game
    preferences: Preferences
    standing: results.Standing = "new"
    can_rescue: bool = False
    saved: SavedGame | None = None
    is_first: bool = False  # their first solitaire, which gets a calmer table
    refusal: Refusal | None = None
    accepted: int = 0  # the request's actions that came before the refused one
    signed_out: bool = False  # and that is why the game is not the one that they expect
    was_race: bool = False  # known only after a move of a rescue, which changes no place in one
    # What the solver has added, between transactions.
    hint: Hint | None = None
    verdict: Verdict = "unknown"  # of the whole deal, after a loss that could be rescued
    mistake: Mistake | None = None  # at an ending that it led to, or back where it was made
    coach_is_late: bool = False  # with that verdict or that mistake, so the page asks again
    level: str | None = None  # on a page only; empty if a quick search did not win the deal


def left_off(tx: Tx, token: str, rules: Solitaire | None) -> tuple[Solitaire, int | None] | None:
    """That solitaire, or the one played last, with any deal to resume. None without a record."""
    if not (player := find_player(tx, token)):
        return None
    rules = rules or last_played(tx, player)
    found = results.unfinished(tx, player, rules.slug, 1)
    return rules, int(found[0].deal) if found else None


def last_played(tx: Tx, player: Player) -> Solitaire:
    played = [*results.unfinished(tx, player, None, 1), *games.recent(tx, player.id, None, 0, 1)]
    last = max(played, key=lambda saved: saved.played_at, default=None)
    return GAMES.get(last.game, DEFAULT_GAME) if last else DEFAULT_GAME


def open_deal(tx: Tx, token: str, rules: Solitaire, deal: int) -> OpenDeal:
    player, saved, game = load(tx, token, rules, deal)
    signed_out = player is None and is_signed_out(tx, token)
    return opened_by(player, saved, game)._replace(signed_out=signed_out)


def act(
    tx: Tx, token: str, rules: Solitaire, deal: int, actions: Sequence[Action], now: float
) -> OpenDeal:
    """Play actions in order, up to the first that is refused. A repeated one changes nothing."""
    player, saved, game = load(tx, token, rules, deal)
    was_stranger = player is None
    for accepted, action in enumerate(actions):
        try:
            played = after(tx, token, game, action, preferences.of(player))
        except Illegal as refusal:
            if refusal.reason.code == "wrong sum":
                wrong = sums.tried(rules, game.version, *action.text.split("-"))
                sums.note(tx, token, rules.slug, deal, [wrong] if wrong else [])
            return refused(opened_by(player, saved, game), refusal, accepted)
        if played is not game:
            game = played
            player, saved = save(tx, token, player, saved, game, now, action.waited, action.watched)
    signed_out = was_stranger and player is not None and is_signed_out(tx, token)
    return opened_by(player, saved, game)._replace(signed_out=signed_out)


def after(tx: Tx, token: str, game: Game, action: Action, chosen: Preferences) -> Game:
    """The game after an action on that version of it; the same game if nothing is to be stored."""
    if action.version is not None and action.version != game.version:
        if not game.holds(action.text, action.version):
            raise _out_of_step(tx, token, game, action.version)
        return game
    is_asked_for = chosen.asks_for_automatic_moves(game.rules)
    is_automatic = is_asked_for if action.automatic is None else action.automatic
    played = game.play(action.text, lone_cards_at_once=is_automatic)
    if played is not game:
        check_length(played)
    return played


def refused(opened: OpenDeal, refusal: Refusal, accepted: int) -> OpenDeal:
    signed_out = isinstance(refusal, SignedOut)
    return opened._replace(refusal=refusal, accepted=accepted, signed_out=signed_out)


def _out_of_step(tx: Tx, token: str, game: Game, version: int) -> Illegal:
    """A log only grows. So if the page is ahead of it, the page was drawn from another record."""
    if version > game.version and is_signed_out(tx, token):
        return SignedOut()
    if not game.log:
        return Illegal(Phrase("record moved on"))
    return Illegal(Phrase("game moved on"))


def check_length(game: Game) -> None:
    """Giving up stays possible, so that a game at the limit can still be left."""
    if game.version > ACTIONS_A_GAME and not game.resigned:
        raise Illegal(too_long())


def is_full(game: Game) -> bool:
    """Whether it has reached the limit, and takes no more actions."""
    return game.version >= ACTIONS_A_GAME


def too_long() -> Phrase:
    return Phrase("game too long", most=ACTIONS_A_GAME)


def save(
    tx: Tx,
    token: str,
    player: Player | None,
    saved: SavedGame | None,
    game: Game,
    now: float,
    waited: float = 0,
    watched: float | None = None,
) -> tuple[Player, SavedGame]:
    """Store a game that moved on `waited` seconds ago, with its result if it has ended.

    Its time grows by the seconds `watched`; or, without them, by all those since its last action.
    """
    rules, made_at = game.rules, now - min(waited, LONGEST_WAIT)
    player = player or add_player(tx, token, made_at)
    if saved is None:
        started_at = min(now, max(made_at, players.dates(tx, player.id).created_at))
        saved = games.add(tx, player.id, rules.slug, game.deal, rules.version, started_at)
    before = saved
    pause = max(0, made_at - saved.played_at) if watched is None or not saved.log else watched
    saved = saved._replace(
        log=" ".join(game.log),
        played_at=max(made_at, saved.played_at),
        seconds=saved.seconds + min(pause, LONGEST_PAUSE),
    )
    games.save_log(tx, saved, rules.cards_left(game.state))
    if results.is_open_loss(saved) and preferences.of(player).classic:
        # This is practice, and leaving Classic must not turn it into a rescue.
        saved = saved._replace(shown_at=saved.played_at)
        games.mark_shown(tx, saved.id, saved.played_at)
    if not game.legal:
        player, saved = counting.record(tx, player, saved, game, now)
        if saved.result != before.result:
            finishes.update(tx, player.id, rules.slug, game.deal)
        return player, saved
    tx.cache.put(_key(saved), game, replacing=_key(before))
    return player, saved


def load(
    tx: Tx, token: str, rules: Solitaire, deal: int
) -> tuple[Player | None, SavedGame | None, Game]:
    player = find_player(tx, token)
    saved = games.find(tx, player.id, rules.slug, deal) if player else None
    if saved is None:
        return player, saved, Game.replay(rules, deal)
    return player, saved, tx.cache.get(_key(saved)) or results.replayed(saved)


def _key(saved: SavedGame) -> tuple[str, int, str, str]:
    """For the cache that saves replaying at the next move. With the log in it, none goes stale."""
    return saved.game, saved.rules_version, saved.deal, saved.log


def opened_by(player: Player | None, saved: SavedGame | None, game: Game) -> OpenDeal:
    chosen = preferences.of(player)
    # It stays the first through its own ending, and a rescue.
    is_first = player is None or player.latest_place == (1 if saved and saved.result else 0)
    if not (player and saved):
        return OpenDeal(game, chosen, is_first=is_first)
    standing, can_rescue = results.standing(player, saved, game), results.can_rescue(player, saved)
    return OpenDeal(game, chosen, standing, can_rescue, saved, is_first)
