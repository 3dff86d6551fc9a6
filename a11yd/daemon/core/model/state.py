"""All that the daemon knows. The core owns it, and only its handlers change it."""

import itertools
import math
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....live.scope import Scope
from ....live.snapshot import Snapshot, Target
from ....schema.actions import Action, Request
from ....schema.commands import Command
from ....schema.geometry import Box
from ....schema.keys import Key, KeyboardHolder
from ....schema.nodes import Node
from ....schema.roles import Role, State
from ....schema.windows import Window
from ....settings import Profile
from ....tree.gaps import Gaps
from ....tree.tracking.caret import takes_text
from .bindings import GUARDED, Bindings, Mode
from .browse_cursor import BrowseCursor, Heard
from .change_filter import Cause, ChangeFilter
from .configuration import Configuration
from .echo import Echo
from .prompt import Prompt
from .steps import Job, Steps, Wait

NEVER = -math.inf
TYPING_PAUSE = 1.0  # seconds without a character, after which the user has stopped typing
EMPTY_TREE = Node(Role.WINDOW, Box(0, 0, 0, 0))

_visit_numbers = itertools.count()


@dataclass(eq=False)
class Order:
    """A command that waits its turn in a visit."""

    command: Command | Request
    heard: Heard | None = None  # what the user had been told when its key went down
    is_by_typing: bool = False  # it enters a field, for a character and not for Enter
    is_settled: bool = False  # so far that a script may give the next


@dataclass
class News:
    """What has changed in a visited window and is yet to be announced."""

    filter: ChangeFilter = field(default_factory=lambda: ChangeFilter(EMPTY_TREE))
    key_cause: Cause = Cause.APP  # of a change that follows the last key
    key_at: float = NEVER
    cause: Cause = Cause.APP
    due: float = math.inf  # once the window has settled
    latest: float = math.inf  # even if it has not
    is_hushed: bool = False  # while a command speaks for itself


@dataclass
class Typing:
    """Keys on their way to a field."""

    buffer: list[Key] = field(default_factory=list)
    echo: Echo = field(default_factory=Echo)
    caretless: int | None = None  # a field that showed no caret, as the user has been told


@dataclass(eq=False)
class Visit:
    """One spell of reading a window, or a part of one."""

    scope: Scope
    app: str
    mode: Mode
    number: int = field(default_factory=_visit_numbers.__next__)
    snapshot: Snapshot | None = None
    cursor: BrowseCursor = field(default_factory=lambda: BrowseCursor(EMPTY_TREE))
    orders: deque[Order] = field(default_factory=deque)  # the first is being performed
    order_began: float = NEVER
    job: Job[Any] | None = None  # the click or the tooltip that is under way
    news: News = field(default_factory=News)
    typing: Typing = field(default_factory=Typing)
    held_control: int | None = None  # the one being edited or adjusted
    apps_focus: int | None = None  # when browsing ended; it resumes in its own place unless that has moved
    has_failed: bool = False  # to take a first snapshot
    has_greeted: bool = False
    is_plain: bool = False
    is_reading_tooltips: bool = False  # some look like menus, so snapshots are not taken in
    follows_caret: bool = False  # not until a key, or its first blink would cut the summary short
    overrules_grab: bool = False  # the app has the keyboard, so keys are held on the physical ones
    has_menu_grab: bool = False  # it took the keyboard in answer to a click or a key
    key_at: float = NEVER  # of the last key that the app got
    pressed_at: float = NEVER  # of the last key or command of any kind
    clicked_at: float = NEVER  # when a11yd last used the pointer
    browse_asked_at: float = NEVER
    missed_a_key: bool = False  # a browse key has reached the app

    @property
    def is_ready(self) -> bool:
        return self.snapshot is not None or self.has_failed

    @property
    def focus(self) -> Node | None:
        """The node that the screen reader is on."""
        cursor = self.cursor
        if self.mode in GUARDED:
            return cursor.node
        own = cursor.scope.find(self.snapshot.focus) if self.snapshot and self.snapshot.focus else None
        if cursor.scope is not cursor.tree:
            return own
        held = cursor.tree.find(self.held_control) if self.mode != Mode.APP else None
        if self.mode == Mode.EDITING_LINE and held:
            return held
        # A terminal's password prompt is a node that nothing highlights.
        prompts = (node for node in cursor.tree.walk() if node.states >= {State.PASSWORD, State.FOCUSED})
        if self.mode == Mode.EDITING_TEXT:
            return next(prompts, held)
        return next(prompts, own if self.follows_caret or not takes_text(own) else None)

    @property
    def target(self) -> Target | None:
        """The current item."""
        node = self.focus if self.mode == Mode.APP else self.cursor.node
        return Target(self.snapshot, node) if self.snapshot and node else None


