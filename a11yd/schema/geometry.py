"""Rectangles, in whole pixels."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[int, int]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        x, y = round(left), round(top)
        return cls(x, y, max(0, round(right) - x), max(0, round(bottom) - y))

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*((box.x, box.y, box.right, box.bottom) for box in boxes), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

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
        return slice(max(0, self.y), max(0, self.bottom)), slice(max(0, self.x), max(0, self.right))

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, dx: float, dy: float) -> "Box":
        return Box.between(self.x - dx, self.y - dy, self.right + dx, self.bottom + dy)

    def scaled(self, factor: float) -> "Box":
        return Box.between(self.x * factor, self.y * factor, self.right * factor, self.bottom * factor)

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def touches(self, other: "Box") -> bool:
        return self.y < other.bottom and other.y < self.bottom and self.x < other.right and other.x < self.right

    def overlap(self, other: "Box") -> "Box":
        return Box.between(
            max(self.x, other.x), max(self.y, other.y), min(self.right, other.right), min(self.bottom, other.bottom)
        )

    def share_in(self, other: "Box") -> float:
        """How much of this box lies in the other, from 0 to 1."""
        return self.overlap(other).area / max(1, self.area) if self.touches(other) else 0

    def shared_with(self, other: "Box") -> float:
        """How much of the smaller of the two lies in the larger."""
        return max(self.share_in(other), other.share_in(self))

    def iou(self, other: "Box") -> float:
        shared = self.overlap(other).area
        return shared / max(1, self.area + other.area - shared)

    def level_with(self, other: "Box") -> bool:
        """Whether the two are in one row."""
        return 2 * (min(self.bottom, other.bottom) - max(self.y, other.y)) > min(self.height, other.height)
