"""How a game looks: its board, its finish, and why something was denied."""

from itertools import combinations

from bot.commands import puzzles
from bot.commands.reply import Action, Button, Reply, Style, Tone
from bot.engine.game import Denied, Game, Mode, Player, Result, Settings, Why
from bot.engine.position import LETTERS
from bot.render.numbers import counted, duration, stopwatch

_MOST_QUEUED_SHOWN, _MOST_SHARES_SHOWN = 5, 15


def mention(player: Player) -> str:
    return "someone" if player is None else f"<@{player}>"


def by_share(result: Result) -> list[Player]:
    return sorted(result.shares, key=lambda player: (-result.shares[player], player or 0))


def board(game: Game, now: int) -> Reply:
    if game.solved:
        return finish(game.result)
    settings, last = game.settings, game.recent[-1] if game.recent else None
    text = puzzles.lines(
        f"### Bring the tower to {LETTERS[settings.target]}",
        f"-# {_describe(settings)} · one disk at a time, never onto a smaller one",
        puzzles.rule_note(settings.rules),
    )
    below = puzzles.lines(
        f"`{game.position}`",
        f"**{counted(game.moves, 'move')}** made · fewest possible {game.fewest:,}",
        f"Last, by {mention(last.player)}: {last.move}" if last else "",
        _whose_turn(game, now),
    )
    file = puzzles.picture(game.position, settings.target, last and last.move.disk) if settings.picture else None
    helpers = Button("Hint", Action.hint, (game.id,)), Button("Undo", Action.undo, (game.id, game.version))
    return Reply(text, file, below, (*_move_buttons(game), helpers))


def _move_buttons(game: Game) -> list[tuple[Button, ...]]:
    """One for each pair of pegs, always in the same place, three to a row."""
    legal = {move[1:] for move in game.settings.rules.legal_moves(game.position)}
    buttons = []
    for pair in combinations(range(game.position.pegs), 2):
        source, target = way = pair[::-1] if pair[::-1] in legal else pair
        label = f"{LETTERS[source]} {'→' if way in legal else '·'} {LETTERS[target]}"
        style = Style.MAIN if way in legal else Style.QUIET
        buttons.append(Button(label, Action.tap, (game.id, game.version, *way), style, enabled=way in legal))
    return [tuple(buttons[i : i + 3]) for i in range(0, len(buttons), 3)]


def _whose_turn(game: Game, now: int) -> str:
    settings, (queue, made) = game.settings, game.turn_at(now)
    if settings.mode is Mode.solo and game.starter:
        return f"**Solo game:** only {mention(game.starter)} moves."
    if not queue:
        return "**Anyone may move.**"
    if len(queue) == 1:
        return f"**{mention(queue[0])}'s turn**, and anyone may join by making a move."
    left = f", {counted(settings.per_turn - made, 'move')} left" if settings.per_turn > 1 else ""
    waiting = ", ".join(map(mention, queue[1:_MOST_QUEUED_SHOWN])) + _and_more(len(queue) - _MOST_QUEUED_SHOWN)
    passes = f"It passes on {_when(game.passes_at(now, 1))}. " if queue[2:] else ""
    joining = "Newcomers join after this turn." if made else "Newcomers join by moving."
    return (
        f"**{mention(queue[0])}'s turn**{left}, then {waiting}.\n"
        f"-# {passes}Open to anyone {_when(game.open_at)}. {joining}"
    )


def finish(result: Result) -> Reply:
    settings, spare, players = result.settings, result.moves - result.fewest, by_share(result)
    shares = [
        f"- {mention(player)}: {counted(result.shares[player], 'move')} ({result.shares[player] / result.moves:.0%})"
        for player in players[:_MOST_SHARES_SHOWN]
    ]
    time = stopwatch(result.duration) if result.duration < 60_000 else duration(result.duration // 1000)
    below = puzzles.lines(
        f"`{settings.goal}`",
        f"**{counted(result.moves, 'move')}** · fewest possible {result.fewest:,}",
        f"**{time}** · {'assisted (by hint, undo or typing ahead)' if result.assisted else 'unassisted'}",
        *shares,
        _and_more(len(players) - _MOST_SHARES_SHOWN).strip(),
        "" if settings.scramble else "\n-# See where it ranks: `/hanoi records`",
    )
    return Reply(
        f"### {'🎉 Solved!' if spare else '🏆 Solved, without one spare move!'}\n-# {_describe(settings)}",
        puzzles.picture(settings.goal, settings.target) if settings.picture else None,
        below,
        ((Button("Play again", Action.again, pack_settings(settings), Style.MAIN),),),
        Tone.GOOD,
    )


def pack_settings(settings: Settings) -> tuple[int, ...]:
    turns = list(Mode).index(settings.mode), settings.per_turn, settings.turn_seconds
    return settings.disks, *puzzles.pack_rules(settings.rules), *turns, settings.scramble, settings.picture


def unpack_settings(*state: int) -> Settings:
    disks, index, pegs, mode, per_turn, turn_seconds, scramble, picture = state
    rules = puzzles.unpack_rules(index, pegs)
    return Settings(disks, rules, list(Mode)[mode], per_turn, turn_seconds, bool(scramble), bool(picture))


def why_not(denied: Denied, user: int, now: int) -> str:
    game = denied.game
    queue, made = game.turn_at(now)
    starter = f"{mention(game.starter)}, who started the game, or " if game.starter else ""
    may_end = f"{starter}anyone with Manage Messages"
    match denied.why:
        case Why.SOLO:
            return f"This is a solo game, so only {mention(game.starter)} moves. Try `/hanoi start` in another channel."
        case Why.OUT_OF_TURN:
            ahead = queue.index(user) if user in queue else 1
            latest = _when(game.passes_at(now, ahead))
            after = "Yours comes" if user in queue else "You can join, by making a move,"
            return f"It is {mention(queue[0])}'s turn. {after} once they have moved, or {latest} if nobody moves."
        case Why.TURN_TOO_SHORT:
            left = game.settings.per_turn - (made if queue[:1] == (user,) else 0)
            return (
                f"Your turn has only {counted(left, 'move')} left, since others are playing too. Nothing was moved. "
                "Try `/hanoi play moves:A C`."
            )
        case Why.NOTHING_TO_UNDO:
            return "No move has been made, so there is none to take back. Tap a move, or try `/hanoi hint`."
        case Why.MAY_NOT_UNDO:
            maker = game.recent[-1].player
            also = f"{mention(maker)}, who made it, " if maker not in (None, game.starter) else ""
            return f"Only {also}{may_end} may undo the last move."
        case Why.MAY_NOT_STOP:
            return f"Only {may_end} may stop it. If nobody moves, anyone may {_when(game.idle_at)}."
        case Why.STILL_RUNNING:
            return (
                f"This channel already has a game: see it with `/hanoi board`. It can be ended with `/hanoi stop` by "
                f"{may_end}. If nobody moves, anyone may replace it {_when(game.idle_at)}."
            )


def _describe(settings: Settings) -> str:
    return puzzles.describe(settings.disks, settings.rules) + (", scrambled" if settings.scramble else "")


def _and_more(others: int) -> str:
    return f" and {others:,} more" if others > 0 else ""


def _when(moment: int) -> str:
    """A countdown that each reader's Discord keeps running."""
    return f"<t:{-(-moment // 1000)}:R>"
