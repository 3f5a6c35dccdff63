"""The tables. Times are seconds since 1970, UTC; flags are 0 or 1."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

# Only INTEGER keys number themselves in SQLite.
Id = BigInteger().with_variant(Integer(), "sqlite")


def _player(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", Id, owner, nullable=False, primary_key=primary_key)


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("latest_place", Integer, nullable=False),  # of their latest result; 0 before any
    Column("reset_place", Integer, nullable=False),  # results up to here are out of the figures
    Column("reset_at", Double, nullable=False, server_default="0"),  # 0 if never, or not known
    Column("preferences", Text, nullable=False),  # JSON
    Column("links_replaced", Integer, nullable=False, server_default="0"),
    Column("merging_into", Id),  # the owner's id, on both players, while a merge is under way
    sqlite_autoincrement=True,
)


def _key(name: str, of: str) -> Column[int]:
    return Column(name, Id, ForeignKey(of, ondelete="CASCADE"), primary_key=True)


merges = Table(
    "merges",
    metadata,
    _key("owner_id", "players.id"),
    Column("other_id", Id, nullable=False),
    Column("device", Text, nullable=False),
    Column("outcome", Text),  # JSON, once it has been planned
)

merge_steps = Table(
    "merge_steps",
    metadata,
    _key("owner_id", "merges.owner_id"),
    Column("number", Integer, primary_key=True),
    Column("changes", Text, nullable=False),  # JSON
)

deletions = Table("deletions", metadata, _key("player_id", "players.id"))  # that are under way

health = Table("health", metadata, Column("filler", Text, nullable=False))

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),  # of a device's token, or of a private link's key
    _player(),
    Column("created_at", Double, nullable=False),
    Index("tokens_by_player", "player_id"),
)

notices = Table(
    "notices",
    metadata,
    Column("hash", Text, primary_key=True),  # of a token, which may no longer be in `tokens`
    _player(),  # whose record it is about
    Column("kind", Text, nullable=False),
    Column("details", Text, nullable=False),  # JSON, or empty
    Index("notices_by_player", "player_id"),
)

games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    _player(),
    Column("game", Text, nullable=False),
    Column("deal", Text, nullable=False),  # deal numbers overflow 64 bits
    Column("attempt", Integer, nullable=False),  # only attempt 0 is played on and counted
    Column("rules_version", Integer, nullable=False),
    Column("log", Text, nullable=False),  # entries, separated by spaces
    Column("started_at", Double, nullable=False),
    Column("played_at", Double, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("result", Text),  # "won" or "lost"; this and the rest are null until there is one
    Column("result_at", Double),
    Column("result_place", Integer),  # in the player's order of results, from 1; 0 for practice
    Column("result_length", Integer),  # of the log
    Column("result_seconds", Double),
    Column("result_moves", Integer),
    Column("result_cards_left", Integer),
    Column("result_clean", Integer),
    Column("result_score", Integer),  # null in a game without a score
    Column("shown_at", Double),  # when a loss became final: by a win shown, or practice in Classic
    Column("lost_at", Double),  # these two are of the loss that a rescue turned into the result
    Column("lost_seconds", Double),
    Column("cards_left", Integer),  # after the whole log, for a challenge to show; may be null
    UniqueConstraint("player_id", "game", "deal", "attempt", name="one_game_a_deal"),
    Index("games_by_place", "player_id", "result_place"),
    Index("games_by_game_and_place", "player_id", "game", "result_place"),
    Index("games_by_start", "player_id", "id"),
)

# These two follow from a game's log, and are filled in after its result.
first_endings = Table(
    "first_endings",
    metadata,
    _key("game_id", "games.id"),
    Column("ease", Integer, nullable=False),  # the quick player's wins on the deal
    Column("level", Text, nullable=False),  # the deal's; empty if it has none
    Column("rated_as", Text, nullable=False),  # "won" or "lost"; empty if the rating leaves it out
)

findings = Table(
    "findings",
    metadata,
    _key("game_id", "games.id"),
    Column("length", Integer, nullable=False),  # of the log; a rescue outdates the finding
    Column("cause", Text, nullable=False),  # empty if a hurried search found none
    Column("mistake", Text, nullable=False),  # its kind; empty for any other cause
    Column("review", Text, nullable=False),  # JSON
)

replays = Table(
    "replays",
    metadata,
    Column("code", Text, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("length", Integer, nullable=False),  # of the game's log, at the result that was shared
    Column("seconds", Double, nullable=False),
    UniqueConstraint("game_id", "length", name="one_replay_a_result"),
)

dailies = Table(
    "dailies",
    metadata,
    Column("game", Text, primary_key=True),
    Column("day", Text, primary_key=True),  # YYYY-MM-DD
    Column("deal", Text, nullable=False),
)

daily_results = Table(
    "daily_results",
    metadata,
    Column("game", Text, primary_key=True),
    Column("deal", Text, primary_key=True),
    Column("cards_left", Integer, primary_key=True),
    Column("clean", Integer, primary_key=True),
    Column("players", Integer, nullable=False),  # whose counted game has such a result
)

stats = Table(
    "stats",
    metadata,
    _player(primary_key=True),
    Column("game", Text, primary_key=True),  # empty for the overall figures
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("current_streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("clean_wins", Integer, nullable=False),
    Column("broken_streak", Integer, nullable=False),
    Column("fastest_clean", Double),
    Column("fewest_moves", Integer),
    Column("best_score", Integer),
    Column("seconds", Integer, nullable=False, server_default="0"),
)


exercises = Table(
    "exercises",
    metadata,
    _player(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("kind", Text, primary_key=True),  # "learn", "puzzles" or "mistakes", as in its address
    Column("number", Text, primary_key=True),  # a mistake's is that of its deal
    Column("rules_version", Integer, nullable=False),
    Column("cells", Text, nullable=False),  # at the start, separated by commas; a gap is empty
    Column("stock", Text, nullable=False),  # likewise
    Column("log", Text, nullable=False),
    Column("played_at", Double, nullable=False),
    Column("solved_at", Double),  # the first time
    Column("clean", Integer, nullable=False),  # that time, with no undo, restart or hint
    # With no `cells`, it starts after these moves of the deal. All moves are separated by spaces.
    Column("moves", Text, nullable=False, server_default=""),
    Column("losing_move", Text, nullable=False, server_default=""),  # the one that came next
    Column("mistake_kind", Text, nullable=False, server_default=""),
    Column("win", Text, nullable=False, server_default=""),  # from its start; its hints follow this
)


def _of_group(*, primary_key: bool = False) -> Column[int]:
    group = ForeignKey("challenge_groups.id", ondelete="CASCADE")
    return Column("group_id", Id, group, nullable=False, primary_key=primary_key)


challenge_groups = Table(
    "challenge_groups",
    metadata,
    Column("id", Id, primary_key=True),
    Column("maker_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("arrivals", Integer, nullable=False),  # so that no member's number is used twice
    Column("version", Integer, nullable=False),  # grows with every change that others can see
    Column("title", Text, nullable=False, server_default=""),  # the group's name, if it has one
    Column("maker_watches", Integer, nullable=False, server_default="0"),  # and does not play
    Column("maker_deals", Integer, nullable=False, server_default="0"),  # nobody else adds rounds
    Column("hides_ranking", Integer, nullable=False, server_default="0"),  # from all but the maker
    Index("groups_by_maker", "maker_id"),
)

invitations = Table(
    "invitations",
    metadata,
    _of_group(primary_key=True),
    Column("code", Text, nullable=False),  # the short one
    Column("expires_at", Double, nullable=False),
    UniqueConstraint("code", name="one_group_a_code"),
)

challengers = Table(
    "challengers",
    metadata,
    _of_group(primary_key=True),
    _player(primary_key=True),
    Column("number", Integer, nullable=False),  # from 1, in order of arrival
    Column("name", Text, nullable=False),
    Column("removed", Integer, nullable=False),  # by the maker; the row keeps them out
    Column("shares_dailies", Integer),  # null until they have been told what the group sees
    Index("challengers_by_player", "player_id"),
)

challenges = Table(
    "challenges",
    metadata,
    Column("code", Text, primary_key=True),
    _of_group(),
    Column("round", Integer, nullable=False),  # from 1; each rematch is the next
    Column("deal", Text, nullable=False),
    Column("game", Text, nullable=False, server_default=""),
    Column("level", Text, nullable=False, server_default=""),  # empty if the maker brought the deal
    Column("made_at", Double, nullable=False, server_default="0"),
    Column("maker_watched", Integer, nullable=False, server_default="0"),  # so can't enter it
    # These four are null unless it is a race.
    Column("starter", Integer),  # their number as a member; 0 for a maker who doesn't play
    Column("starter_here_at", Double),  # when they were last in the lobby
    Column("starts_at", Double),  # the end of the countdown, once that has begun
    Column("ended_at", Double),
    UniqueConstraint("group_id", "round", name="one_challenge_a_round"),
)

entries = Table(
    "entries",
    metadata,
    Column("code", Text, ForeignKey("challenges.code", ondelete="CASCADE"), primary_key=True),
    _player(primary_key=True),
    Column("joined_at", Double, nullable=False),
    Column("seen", Integer, nullable=False),  # the group's version; 0 for a rematch still to play
    # The rest copy the player's first ending, so that standings replay nothing. Null until then.
    Column("game_id", Id, ForeignKey("games.id", ondelete="CASCADE")),
    Column("length", Integer),  # of that game's log
    Column("cards_left", Integer),
    Column("hints", Integer),
    Column("undos", Integer),
    Column("restarts", Integer),
    Column("moves", Integer),
    Column("seconds", Double),  # also null if a release that didn't keep it saw the rescue
    Column("rescued", Integer),
    Column("score", BigInteger),  # the ranking as one number; lower is better
    Column("arrived", Integer),  # the group's version when the ending came in
    # These two are no part of the ending.
    Column("here_at", Double),  # when they were last in a race's lobby, or came late
    Column("wrong_sums", Text, nullable=False, server_default=""),  # each as version:7+5
    Index("entries_by_player", "player_id", "joined_at"),
    Index("entries_by_game", "game_id"),
    Index("entries_by_score", "code", "score"),
    Index("entries_by_arrival", "code", "arrived"),
)


tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("options", Text, nullable=False),  # JSON
    Column("rules_version", Integer, nullable=False),
    Column("version", Integer, nullable=False),  # the length of its log
    Column("deadline", Double),
    Column("rematch", Text),  # the code of the table that "play again" opened
    Column("touched_at", Double),  # null once it has been found idle, and worth keeping
    Index("tables_by_touch", "touched_at"),
    Index("tables_by_rematch", "rematch"),
)

table_log = Table(
    "table_log",
    metadata,
    Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),  # from 0
    Column("seat", Integer),  # null for the house
    Column("action", Text, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("code", Text, primary_key=True),  # of a table, or of a lobby that has been removed
    Column("number", Integer, primary_key=True),  # from 1, in order of arrival
    Column("player_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("name", Text, nullable=False),
    Column("joined_at", Double, nullable=False),
    Column("coups_won", Integer, nullable=False),
    # "won", "lost", "called off", "left", "missed" or "never began"; null while seated
    Column("outcome", Text),
    Column("gain", Integer),  # markers, over a match played to its end
    Column("counted", Integer, nullable=False, server_default="1"),  # until a reset
    Column("device", Text),  # the hash of the token that sat down
    Index("members_by_player", "player_id"),
)
