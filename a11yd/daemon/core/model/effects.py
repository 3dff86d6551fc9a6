"""What the core has done at once, with no result. outputs.py derives the first few from the state."""

from dataclasses import dataclass
from typing import Any

from ....live.scope import Scope
from ....schema.keys import Key, KeyPlan
from ....schema.nodes import Update
from ....schema.windows import Window
from .configuration import Configuration
from .events import Query
from .steps import Effect, Job


@dataclass(frozen=True)
class Publish(Effect):
    """Shows a tree to the screen reader, or takes it away."""

    update: Update | None = None
    is_narrated: bool = False  # kept off the bus, so that the screen reader stays with the app's own tree


@dataclass(frozen=True)
class HoldKeys(Effect):
    """Puts a key plan in force."""

    plan: KeyPlan


@dataclass(frozen=True)
class Follow(Effect):
    """Keeps taking snapshots of the visited window, or with no visit stops that."""

    visit: int | None = None  # its number
    window: Window | None = None
    scope: Scope | None = None
    configuration: Configuration | None = None
    is_plain: bool = False
    has_menu_grab: bool = False


@dataclass(frozen=True)
class Survey(Effect):
    """Keeps reading the focused window's own tree, or with no frame stops that."""

    frame: tuple[str, str] | None = None  # its node on the bus
    window: Window | None = None


@dataclass(frozen=True)
class SavePause(Effect):
    """For the next daemon, in case this one crashes."""

    is_paused: bool


@dataclass(frozen=True)
class WakeAt(Effect):
    """Asks for TimePassed, in place of the last such request."""

    moment: float


@dataclass(frozen=True)
class Say(Effect):
    """Has words spoken."""

    words: str


@dataclass(frozen=True)
class NoteKey(Effect):
    """A key has gone down, which stops the own voice."""

    key: Key


@dataclass(frozen=True)
class ExpectAnswer(Effect):
    """The app has got a key, so its next drawing is captured at once."""


@dataclass(frozen=True)
class TellReader(Effect):
    """Hands a key to a screen reader that needs that, too late for it to take the key."""

    key: Key


@dataclass(frozen=True)
class PutPointerBack(Effect):
    """To where the user left it."""

    even_from_a_popup: bool = False


@dataclass(frozen=True)
class Withdraw(Effect):
    """Asks a job to do nothing more to the app. It still ends with a result or an error."""

    job: Job[Any]


@dataclass(frozen=True)
class Cancel(Effect):
    """Nobody waits for a job any more."""

    job: Job[Any]


@dataclass(frozen=True)
class ReportFault(Effect):
    """Prints where a fault in a11yd arose."""

    error: Exception


@dataclass(frozen=True)
class Reply(Effect):
    """Answers a query."""

    query: Query
    value: Any = None
    error: Exception | None = None
