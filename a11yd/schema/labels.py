"""A name that the user has given, and how its item is known again."""

from dataclasses import dataclass

LONGEST_NAME = 200
PICTURE_SIDE = 16
PICTURE_SIZE = PICTURE_SIDE**2 + 2  # bytes: its ink, and then its tint


@dataclass(frozen=True)
class Mark:
    """None of this depends on where the item is, or how large. Words are kept as short hashes."""

    role: str
    words: str = ""  # its own, or its printed label's
    picture: bytes = b""  # for an item with no words
    beside: str = ""  # the nearest words in its row, or else above or below it
    rank: int = 0  # in reading order, among those that are alike in all of the above
    count: int = 1
    is_unique: bool = True  # nothing else in the window had its words or its picture
    screen: tuple[str, ...] = ()  # some other words in the window


@dataclass(frozen=True)
class Label:
    app: str
    name: str
    mark: Mark
