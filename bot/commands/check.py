"""`/hanoi check`, its form, and `Check Hanoi moves`."""

import json
from dataclasses import replace
from functools import partial

from bot.commands import puzzles
from bot.commands.reply import Action, Form, Reply, Tone
from bot.commands.request import Request, Upload
from bot.engine import checker, solver
from bot.engine.checker import Outcome, Report
from bot.engine.errors import Refusal, Unreadable
from bot.engine.position import LETTERS, Position
from bot.engine.rules import CLASSIC, Rules
from bot.render.numbers import counted

LARGEST_FILE = 10 * 2**20


async def check(
    request: Request, moves: str | None, file: Upload | None, disks: int | None, rules: Rules, *, private: bool
) -> Reply | Form:
    if moves is not None and file:
        raise Refusal("Give either `moves` or a `file`, not both. Try `/hanoi check moves:A B, A C, B C`.")
    if file:
        return await _check_file(request, file, disks, rules)
    if moves is not None:
        return await _check_text(request, moves, disks, rules)
    state = *puzzles.pack_rules(rules), disks or 0, private
    example = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
    return Form("Check your moves", "Paste them, in any format", example, Action.check, state, multiline=True)


async def check_form(request: Request, typed: str, index: int, pegs: int, disks: int, private: int) -> Reply:
    verdict = await _check_text(request, typed, disks or None, puzzles.unpack_rules(index, pegs))
    return replace(verdict, private=bool(private))


async def check_message(request: Request, content: str, files: list[Upload]) -> Reply:
    if len(files) > 1:
        raise Refusal("That message has several files. Pick one with `/hanoi check file:`.")
    if files:
        return await _check_file(request, files[0], None, CLASSIC)
    return await _check_text(request, content, None, CLASSIC)


async def _check_text(request: Request, text: str, disks: int | None, rules: Rules) -> Reply:
    report = await request.workers.read(partial(checker.check, rules=rules, disks=disks), text)
    return await _verdict(request, report, rules)


async def _check_file(request: Request, file: Upload, disks: int | None, rules: Rules) -> Reply:
    if file.size > LARGEST_FILE:
        raise Refusal(
            f"That file has {counted(file.size, 'byte')}, and I read up to {LARGEST_FILE // 2**20} MiB. "
            "Try fewer disks, or shorter lines such as `A C`."
        )
    request.count_as_heavy()
    report = await request.workers.run(lambda data: checker.check(_text_in(data), rules, disks), file.download)
    return await _verdict(request, report, rules)


def _text_in(data: bytes) -> str:
    """Tells UTF-8, 16 and 32 apart. Moves need only ASCII, so other code pages lose nothing that matters."""
    text = data.decode(json.detect_encoding(data), "replace")
    if "\0" in text:
        raise Unreadable("That file is not text. Save your program's output as a `.txt`, and attach that.")
    return text


async def _verdict(request: Request, report: Report, rules: Rules) -> Reply:
    verdict, best = report.verdict, f"the {puzzles.standing(rules)}"
    made, position = counted(verdict.made, "move"), verdict.position
    assumed = _assumptions(report, rules)
    if verdict.outcome is Outcome.OPTIMAL:
        against = f"fewer than {best}, {verdict.fewest:,}" if verdict.made < verdict.fewest else best
        return Reply(f"### Optimal\n**{made}**, all legal: {against}.\n{assumed}", tone=Tone.GOOD)
    if verdict.outcome is Outcome.SOLVED:
        spare = f"{verdict.made - verdict.fewest:,} more than {best}, **{verdict.fewest:,}**"
        return Reply(f"### Solved\n**{made}**, all legal: {spare}.\n{assumed}", tone=Tone.GOOD)
    file = puzzles.picture(position, verdict.target)
    if verdict.outcome is Outcome.ILLEGAL:
        text = f"### Illegal move {verdict.made + 1:,}\n{report.line}\nIt fails because {verdict.fault}."
        return Reply(text, file, f"Before it:\n`{position}`\n{assumed}", tone=Tone.BAD)
    goal = Position.tower(position.disks, verdict.target, rules.pegs)
    needed = ""
    if solver.can_solve(position, goal):
        rest = await puzzles.solve(request, rules, position, goal)
        needed = f" From here, it takes **{rest.length:,}** more."
    text = f"### Unfinished\n**{made}**, all legal, but the tower is not complete.{needed}"
    return Reply(text, file, f"It reaches:\n`{position}`\n{assumed}", tone=Tone.CAUTION)


def _assumptions(report: Report, rules: Rules) -> str:
    verdict, reading = report.verdict, report.reading
    route = puzzles.Route(rules, verdict.source, verdict.target)
    notes = [f"I assumed {puzzles.describe(verdict.position.disks, rules)}, {route}."]
    if renamed := [
        f"`{name}` as {LETTERS[peg]}"
        for name, peg in sorted(reading.naming.items(), key=lambda named: named[1])
        if name.upper() != LETTERS[peg]
    ]:
        notes.append(f"I read peg {', '.join(renamed)}.")
    if reading.disks_from is None:
        notes.append("I found no disk numbers, so each move takes the top disk.")
    elif reading.disks_from != 1:
        notes.append(f"Your disk {reading.disks_from} is my disk 1, the smallest.")
    return f"-# {' '.join(notes)}"
