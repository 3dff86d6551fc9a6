"""What the daemon and the key process send each other, besides plans and who holds the keyboard."""

from typing import NamedTuple

from ...schema.keys import Key

Held = frozenset[tuple[int, int]]  # the event type of each made-up press, and its key or button


class Report(NamedTuple):
    """A key, for the daemon to judge."""

    serial: int
    key: Key
    sent_at: float


class Verdict(NamedTuple):
    """Whether a reported key is kept from the app."""

    serial: int
    is_swallowed: bool


class Taken(NamedTuple):
    """A chord that another program has."""

    chord: str


class Replay(NamedTuple):
    """Keys for the key process to type."""

    keys: tuple[Key, ...]


class Replayed(NamedTuple):
    """The answer to a replay."""

    is_typed: bool
