"""Rectangles, in whole pixels."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[int, int]


class Box(NamedTuple):
    """Its right and bottom edges are just outside it."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        x, y = round(left), round(top)
        width, height = round(right) - x, round(bottom) - y
        return tuple.__new__(cls, (x, y, width if width > 0 else 0, height if height > 0 else 0))

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*[(x, y, x + wide, y + tall) for x, y, wide, tall in boxes], strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def of(cls, shape: tuple[int, ...]) -> "Box":
        """The whole of an image with this shape."""
        return cls(0, 0, shape[1], shape[0])

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Rows and columns, to index an image with."""
        x, y, width, height = self
        if x < 0 or y < 0:
            return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))
        return slice(y, y + height), slice(x, x + width)

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, dx: float, dy: float) -> "Box":
        x, y, width, height = self
        return Box.between(x - dx, y - dy, x + width + dx, y + height + dy)

    def scaled(self, factor: float) -> "Box":
        return Box.between(self.x * factor, self.y * factor, self.right * factor, self.bottom * factor)

    # These run thousands of times for each tree, so they unpack the fields and call no properties.

    def contains(self, point: Point) -> bool:
        x, y, width, height = self
        return y <= point[1] < y + height and x <= point[0] < x + width

    def touches(self, other: "Box") -> bool:
        x, y, width, height = self
        return other[1] - height < y < other[1] + other[3] and other[0] - width < x < other[0] + other[2]

    def overlap(self, other: "Box") -> "Box":
        x, y, width, height = self
        left, top = max(x, other[0]), max(y, other[1])
        right, bottom = min(x + width, other[0] + other[2]), min(y + height, other[1] + other[3])
        return Box(left, top, max(0, right - left), max(0, bottom - top))

    def level_with(self, other: "Box") -> bool:
        """Whether the two are in one row."""
        _, y, _, height = self
        _, top, _, tall = other
        return top - height < y < top + tall and 2 * (min(y + height, top + tall) - max(y, top)) > min(height, tall)

    def share_in(self, other: "Box") -> float:
        """How much of this box lies in the other, from 0 to 1."""
        return self.overlap(other).area / max(1, self.area) if self.touches(other) else 0

    def shared_with(self, other: "Box") -> float:
        """How much of the smaller of the two lies in the larger."""
        return self.overlap(other).area / max(1, min(self.area, other.area)) if self.touches(other) else 0

    def iou(self, other: "Box") -> float:
        shared = self.overlap(other).area if self.touches(other) else 0
        return shared and shared / (self.area + other.area - shared)
