"""The verdict on someone's list of moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.errors import Refusal, Unreadable
from bot.engine.position import Position, Step
from bot.engine.reader import Reading, read_list
from bot.engine.rules import Rules

MOST_DISKS = 100


class Outcome(Enum):
    OPTIMAL = auto()
    SOLVED = auto()
    UNFINISHED = auto()
    ILLEGAL = auto()


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    made: int  # legal moves
    position: Position  # after those
    source: int
    target: int
    fewest: int
    fault: str | None  # of the next move


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    reading: Reading
    line: str  # the illegal one, if any, quoted


def check(text: str, rules: Rules, disks: int | None = None) -> Report:
    """Judge every reading of the text, and refuse unless they agree.

    >>> from bot.engine.rules import CLASSIC
    >>> check("left -> middle, left -> right, middle -> right", CLASSIC).verdict.outcome
    <Outcome.OPTIMAL: 1>
    """
    reports = [_report(reading, rules, disks) for reading in read_list(text, rules.pegs)]
    if len({(report.verdict.outcome, report.verdict.made) for report in reports}) > 1:
        raise Unreadable(
            "That list can be read in two ways, with different verdicts: I cannot tell for sure which numbers are "
            "pegs, disks or steps, or that disk 1 is the smallest. Print each move like `Move disk 1 from A to C`."
        )
    return reports[0]


def _report(reading: Reading, rules: Rules, disks: int | None) -> Report:
    """An oddly worded first or last row counts as a move, unless it is what makes the list illegal."""
    steps, skipped = reading.steps, 0
    verdict = judge(steps, rules, disks)
    if verdict.fault and reading.maybe_title and (rest := judge(steps[1:], rules, disks)).made > verdict.made:
        verdict, steps, skipped = rest, steps[1:], 1
    if verdict.fault and reading.maybe_footer and verdict.made == len(steps) - 1 > 0:
        verdict = judge(steps[:-1], rules, disks)
    return Report(verdict, reading, reading.rows[skipped + verdict.made].quoted if verdict.fault else "")


def judge(steps: Sequence[Step], rules: Rules, disks: int | None) -> Verdict:
    """Play the steps on a tower that stands where the first begins."""
    source = steps[0].source
    disks = disks or max(step.disk or 0 for step in steps)
    # Steps that name no disk draw on an endless tower, and the disks that they move are the tower.
    stacks: list[list[int]] = [[] for _ in range(rules.pegs)]
    stacks[source] = list(range(min(disks or MOST_DISKS + 1, MOST_DISKS + 1), 0, -1))
    made, largest, fault = 0, 1, None
    for step in steps:
        here, there = stacks[step.source], stacks[step.target]
        if fault := rules.fault(step, here[-1] if here else None, there[-1] if there else None):
            break
        there.append(disk := here.pop())
        made += 1
        if disk > largest:
            largest = disk
    if not disks and fault:  # the list's length is then the better guide, if it is that of a whole solution
        whole = (n for n in range(largest, MOST_DISKS) if rules.count(n, 0, rules.pegs - 1, 1) == len(steps))
        return judge(steps, rules, next(whole, max([largest, *stacks[steps[made].source][-1:]])))
    disks = disks or largest
    if disks > MOST_DISKS:
        raise Refusal(f"I check towers of up to {MOST_DISKS} disks, and that list has more. Try a smaller tower.")

    places = {disk: peg for peg, stack in enumerate(stacks) for disk in stack}
    position = Position(tuple(places[disk] for disk in range(1, disks + 1)), rules.pegs)
    target = rules.default_target(source) if places[disks] == source else places[disks]
    fewest = rules.count(disks, source, target, 1)
    if fault:
        outcome = Outcome.ILLEGAL
    elif position.tower_peg != target:
        outcome = Outcome.UNFINISHED
    else:
        outcome = Outcome.OPTIMAL if made <= fewest else Outcome.SOLVED
    return Verdict(outcome, made, position, source, target, fewest, fault)
