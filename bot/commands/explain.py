"""`/hanoi explain`: why the classic solution works, with one tower's own numbers."""

from bot.commands.reply import Reply
from bot.engine import binary
from bot.engine.position import LETTERS
from bot.engine.rules import CLASSIC
from bot.render.numbers import counted, superscript

MOST_DISKS = 100

_EXPLANATION = """\
### Why {tower} {needs} {total_moves}
The largest disk can go from A to C only when all the others are out of the way, on B. So:
1. {clear}
2. Move disk {n} from A to C: move {middle:,}.
3. {restack}

**The program.** Steps 1 and 3 are the same puzzle with one disk fewer.
```python
def hanoi(n, a, b, c):
    if n == 0:
        return
    hanoi(n-1, a, c, b)
    print(n, a, "->", c)
    hanoi(n-1, b, a, c)

hanoi({n}, "A", "B", "C")
```
**The recurrence.** No way avoids any of the three steps, so the fewest moves are `T(n) = 2·T(n−1) + 1`, \
with `T(0) = 0`. Here `T({n}) = 2 × {half:,} + 1 = {total:,}`.

**The induction.** `T(0) = 2⁰ − 1`. If `T(n−1) = 2ⁿ⁻¹ − 1`, then `T(n) = 2·(2ⁿ⁻¹ − 1) + 1 = 2ⁿ − 1`. \
So `T({n}) = 2{power} − 1`.

**The binary rule.** Write a move's number m in binary. Its disk is 1 more than the zeros at the end. \
It goes from peg `(m & (m-1)) % 3` to peg `((m | (m-1)) + 1) % 3`, where 0, 1, 2 stand for {pegs} \
with an {parity} number of disks. Move {middle:,} is a 1 and {zeros}, so it takes disk {n}.
-# See any move worked out: `/hanoi move m:middle disks:{n}`"""


async def explain(disks: int) -> Reply:
    half, total = CLASSIC.count(disks - 1, 0, 1, 1), CLASSIC.count(disks, 0, 2, 1)
    reading = binary.read(half + 1, disks, 0, 2)

    def carry(source: str, target: str, first: int) -> str:
        if not half:
            return f"No smaller disk needs carrying from {source} to {target}."
        span = f"moves {first:,} to {first + half - 1:,}" if half > 1 else f"move {first}"
        return f"Carry {counted(disks - 1, 'disk')} from {source} to {target}: {span}."

    return Reply(
        _EXPLANATION.format(
            n=disks,
            tower=counted(disks, "disk"),
            needs="needs" if disks == 1 else "need",
            total=total,
            total_moves=counted(total, "move"),
            half=half,
            middle=half + 1,
            clear=carry("A", "B", 1),
            restack=carry("B", "C", half + 2),
            power=superscript(disks),
            pegs=", ".join(LETTERS[peg] for peg in reading.pegs),
            parity="odd" if disks % 2 else "even",
            zeros=counted(reading.zeros, "zero"),
        )
    )
