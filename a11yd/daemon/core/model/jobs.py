"""What the core has done that takes time. Any of these may raise A11ydError."""

from dataclasses import dataclass

from ....live.gestures import ClickRequest, ClickResult
from ....live.snapshot import Snapshot, Target
from ....schema.app_tree import Probe
from ....schema.elements import Element, Pixels
from ....schema.geometry import Box, Point
from ....schema.keys import Key
from ....schema.windows import Window
from .steps import Job, T


class VisitJob(Job[T]):
    """A job on the visited window."""


@dataclass(frozen=True, eq=False)
class Refresh(VisitJob[Snapshot]):
    """Takes a snapshot in which everything is up to date."""

    once_drawn: bool = True


@dataclass(frozen=True, eq=False)
class Click(VisitJob[ClickResult]):
    """The checked click. It raises only if nothing was pressed."""

    request: ClickRequest


@dataclass(frozen=True, eq=False)
class Scroll(VisitJob[None]):
    """Turns the wheel by one notch."""

    snapshot: Snapshot
    point: Point
    is_down: bool


@dataclass(frozen=True, eq=False)
class PointAt(VisitJob[None]):
    """Moves the pointer onto a node, and leaves it there."""

    target: Target


@dataclass(frozen=True, eq=False)
class ReadTooltip(VisitJob[str]):
    """The result is empty if none was read."""

    target: Target


@dataclass(frozen=True, eq=False)
class IsUncovered(VisitJob[bool]):
    """Whether the window's middle is in view, as it is not behind a lock screen."""


@dataclass(frozen=True, eq=False)
class HasCoveredPart(VisitJob[bool]):
    """Whether another window has blacked out a part of a snapshot."""

    snapshot: Snapshot


@dataclass(frozen=True, eq=False)
class Replay(Job[None]):
    """Types keys that were held back."""

    keys: tuple[Key, ...]


@dataclass(frozen=True, eq=False)
class OfferKey(Job[bool]):
    """Whether a screen reader that needs our keys takes this one."""

    key: Key
    if_slow: bool = False  # the result, if it does not say in time


@dataclass(frozen=True, eq=False)
class ProbeWindow(Job[Probe]):
    """Whether a window has a tree of its own."""

    window: Window


@dataclass(frozen=True, eq=False)
class RequireAnswer(Job[None]):
    """Raises if the app is known to hang."""

    window: Window


@dataclass(frozen=True, eq=False)
class ListWindows(Job[list[Window]]):
    """Those that are on the screen."""


@dataclass(frozen=True, eq=False)
class PrepareCapture(Job[None]):
    """Gets the permission to see a window, or with none the screen."""

    window: Window | None


@dataclass(frozen=True, eq=False)
class FindOwnFocus(Job[Box | None]):
    """Where the window's own tree has the focus."""


@dataclass(frozen=True, eq=False)
class ReadEnlarged(Job[list[Element]]):
    """Reads the lines of a small picture with the slower reader."""

    picture: Pixels


@dataclass(frozen=True, eq=False)
class Describe(Job[str]):
    """Answers a question about a picture. With no question, it is the picture's caption."""

    picture: Pixels
    question: str


@dataclass(frozen=True, eq=False)
class AdviseOnScript(Job[str]):
    """What to install or to set so that a script is read."""

    script: str
    languages: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Copy(Job[None]):
    """Puts text on the clipboard."""

    text: str


@dataclass(frozen=True, eq=False)
class StoreLabel(Job[None]):
    """Ends once it is on the disk and in force. With no name, the target's label is removed."""

    target: Target
    name: str
