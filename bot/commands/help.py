"""`/hanoi help`."""

from bot.commands.reply import Reply

_HELP = """\
### Tower of Hanoi
Move the tower to the last peg, one disk at a time, never a larger disk onto a smaller one.

**Look up**
`/hanoi solve disks:5` every move
`/hanoi count disks:64` how many moves
`/hanoi move m:2^63 disks:64` one move
`/hanoi explain disks:4` why it works
`/hanoi check moves:AB AC BC` is my list right?
-# Or pick `Check Hanoi moves` under a message's Apps. Options add more pegs, other rules, or a private answer.

**Play, one game a channel**
`/hanoi start disks:4` then tap a move to join
`/hanoi play moves:A C` type moves instead
`/hanoi board` post the board again
`/hanoi hint` the best move
`/hanoi undo` take back the last move
`/hanoi stop` end the game
`/hanoi records` the best games here

**What I store**
Games and results, with user, channel and server ids. Never names or messages.
`/hanoi forget` erases your id"""


async def show_help() -> Reply:
    return Reply(_HELP, private=True)
