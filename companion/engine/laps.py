"""A game whose clock stops and begins afresh is played in laps."""

from collections.abc import Sequence


def lap_times(edges: Sequence[int]) -> list[int]:
    """Of each lap that has ended. `edges` are the clock's readings as laps ended and began, by turns."""
    return [end - begin for begin, end in zip([0, *edges[1::2]], edges[::2], strict=False)]
