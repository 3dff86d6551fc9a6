"""What the daemon needs from a platform. Points are on the screen."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from ..schema.elements import Pixels
from ..schema.geometry import Box, Point
from ..schema.keys import Key, KeyPlan
from ..schema.windows import Surface, Window


class Desktop(Protocol):
    knows_every_window: bool  # if not, one that is not known may have the focus

    def focused_window(self) -> Window | None: ...

    def windows(self) -> list[Window]:
        """Those that are on the screen."""

    def prepare(self) -> None:
        """Gets the permission to see the screen, even if that was refused before. It may block for seconds."""

    def screen(self) -> Surface: ...

    def tooltips(self, window: Window) -> tuple[Surface, ...]:
        """The app's borderless windows, of any kind. Any thread may call this."""

    def capture(self, surface: Surface, area: Box | None = None) -> Pixels:
        """`area` is relative to the surface. Raises A11ydError if that has gone. Any thread may call this."""

    def answers(self, window: Window, seconds: float) -> bool:
        """Whether the app takes its events in that time, as far as one can tell. Any thread may call this."""

    def is_on_top(self, surface: Surface, point: Point) -> bool: ...

    def pointer(self) -> Point: ...

    def move_pointer(self, point: Point) -> None:
        """Raises A11ydError if it does not get there."""

    def set_button(self, down: bool, is_secondary: bool = False) -> None: ...

    def set_key(self, name: str, down: bool) -> None: ...

    def turn_wheel(self, down: bool) -> None: ...

    def press_key(self, chord: str) -> None: ...

    def modifiers_are_held(self) -> bool: ...

    def keyboard_is_grabbed(self) -> bool:
        """Whether some program takes every key, as a menu or the viewer of a remote screen does."""

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        """Report changes of focus, title, place and pop-ups, and drawing in the followed window."""

    def follow(self, window: Window | None) -> None:
        """Choose the window whose drawing is reported."""

    def take_damage(self, doze: bool) -> dict[int, list[Box]]:
        """Where each followed surface has been drawn on since the last call.

        With `doze`, drawing in one place is reported only once until the next call, and not for each frame.
        """


class Keyboard(Protocol):
    async def run(self, judge: Callable[[Key], Awaitable[bool]], on_taken: Callable[[str], None]) -> None:
        """Report keys until cancelled. A held-back key reaches the app unless `judge` returns True.

        `on_taken` gets each planned chord that another program already has.
        """

    def plan(self, plan: KeyPlan) -> None: ...
