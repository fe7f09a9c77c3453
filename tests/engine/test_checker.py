import json
import pprint
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands.pages import Notation
from bot.commands.puzzles import Route
from bot.engine.checker import Outcome, check
from bot.engine.errors import Refusal, Unreadable
from bot.engine.reader import read_typed
from bot.engine.rules import CLASSIC, RULE_SETS, rules_for
from tests.brute_force import first_illegal, recursion

SENTENCE = "Move disk {d} from {a} to {b}"
LINES = [
    *(SENTENCE, "{a} {b}", "{a}→{b}", "{d} {a} {b}", "{a} -{d}-> {b}", "{m} {d} {a} {b}", "{m}) {a} => {b}"),
    *("Step {m}: move disk {d} from peg {a} to peg {b}", "{m}. Move disc {d} from rod {a} to rod {b}."),
    *("Move a disk from post {a} to post {b}", "Disk {d} moved from {a} to {b}", "move {d} from {a} to {b}"),
    *("[{d}, {a}, {b}]", "('{a}', '{b}')", '{{"to": "{b}", "from": "{a}"}}', "{b} <- {a}", "move({a},{b})."),
    *("Moving disk {d} from {a} to {b}...", "Disk{d}: Peg_{a} --> Peg_{b}", "Mover disco {d} de {a} a {b}"),
    "2024-05-01 12:00:07,123 INFO hanoi.py:12 - Move disk {d} from {a} to {b}",
]
NAMES = ["ABC", "abc", "123", "012", "SAD", "STD", "LMR", "XYZ", ("left", "centre", "right"), ("Src", "Aux", "Dst")]
FRAMES = [
    *("{}", "```\n{}\n```", "moves = [{}]", "is this right?\n{}", "Enter number of disks: 4\n{}\nTotal moves: 15"),
    *("$ python3 hanoi.py 4\n{}\n\nProcess finished with exit code 0", "15\n{}"),
    "PS C:\\Users\\me> java Hanoi\n{}\nPress any key to continue . . .",
]
THREE = recursion(3)


def printed(line=SENTENCE, names="ABC", joint="\n", moves=THREE, smallest=1):
    rows = enumerate(moves, 1)
    return joint.join(line.format(m=m, d=d - 1 + smallest, a=names[a], b=names[b]) for m, (d, a, b) in rows)


def outcome(text, rules=CLASSIC, disks=None):
    verdict = check(text, rules, disks).verdict
    return verdict.outcome, verdict.made


formats = st.tuples(st.sampled_from(LINES), st.sampled_from(NAMES), st.sampled_from(["\n", "\r\n", "\n\n", " ", ", "]))
routes = st.permutations(range(3)).map(lambda pegs: pegs[:2])


@settings(max_examples=300)
@given(formats, st.sampled_from(FRAMES), routes, st.integers(0, 1))
def test_a_right_list_is_optimal_in_any_format(form, frame, route, smallest):
    text = frame.format(printed(*form, recursion(4, *route), smallest))
    assert outcome(text) == (Outcome.OPTIMAL, 15)


@settings(max_examples=300)
@given(formats, st.sampled_from(FRAMES), routes, st.integers(1, 14), st.integers(0, 2))
def test_a_spoilt_list_never_gets_a_wrong_verdict(form, frame, route, at, how):
    moves = recursion(4, *route)
    disk, a, b = moves[at]
    moves[at] = [(disk, b, a), (disk, a, 3 - a - b), (disk, 3 - a - b, b)][how]
    named = "{d}" in form[0]
    illegal = first_illegal((route[0],) * 9, [(d if named else None, a, b) for d, a, b in moves])
    with suppress(Unreadable):
        found, made = outcome(frame.format(printed(*form, moves)))
        assert (found is Outcome.ILLEGAL, made) == (bool(illegal), illegal - 1 if illegal else 15)


