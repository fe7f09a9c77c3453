"""The group game, as pure functions of a game, a user and the time. Times are in milliseconds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from random import Random
from typing import NamedTuple

from bot.engine import search
from bot.engine.errors import Illegal, Refusal
from bot.engine.position import Move, Position, Step
from bot.engine.rules import Rules

IDLE_AFTER = 10 * 60 * 1000
Player = int | None  # None: someone who asked to be forgotten


class Mode(StrEnum):
    # Buttons hold an index into these, so add to the end only.
    turns = auto()
    open = auto()
    solo = auto()


class Why(Enum):
    SOLO = auto()
    OUT_OF_TURN = auto()
    TURN_TOO_SHORT = auto()
    NOTHING_TO_UNDO = auto()
    MAY_NOT_UNDO = auto()
    MAY_NOT_STOP = auto()
    STILL_RUNNING = auto()


class Denied(Exception):
    """Something that this user may not do now."""

    def __init__(self, why: Why, game: "Game") -> None:
        self.why, self.game = why, game


@dataclass(frozen=True, slots=True)
class Settings:
    disks: int
    rules: Rules
    mode: Mode
    per_turn: int
    turn_seconds: int
    scramble: bool
    picture: bool

    def __post_init__(self) -> None:
        if self.rules.pegs > 3 and not search.covers(self.goal, self.goal):
            raise Refusal(f"A game on four pegs has up to {search.MOST_DISKS} disks. Try `disks:6 pegs:4`.")

    @property
    def target(self) -> int:
        return self.rules.pegs - 1

    @property
    def goal(self) -> Position:
        return Position.tower(self.disks, self.target, self.rules.pegs)

    def opening(self, dice: Random) -> Position:
        pegs = self.rules.pegs
        if not self.scramble:
            return Position.tower(self.disks, 0, pegs)
        while (position := Position(tuple(dice.choices(range(pegs), k=self.disks)), pegs)) == self.goal:
            pass
        return position


class Turn(NamedTuple):
    queue: tuple[int, ...] = ()  # whoever is in front has the turn
    made: int = 0  # moves made in that turn so far

    def without(self, user: int) -> "Turn":
        made = 0 if self.queue[:1] == (user,) else self.made
        return Turn(tuple(player for player in self.queue if player != user), made)


class Played(NamedTuple):
    move: Move
    player: Player
    turn_before: Turn

    def without(self, user: int) -> "Played":
        return Played(self.move, None if self.player == user else self.player, self.turn_before.without(user))


@dataclass(frozen=True, slots=True)
class Result:
    """All that is kept of a finished game."""

    settings: Settings
    moves: int
    fewest: int
    duration: int
    assisted: bool
    shares: Mapping[Player, int]


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    settings: Settings
    starter: Player
    position: Position
    fewest: int  # from the opening position
    started_at: int
    moved_at: int
    turn: Turn
    version: int = 0  # raised by moves and undos alone: a board of another version is out of date
    shares: Mapping[Player, int] = field(default_factory=dict)  # each player's number of moves
    recent: tuple[Played, ...] = ()  # the end of the history: an undo needs the last two moves
    hinted: frozenset[int] = frozenset()
    assisted: bool = False

    @property
    def moves(self) -> int:
        return sum(self.shares.values())

    @property
    def solved(self) -> bool:
        return self.position.tower_peg == self.settings.target

    @property
    def result(self) -> Result:
        duration = self.moved_at - self.started_at
        return Result(self.settings, self.moves, self.fewest, duration, self.assisted, self.shares)

    @property
    def idle_at(self) -> int:
        return self.dropped_at(1 if len(self.turn.queue) > 1 else 0) + IDLE_AFTER

    @property
    def open_at(self) -> int:
        """When so many have been dropped from the queue that nobody has to wait."""
        return self.dropped_at(len(self.turn.queue) - 1)

    def dropped_at(self, players: int) -> int:
        return self.moved_at + players * self.settings.turn_seconds * 1000

    def passes_at(self, now: int, players: int) -> int:
        """When that many of those who are still queued will have been dropped, if nobody moves."""
        return self.dropped_at(len(self.turn.queue) - len(self.turn_at(now).queue) + players)

    def turn_at(self, now: int) -> Turn:
        """The turn once the absent have been dropped."""
        dropped = (now - self.moved_at) // (self.settings.turn_seconds * 1000)
        return Turn(self.turn.queue[dropped:]) if dropped > 0 else self.turn


def begin(game_id: int, settings: Settings, opening: Position, fewest: int, user: int, now: int) -> Game:
    turn = Turn((user,) if settings.mode is Mode.turns else ())
    return Game(game_id, settings, user, opening, fewest, started_at=now, moved_at=now, turn=turn)


def play(game: Game, steps: Sequence[Step], user: int, now: int) -> Game:
    """Make all of these moves, or raise."""
    settings, position, turn = game.settings, game.position, game.turn_at(now)
    if settings.mode is Mode.solo and game.starter not in (user, None):
        raise Denied(Why.SOLO, game)
    played: list[Played] = []
    for step in steps:
        try:
            if position.tower_peg == settings.target:
                raise Illegal("the tower is complete before it")
            after = _take_turn(game, turn, user, continuing=bool(played))
            move = settings.rules.move(position, step)
        except Illegal as fault:
            which = f"Your move {len(played) + 1}" if len(steps) > 1 else "That move"
            raise Illegal(f"{which} is illegal: {fault}. Nothing was moved.") from None
        played.append(Played(move, user, turn))
        position, turn = position.after(move), after
    return replace(
        game,
        starter=user if game.starter is None else game.starter,
        position=position,
        moved_at=max(now, game.moved_at),
        turn=turn,
        version=game.version + 1,
        shares={**game.shares, user: game.shares.get(user, 0) + len(played)},
        recent=(*game.recent, *played),
        assisted=game.assisted or len(played) > 1 or user in game.hinted,
    )


def _take_turn(game: Game, turn: Turn, user: int, *, continuing: bool) -> Turn:
    """The turn after one more move by this user."""
    if game.settings.mode is not Mode.turns:
        return turn
    queue, made = turn
    if user not in queue and not (made and len(queue) > 1):
        queue, made = (user, *queue), 0
    if queue[0] != user:
        raise Denied(Why.TURN_TOO_SHORT if continuing else Why.OUT_OF_TURN, game)
    return Turn(queue, made + 1) if made + 1 < game.settings.per_turn else Turn((*queue[1:], user))


def undo(game: Game, user: int, now: int, *, moderator: bool) -> Game:
    if not game.recent:
        raise Denied(Why.NOTHING_TO_UNDO, game)
    (disk, source, target), player, turn_before = game.recent[-1]
    if user not in (player, game.starter) and not moderator:
        raise Denied(Why.MAY_NOT_UNDO, game)
    return replace(
        game,
        position=game.position.after(Move(disk, target, source)),
        moved_at=max(now, game.moved_at),  # whoever gets the turn back gets all of its time
        turn=turn_before,
        version=game.version + 1,
        shares=dict(Counter(game.shares) - Counter([player])),
        recent=game.recent[:-1],
        assisted=True,
    )


def note_hint(game: Game, user: int) -> Game:
    return game if game.assisted else replace(game, hinted=game.hinted | {user})


def check_stop(game: Game, user: int, now: int, *, moderator: bool) -> None:
    if user != game.starter and not moderator and now < game.idle_at:
        raise Denied(Why.MAY_NOT_STOP, game)


def check_replace(game: Game, now: int) -> None:
    if now < game.idle_at:
        raise Denied(Why.STILL_RUNNING, game)


def forget(game: Game, user: int) -> Game:
    shares: Counter[Player] = Counter()
    for player, moves in game.shares.items():
        shares[None if player == user else player] += moves
    return replace(
        game,
        starter=None if game.starter == user else game.starter,
        turn=game.turn.without(user),
        shares=dict(shares),
        recent=tuple(played.without(user) for played in game.recent),
        hinted=game.hinted - {user},
    )
