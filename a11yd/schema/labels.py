"""A name that the user has given, and how its item is known again."""

from dataclasses import dataclass
from enum import IntEnum

from .roles import Role

LONGEST_NAME = 200
PICTURE_SIDE = 16
PICTURE_SIZE = PICTURE_SIDE**2 + 2  # bytes: its ink, and then its tint


class Scheme(IntEnum):
    """How the words of a fingerprint were chosen and hashed."""

    LETTERS_ONLY = 1  # letters and digits, of any words in the window
    WITH_SIGNS = 2  # signs too; no other words that have a digit or are in a field


@dataclass(frozen=True)
class Fingerprint:
    """How an item is known again, wherever it is and however large. Words are kept as short hashes."""

    role: Role
    words: str = ""  # its own, or its printed label's
    picture: bytes = b""  # for an item with no words
    beside: str = ""  # the nearest words in its row, or else above or below it
    rank: int = 0  # in reading order, among those that are alike in all of the above
    count: int = 1
    is_unique: bool = True  # nothing else in the window had its words or its picture
    screen: tuple[str, ...] = ()  # some other words in the window
    scheme: Scheme = Scheme.LETTERS_ONLY


@dataclass(frozen=True)
class Label:
    """A user's name for one item of an app."""

    app: str
    name: str
    fingerprint: Fingerprint