@dataclass(eq=False)
class Stay:
    """One spell of the focus in a window, under the same settings."""

    grounds: object  # on which it was decided how to read the window
    own_frame: tuple[str, str] | None = None  # the window's node, if it has a tree of its own
    gaps: Gaps = field(default_factory=Gaps)
    nameless: Target | None = None  # the control that has the app's focus, if its tree gives it no name


@dataclass(eq=False)
class Arrival:
    """Keys stay ours until the window that took the focus from browse mode has been spoken."""

    until: float
    has_dropped_keys: bool = False


class ArmedKey(NamedTuple):
    """A key that acts when it goes up, or it would repeat into the menu or the field that it opens."""

    code: int
    action: Action | None  # with none, it ends the prompt
    heard: Heard | None


@dataclass
class Keyboard:
    """Which keys are down, and who has had them."""

    orca_modifiers: dict[str, bool] = field(default_factory=dict)  # that are down, and whether Orca took each
    offered: dict[int, Key] = field(default_factory=dict)  # by key code: the presses that Orca awaits a release for
    orca_key_at: float = NEVER  # of the last Orca modifier or keypad command, unless a click has come since
    orca_has_acted: bool = False
    orca_is_capturing: bool = False
    armed: ArmedKey | None = None
    taken: set[str] = field(default_factory=set)  # chords that other programs have
    holder: KeyboardHolder = KeyboardHolder.NOBODY
    is_in_shortcut: bool = False  # the last key was not ours, and may have been one that switches windows
    shortcut_at: float = NEVER
    dropped_until: float = NEVER  # characters are meant for a field that they cannot reach, and must not be commands
    has_dropped: bool = False  # and the user is yet to be told


@dataclass
class Knobs:
    """What has been learnt of an app's knobs."""

    notch: float = 0  # how far the wheel turns one, of 100
    drags_straight: bool = False


@dataclass
class Memory:
    """What outlasts a visit."""

    browsed_apps: set[str] = field(default_factory=set)
    browsed_windows: dict[int, str] = field(default_factory=dict)  # the app of each, the newest last
    cursors: OrderedDict[tuple[int | None, int], BrowseCursor] = field(default_factory=OrderedDict)  # by pid and window
    knobs: defaultdict[str, Knobs] = field(default_factory=lambda: defaultdict(Knobs))  # by app
    advised: set[str] = field(default_factory=set)  # the scripts that the user has been told how to read
    search: str = ""
    last_browsed: Target | None = None
    app: str = ""  # the last that had the focus, other than a11yd's own
    earlier_app: str = ""


@dataclass
class DaemonState:
    """The root of the state."""

    configuration: Configuration = field(default_factory=Configuration)
    knows_every_window: bool = True
    now: float = 0.0  # when the present event came
    is_paused: bool = False
    is_locked: bool = False
    reader_clients: frozenset[str] = frozenset()
    reader_needs_keys: bool = False  # Orca 43 gets keys only from those who pass them on
    is_voice_speaking: bool = False
    window: Window | None = None  # that has the focus
    stay: Stay | None = None
    visit: Visit | None = None
    arrival: Arrival | None = None
    prompt: Prompt | None = None
    awaiting_permission: Action | None = None
    keyboard: Keyboard = field(default_factory=Keyboard)
    memory: Memory = field(default_factory=Memory)

    @property
    def bindings(self) -> Bindings:
        return self.configuration.bindings

    @property
    def key_mode(self) -> Mode:
        visit = self.visit
        if self.is_paused:
            return Mode.PAUSED
        if self.prompt:
            return Mode.PROMPTING
        if visit and visit.mode != Mode.APP:
            return visit.mode
        if self.arrival:
            return Mode.ARRIVING
        # A gap with nothing in it costs the app no key.
        return Mode.APP if visit and (visit.has_greeted or not visit.scope.gaps) else Mode.AWAY

    @property
    def feeds_reader(self) -> bool:
        """An app that is on the bus hands a screen reader the keys that reach it."""
        is_ours = self.key_mode in GUARDED or bool(self.visit and not self.visit.scope.is_on_bus)
        return self.reader_needs_keys and is_ours

    def profile(self, app: str) -> Profile:
        return self.configuration.settings.profile(app)


def sleep_until(state: DaemonState, moment: Callable[[], float]) -> Steps[None]:
    """The moment may be moved meanwhile."""
    while (due := moment()) > state.now:
        yield from Wait(lambda: moment() != due, due - state.now)
