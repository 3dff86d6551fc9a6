"""What happens to the daemon."""

from dataclasses import dataclass
from typing import Any

from ....live.snapshot import Snapshot, Target
from ....schema.actions import Request
from ....schema.commands import Command
from ....schema.errors import A11ydError
from ....schema.keys import Key, KeyboardHolder
from ....schema.windows import Window
from ....tree.gaps import Gaps
from .configuration import Configuration
from .steps import Job


class Event:
    """Something that the core is told."""


class Query(Event):
    """An event whose sender waits for a reply."""


@dataclass(frozen=True, eq=False)
class KeyReported(Query):
    """The reply is whether to keep it from the app."""

    key: Key


@dataclass(frozen=True, eq=False)
class CommandGiven(Query):
    """On the session bus. The reply is the words that confirm a label."""

    command: Command


@dataclass(frozen=True, eq=False)
class NodeRequested(Event):
    """A client of the accessibility bus acts on a node."""

    request: Request


@dataclass(frozen=True, eq=False)
class WindowChanged(Event):
    """The focused window is another, or has another place, title or pop-ups."""

    window: Window | None


@dataclass(frozen=True, eq=False)
class SnapshotTaken(Event):
    """The visited window shows something else."""

    snapshot: Snapshot


@dataclass(frozen=True, eq=False)
class FirstSnapshotFailed(Event):
    """The visited window cannot be read for now."""

    error: A11ydError


@dataclass(frozen=True, eq=False)
class GapsFound(Event):
    """What the focused window's own tree leaves out has changed."""

    gaps: Gaps


@dataclass(frozen=True, eq=False)
class OwnFocusMoved(Event):
    """In a window that has a tree of its own."""

    is_outside_gaps: bool


@dataclass(frozen=True, eq=False)
class NamelessControlSeen(Event):
    """The focus is on a control that the app's own tree gives no name."""

    target: Target


@dataclass(frozen=True, eq=False)
class ConfigurationChanged(Event):
    """The settings or the labels have been read again."""

    configuration: Configuration


@dataclass(frozen=True, eq=False)
class LockChanged(Event):
    """The screen has been locked or unlocked."""

    is_locked: bool


@dataclass(frozen=True, eq=False)
class ReaderChanged(Event):
    """A screen reader may have started or stopped."""

    clients: frozenset[str]  # its names on the bus
    needs_keys: bool


@dataclass(frozen=True, eq=False)
class VoiceChanged(Event):
    """The own voice has begun or ended."""

    is_speaking: bool


@dataclass(frozen=True, eq=False)
class HolderChanged(Event):
    """A program has grabbed the keyboard, or let it go."""

    holder: KeyboardHolder


@dataclass(frozen=True, eq=False)
class ChordTaken(Event):
    """Another program has a key that the plan wants."""

    chord: str


@dataclass(frozen=True, eq=False)
class BusRestarted(Event):
    """The daemon has joined the accessibility bus again."""


@dataclass(frozen=True, eq=False)
class PermissionGranted(Event):
    """The user has answered the desktop's dialog."""


@dataclass(frozen=True, eq=False)
class StallEnded(Event):
    """The daemon stood still for so long that the keys went to the app."""


@dataclass(frozen=True, eq=False)
class TimePassed(Event):
    """The moment that the core asked to be woken at has come."""


@dataclass(frozen=True, eq=False)
class Failed(Event):
    """Work on the focused window has met a fault in a11yd."""

    error: Exception


@dataclass(frozen=True, eq=False)
class JobEnded(Event):
    """With its result, or with the error that it raised."""

    job: Job[Any]
    result: Any = None
    error: Exception | None = None
