"""What the daemon needs from a platform. Points are on the screen."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ..schema.elements import Pixels
from ..schema.geometry import Box, Point
from ..schema.keys import Key, KeyboardHolder, KeyPlan
from ..schema.windows import Surface, Window


class AppWatch(Protocol):
    """The signs of life of the app that one surface belongs to. One thread at a time may use it."""

    @property
    def polls_the_button(self) -> bool:
        """Whether it may miss a click whose press and release come at once, as a game does."""

    def answers(self, seconds: float, point: Point | None = None) -> bool | None:
        """Whether it takes its events in that time, or None if it gives no sign. It may redraw around the point."""

    def has_caught_up(self, seconds: float) -> bool:
        """Waits until it has taken its events so far. Also true of an app that cannot be asked."""

    def forget_drawing(self) -> None: ...

    def has_drawn(self) -> bool:
        """Since its drawing was last forgotten."""

    def note_click(self) -> None:
        """Comes just before a click."""

    def drew_before_click(self, area: Box, seconds: float) -> bool | None:
        """Whether it drew in an area of the screen before it took that click, or None if that cannot be told."""

    def close(self) -> None: ...


class Desktop(Protocol):
    """Windows, their pixels, and made-up input."""

    knows_every_window: bool  # if not, one that is not known may have the focus

    def focused_window(self) -> Window | None: ...

    def windows(self) -> list[Window]:
        """Those that are on the screen."""

    def prepare(self, window: Window | None) -> None:
        """Gets the permission to see a window or else the screen, even if that was refused before. It may block."""

    def screen(self) -> Surface: ...

    def screen_as_window(self, focused: Window | None) -> Window:
        """The whole screen, with those of the focused window's pop-ups that can be read with it."""

    def tooltips(self, window: Window) -> tuple[Surface, ...]:
        """The app's borderless windows, of any kind. Any thread may call this."""

    def capture(self, surface: Surface, area: Box | None = None) -> Pixels:
        """`area` is relative to the surface. Raises A11ydError if that has gone. Any thread may call this."""

    def watch_app(self, window: Window, surface: Surface) -> AppWatch: ...

    def is_on_top(self, surface: Surface, point: Point) -> bool: ...

    def pointer(self) -> Point: ...

    def move_pointer(self, point: Point) -> None:
        """Raises A11ydError if it does not get there."""

    def set_button(self, down: bool, is_secondary: bool = False) -> None: ...

    def set_key(self, name: str, down: bool) -> None: ...

    def turn_wheel(self, down: bool) -> None: ...

    def press_key(self, chord: str) -> None: ...

    def modifiers_are_held(self) -> bool: ...

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        """Report changes of focus, title, place and pop-ups, and drawing in the followed window."""

    def follow(self, window: Window | None) -> None:
        """Choose the window whose drawing is reported."""

    def take_damage(self, doze: bool) -> dict[int, list[Box]]:
        """Where each followed surface has been drawn on since the last call.

        With `doze`, drawing in one place is reported only once until the next call, and not for each frame.
        """


class KeyListener(Protocol):
    """What a keyboard reports to."""

    async def judge(self, key: Key) -> bool:
        """A held-back key reaches the app unless this returns True."""

    def notice_taken(self, chord: str) -> None:
        """Another program already has a planned chord."""

    def notice_holder(self, holder: KeyboardHolder) -> None: ...


class Keyboard(Protocol):
    """Holds keys back from apps, and reports keys."""

    async def run(self, listener: KeyListener) -> None:
        """Reports until it is cancelled."""

    def plan(self, plan: KeyPlan) -> None: ...

    async def replay(self, keys: Sequence[Key]) -> None:
        """Types keys that were held back, while the plan is buffering. One with no code goes by its name."""
