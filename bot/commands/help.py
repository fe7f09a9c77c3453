"""`/hanoi help`."""

from bot.commands.reply import Reply

_HELP = """\
### Tower of Hanoi
Move the tower to the last peg, one disk at a time, never a larger disk onto a smaller one.

**Look up**
`/hanoi solve disks:5` all moves
`/hanoi count disks:64` how many
`/hanoi move m:2^63` one move
`/hanoi explain disks:4` why
`/hanoi check moves:AB AC BC`
-# Is your own list right? For a posted list, pick `Check Hanoi moves` under its Apps.

**Play, one game a channel**
`/hanoi start disks:4` new game
`/hanoi play moves:A C` or just tap
`/hanoi board` show it again
`/hanoi hint` the best move
`/hanoi undo` take one back
`/hanoi stop` end the game
`/hanoi records` best games here

**What I store**
Games and results, with user, channel and server ids. Never names or messages.
`/hanoi forget` erases your id"""


async def show_help() -> Reply:
    return Reply(_HELP, private=True)