ROWS = printed().split("\n")
SAVED = {
    "indented JSON": json.dumps([{"disk": d, "from": "ABC"[a], "to": "ABC"[b]} for d, a, b in THREE], indent=2),
    "JSON with sorted keys": json.dumps([{"disk": d, "src": a, "dst": b} for d, a, b in THREE], sort_keys=True),
    "JSON among other values": json.dumps({"n": 3, "moves": [[a + 1, b + 1] for _, a, b in THREE], "count": 7}),
    "a wrapped Python list": pprint.pformat([(a, b) for _, a, b in THREE], compact=True, width=30),
    "a string's repr": repr(printed()),
    "CSV": "step,disk,from,to\n" + printed("{m},{d},{a},{b}", "123"),
    "CSV in another order": "to;from;disk\n" + printed("{b};{a};{d}"),
    "a Markdown table": "| # | Disk | From | To |\n|---|---|---|---|\n" + printed("| {m} | {d} | {a} | {b} |"),
    "a Markdown list": printed("1. **{a}** → **{b}**"),
    "two lines a move": printed("Step {m}:\n" + SENTENCE),
    "roles as filler": printed("move disk {d} from source {a} to dest {b}", "123"),
    "a third peg": printed(SENTENCE + " using B"),
    "pairs of digits": printed("{a}{b}", "123", " "),
    "a count, on one line": "7 " + printed("{a} {b}", "123", " "),
    "colours": printed("\x1b[32m{a}\x1b[0m -> \x1b[1m{b}\x1b[0m"),
    "a container's log": printed("web_1  | {a} -> {b}"),
    "prose": "First move A to C, then A to B, then C to B, then A to C, then B to A, then B to C and finally A to C.",
    "a title like a move": "Move 3 disks from A to C\n" + printed(),
    "a title of plain words": "From A to C:\n" + printed("{a} -> {b}"),
    "a call as the title": "hanoi(3, 1, 3)\n" + printed("{d} {a} {b}", "123"),
    "a call above a list": ">>> hanoi(3, 'A', 'C', 'B')\n[" + printed("('{a}', '{b}')", joint=", ") + "]",
    "a command that names the pegs": "$ python hanoi.py 3 A C B\n" + printed("{a} {b}"),
    "a heading like a move": "Solution (A -> C):\n" + printed("{a} -> {b}"),
    "a title among bare numbers": "Move 3 disks from 1 to 3: " + printed("{a} {b}", "123", " "),
    "a formula after bare numbers": printed("{a} {b}", "123", " ") + " Total moves: 2^3 - 1 = 7",
    "the disks and the moves first": "3 7\n" + printed("{a} {b}", "123"),
    "a header whose line breaks were eaten": "to,from " + printed("{b},{a}", joint=" "),
    "a word after each move": printed("Move 1 disk from the {a} peg to the {b} peg", ["left", "middle", "right"], " "),
    "roles beside letters": printed(names=["source (A)", "auxiliary (B)", "destination (C)"]),
    "steps from 0": "\n".join(f"{step}: {row}" for step, row in enumerate(ROWS)),
    "a prompt on the first line": "Enter number of disks: 3 " + printed(),
    "a footer like a move": printed("{a} to {b}") + "\nAll disks moved from A to C.",
    "the pegs before and after": "A: [3, 2, 1] B: [] C: []\n" + printed() + "\nA: []\nB: []\nC: [3, 2, 1]",
    "the output of time": printed() + "\n\nreal\t0m0.012s\nuser\t0m0.008s\nsys\t0m0.004s",
    "an exit message with dots": printed("{a} {b}", "123") + "\n...Program finished with exit code 0",
}


