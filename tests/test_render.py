from decimal import Decimal
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.commands.puzzles import Route
from bot.engine.position import Position
from bot.engine.rules import CLASSIC, rules_for
from bot.render import sprites
from bot.render.animation import moves_gif
from bot.render.numbers import duration, roughly
from bot.render.picture import board_png, stage_for


def opened(data):
    return Image.open(BytesIO(data))


@pytest.mark.parametrize(("disks", "pegs"), [(1, 3), (4, 3), (12, 3), (8, 4), (24, 3), (25, 3), (64, 3), (100, 8)])
def test_every_disk_is_drawn_where_it_lies(disks, pegs):
    position = Position(tuple(disk * 7 % pegs for disk in range(disks)), pegs)
    png, stage = board_png(position, pegs - 1, None), stage_for(disks, pegs, pegs - 1)
    picture = opened(png).convert("RGB")
    assert picture.width >= 400
    assert len(png) < 12_000
    for peg, stack in enumerate(position.stacks()):
        for level, disk in enumerate(stack):
            sprite = stage.disk(disk).image
            beside_the_number = stage.centre(peg) - sprite.width // 2 + 5, stage.top(level) + sprite.height // 2
            assert picture.getpixel(beside_the_number) == sprites.DISKS[(disk - 1) % len(sprites.DISKS)]


@pytest.mark.parametrize("disks", range(1, 25))
def test_numbered_disks_all_differ_in_width(disks):
    widths = [stage_for(disks, 3, 2).disk(disk).image.width for disk in range(1, disks + 1)]
    assert widths == sorted(set(widths))


def test_the_target_and_the_moved_disk_are_marked_but_no_peg_shows_through_a_disk():
    position = Position.tower(3, 2)
    plain, elsewhere, moved = (opened(board_png(position, *marks)) for marks in [(2, None), (1, None), (2, 1)])
    assert ImageChops.difference(plain, moved).getbbox()
    assert ImageChops.difference(plain, elsewhere).getbbox()
    stage = stage_for(3, 3, 2)
    face = stage.centre(2) - 10, stage.top(0), stage.centre(2) + 10, stage.top(0) + 26
    assert plain.crop(face).tobytes() == elsewhere.crop(face).tobytes()


@pytest.mark.parametrize(("rules", "disks"), [(CLASSIC, 9), (CLASSIC, 100), (rules_for("classic", 8), 20)])
def test_an_animation_is_small_and_ends_on_the_picture_of_its_last_move(rules, disks):
    solution = Route(rules, 0, 2).solution(disks)
    moves = solution.moves(20, 32)
    gif = moves_gif(solution.position_after(20), moves, 2)
    animation = opened(gif)
    assert len(gif) < 500 * 1024
    assert animation.n_frames > 10 * len(moves)
    animation.seek(animation.n_frames - 1)
    still = opened(board_png(solution.position_after(52), 2, moves[-1].disk))
    assert animation.convert("RGB").tobytes() == still.convert("RGB").tobytes()


def test_the_edges_of_words_and_times():
    assert roughly(Decimal(999_949_999)) == "999.9 million"
    assert roughly(Decimal(10**36 - 1)) == "1.0 × 10³⁶"
    assert roughly(Decimal("9.9e1000000")) == "9.9 × 10¹⁰⁰⁰⁰⁰⁰"
    assert [duration(n) for n in (0, 1, 86_400 * 365)] == ["0 seconds", "1 second", "365 days"]
    assert duration(2**31 - 1) == "about 68.0 years"
