"""Finds the things near a place without going through all of a window's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Generic, Protocol, TypeVar

from .geometry import Box, Point

BAND = 32  # pixels


class Placed(Protocol):
    @property
    def box(self) -> Box: ...
    @property
    def role(self) -> str: ...


T = TypeVar("T", bound=Placed)


class Bands(Generic[T]):
    """Things, or those with one of `roles`, filed by the horizontal bands that they cross. Results keep order."""

    def __init__(self, things: Iterable[T], roles: Collection[str] | None = None) -> None:
        self._things = [thing for thing in things if roles is None or thing.role in roles]
        self._bands: defaultdict[int, list[int]] = defaultdict(list)
        for index, thing in enumerate(self._things):
            for band in _crossed(thing.box):
                self._bands[band].append(index)

    def beside(self, box: Box) -> list[T]:
        """At least all that share a row of pixels with the box."""
        return [self._things[index] for index in sorted({i for band in _crossed(box) for i in self._bands[band]})]

    def touching(self, box: Box) -> list[T]:
        return [thing for thing in self.beside(box) if box.touches(thing.box)]

    def centred_in(self, box: Box) -> list[T]:
        return [thing for thing in self.touching(box) if box.contains(thing.box.centre)]

    def under(self, point: Point) -> list[T]:
        things = self._things
        return [things[index] for index in self._bands[point[1] // BAND] if things[index].box.contains(point)]


def _crossed(box: Box) -> range:
    return range(box[1] // BAND, (box[1] + box[3]) // BAND + 1)
