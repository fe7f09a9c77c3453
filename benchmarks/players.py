"""What the benchmarks do as users, on inputs drawn afresh in every run."""

import random

from bot.engine.position import Position

dice = random.Random()


def any_move(board):
    return dice.choice([button["label"] for button in board.buttons if "→" in button["label"]])


async def wander(discord, board):
    return await discord.click(board, any_move(board))


def any_position(disks, pegs=3):
    return str(Position(tuple(dice.choices(range(pegs), k=disks)), pegs))


def any_user():
    """A new user each time, who has not used up the heavy actions."""
    return dice.randrange(10**9)
