"""What the daemon needs from a platform. Points are on the screen."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from ..schema.elements import Pixels
from ..schema.geometry import Point
from ..schema.keys import Key, KeyPlan
from ..schema.windows import Surface, Window


class Desktop(Protocol):
    def focused_window(self) -> Window | None: ...

    def capture(self, surface: Surface) -> Pixels:
        """Raises A11ydError if the surface has gone."""

    def is_on_top(self, surface: Surface, point: Point) -> bool: ...

    def pointer(self) -> Point: ...

    def move_pointer(self, point: Point) -> None: ...

    def set_button(self, down: bool) -> None: ...

    def press_key(self, chord: str) -> None: ...

    def modifiers_are_held(self) -> bool: ...

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        """Report changes of focus, title, place and pop-ups, and drawing in the followed window."""

    def follow(self, window: Window | None) -> None:
        """Choose the window whose drawing is reported."""


class Keyboard(Protocol):
    async def run(self, judge: Callable[[Key], Awaitable[bool]], on_taken: Callable[[str], None]) -> None:
        """Report keys until cancelled. A held-back key reaches the app unless `judge` returns True.

        `on_taken` gets each planned chord that another program already has.
        """

    def plan(self, plan: KeyPlan) -> None: ...
