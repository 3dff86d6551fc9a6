"""Finds the things near a place without going through all of a window's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product
from typing import Generic, Protocol, TypeVar

from .geometry import Box, Point

BAND, STRETCH = 32, 256  # pixels: a band's height, and the length of each of its parts
FEW = 24  # things, which are sooner gone through than filed


class Placed(Protocol):
    """An element or a node."""

    @property
    def box(self) -> Box: ...
    @property
    def role(self) -> str: ...


T = TypeVar("T", bound=Placed)


class SpatialIndex(Generic[T]):
    """Things, or those with one of `roles`, filed by the parts of horizontal bands that they cross.

    Results keep the order in which the things came.
    """

    def __init__(self, things: Iterable[T] = (), roles: Collection[str] | None = None) -> None:
        self._things = [thing for thing in things if roles is None or thing.role in roles]
        self._parts: defaultdict[Point, list[int]] = defaultdict(list)
        self._filed = 0

    def add(self, thing: T) -> None:
        self._things.append(thing)

    def near(self, box: Box) -> list[T]:
        """At least all that touch the box."""
        things = self._things
        if len(things) <= FEW or len(things) <= (box[2] // STRETCH + 1) * (box[3] // BAND + 1):
            return things.copy()
        while self._filed < len(things):
            for part in _crossed(things[self._filed].box):
                self._parts[part].append(self._filed)
            self._filed += 1
        return [things[index] for index in sorted({i for part in _crossed(box) for i in self._parts.get(part, ())})]

    def touching(self, box: Box) -> list[T]:
        return [thing for thing in self.near(box) if box.touches(thing.box)]

    def centred_in(self, box: Box) -> list[T]:
        return [thing for thing in self.near(box) if box.touches(thing.box) and box.contains(thing.box.centre)]

    def under(self, point: Point) -> list[T]:
        return [thing for thing in self.near(Box(*point, 0, 0)) if thing.box.contains(point)]


def _crossed(box: Box) -> Iterable[Point]:
    x, y, width, height = box
    return product(range(x // STRETCH, (x + width) // STRETCH + 1), range(y // BAND, (y + height) // BAND + 1))