@pytest.mark.parametrize("name", SAVED)
def test_lists_as_people_save_them(name):
    assert outcome(SAVED[name]) == (Outcome.OPTIMAL, 7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(("\n".join([*ROWS[:3], gap, *ROWS[5:]]), "gap") for gap in ("...", "…", ". . .", "..", ".\n.")),
        *(("\n".join([*ROWS[:3], gap]), "gap") for gap in ("...", "... 4 more moves", "etc.")),
        ("AC AB CB... BC AC", "gap"),
        ("1. A C\n2. A B\n3. C B\n5. B A\n6. B C", "gap"),
        ("\n".join([*ROWS[:3], "banana", *ROWS[3:]]), "cannot read `banana`"),
        (" ".join([*ROWS[:3], "banana", *ROWS[3:]]), "cannot read `banana"),
        (", ".join([*ROWS[:3], "...", *ROWS[5:]]), "gap"),
        ("\n".join([*ROWS[:6], "Move disk 1 from A to"]), "cannot read"),
        ("\n".join(["Move disk 1 from A to", *ROWS[1:]]), "cannot read"),
        ("A -> C\nA -> ?\nC -> B", "cannot read"),
        ("A -> C\nA -> B\nC -> ?", "cannot read"),
        ("1 3\n1 2\n3\n1 3", "cannot read"),
        ("1 None\n1 2\n3 2\n1 3", "cannot read `1 None`"),
        ("1 3\n1 2\n3 2\nSegmentation fault\n2 3\n1 3", "cannot read `Segmentation fault`"),
        ("1 3 1 2 3 2 and so on 2 3 1 3", "cannot read|no moves"),
        ("A -> C A -> None C -> B A -> C B -> A B -> C A -> C", "cannot read|no moves"),
        ("disk,from,to\n,1,3\n2,1,2\n1,3,2", "cannot read"),
        ("A: 3 2 | B: - | C: 1", "cannot read|no moves"),
        ("1 3\n1 2\n3 2 1\n1 3", "cannot read"),
        ("A B\nA C\nA D\nC D\nB D", "pegs:4"),
        (printed("Move disk {d} to {b}", "123"), "no moves"),
        (printed(moves=[(4 - d, a, b) for d, a, b in THREE]), "two ways"),
        ("1 A C\n2 C B", "two ways"),
        ("Move disk 500 from A to C", "up to 100 disks"),
        *((text, "no moves") for text in ("", "hello there", "I have 2 apples and 3 pears")),
    ],
)
def test_what_is_unsure_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        check(text, CLASSIC)


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("Move disk 2 from A to C", 0),
        ("Move disk 3 from 1 to 2", 0),
        ("A A", 0),
        ("I did A to B, A to B, B to C", 1),
        ("Solution: A to B\nA to B\nB to C", 1),
        ("moves = [(1, 3), (1, 3), (1, 2), (3, 2), (1, 3), (2, 1), (2, 3), (1, 3)]", 1),
        (printed("{b} -> {a}"), 1),
        (printed("Move disk 1 from {a} to {b}"), 1),
        (printed() + "\nMove disk 1 from A to C", 7),
    ],
)
def test_no_creative_reading_makes_an_illegal_list_legal(text, made):
    assert outcome(text) == (Outcome.ILLEGAL, made)


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("names", ["ABC", "123", "012"])
def test_the_smallest_lists(line, names):
    assert outcome(printed(line, names, moves=recursion(2))) == (Outcome.OPTIMAL, 3)


@pytest.mark.parametrize("text", ["1 -> 3\n1 -> 2", "1->2, 1->3", "[[0, 1], [0, 2]]"])
def test_two_moves_are_not_read_as_one(text):
    assert outcome(text) == (Outcome.UNFINISHED, 2)


@given(
    st.sampled_from([(name, 3, 6) for name in RULE_SETS] + [("classic", pegs, 30) for pegs in range(4, 9)]),
    st.sampled_from(Notation),
    st.data(),
)
def test_whatever_download_writes_is_optimal(puzzle, notation, data):
    name, pegs, most = puzzle
    route = Route(rules_for(name, pegs), *data.draw(st.permutations(range(pegs)))[:2])
    solution = route.solution(data.draw(st.integers(1, most)))
    assert outcome(solution.listing(notation.line).decode(), route.rules) == (Outcome.OPTIMAL, solution.length)


PIECES = [
    *"ABC123 ,\n\n",
    "0",
    "ac",
    "->",
    "...",
    "?",
    " disk ",
    " from ",
    " to ",
    " left ",
    " x ",
    "[",
    "]",
    "٣",
    "9" * 30,
]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gets_a_verdict_or_a_refusal(text):
    with suppress(Refusal):
        assert check(text, CLASSIC).verdict.position.disks > 0
    with suppress(Refusal):
        assert read_typed(text, 3)


@pytest.mark.parametrize("text", ["A C", "ac", "1 3", "13", "A->C", "a to c", "A→C", "a,c", "(1, 3)", "left to right"])
def test_a_typed_move(text):
    assert read_typed(text, 3) == [(0, 2, None)]


@pytest.mark.parametrize("text", ["A C, A B, C B", "ac ab cb", "1 3, a to b; C→B", "1 3 1 2 3 2", "13, 12, 32,"])
def test_several_typed_moves(text):
    assert [step[:2] for step in read_typed(text, 3)] == [(0, 2), (0, 1), (2, 1)]


@pytest.mark.parametrize("text", ["banana", "A C, banana", "A C, A", "1 3, 2", "0 2", "A D", "A C ...", ","])
def test_no_part_of_typed_moves_is_passed_over(text):
    with pytest.raises(Unreadable):
        read_typed(text, 3)
