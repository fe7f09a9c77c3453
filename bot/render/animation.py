"""Moves as a GIF in which each disk lifts, travels and drops."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import GifImagePlugin, Image, ImageChops

from bot.engine.position import Move, Position
from bot.render.picture import Stage, stage_for

_FRAME, _REST, _PAUSE = 30, 180, 1200  # milliseconds
_LIFT, _TRAVEL, _DROP = (0.2, 0.6, 0.9), (0.04, 0.22, 0.5, 0.78, 0.96), (0.1, 0.4, 0.8)  # eased shares of each leg
_FLIGHT_TOP = 10


def moves_gif(start: Position, moves: Sequence[Move], target: int | None) -> bytes:
    stage = stage_for(start.disks, start.pegs, target)
    first = stage.draw(start.stacks())
    chunks, _ = GifImagePlugin.getheader(first.copy(), info={"loop": 0})
    chunks += GifImagePlugin.getdata(first, duration=_PAUSE // 2)
    # Image.save would hold every frame in memory; this holds two, and writes only what changed.
    previous = first
    for frame, duration in _frames(stage, start, moves):
        box = ImageChops.difference(previous, frame).getbbox() or (0, 0, 1, 1)
        chunks += GifImagePlugin.getdata(frame.crop(box), box[:2], duration=duration, disposal=1)
        previous = frame
    return b"".join([*chunks, b";"])


def _frames(stage: Stage, start: Position, moves: Sequence[Move]) -> Iterator[tuple[Image.Image, int]]:
    stacks = start.stacks()
    for number, (disk, source, target) in enumerate(moves, 1):
        stacks[source].pop()
        others, flying = stage.draw(stacks), stage.disk(disk, highlighted=True)
        corners = [
            (stage.centre(source), stage.top(len(stacks[source]))),
            (stage.centre(source), _FLIGHT_TOP),
            (stage.centre(target), _FLIGHT_TOP),
            (stage.centre(target), stage.top(len(stacks[target]))),
        ]
        for ((x0, y0), (x1, y1)), shares in zip(pairwise(corners), (_LIFT, _TRAVEL, _DROP), strict=True):
            for share in shares:
                frame = others.copy()
                flying.paste(frame, round(x0 + (x1 - x0) * share), round(y0 + (y1 - y0) * share))
                yield frame, _FRAME
        stacks[target].append(disk)
        yield stage.draw(stacks, disk), _PAUSE if number == len(moves) else _REST
