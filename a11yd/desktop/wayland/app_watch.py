"""A native app cannot be asked anything. Its one sign of life is a new frame of its monitor."""

from collections.abc import Callable

from ...schema.geometry import Box, Point


class NativeAppWatch:
    """The AppWatch protocol for a native Wayland window."""

    polls_the_button = True

    def __init__(self, frames: Callable[[], int]) -> None:
        """`frames` counts the frames so far."""
        self._frames, self._forgotten = frames, frames()

    def answers(self, seconds: float, point: Point | None = None) -> None:
        return None

    def has_caught_up(self, seconds: float) -> bool:
        return True

    def forget_drawing(self) -> None:
        self._forgotten = self._frames()

    def has_drawn(self) -> bool:
        return self._frames() > self._forgotten

    def note_click(self) -> None:
        """Nothing orders a frame against a click."""

    def drew_before_click(self, area: Box, seconds: float) -> None:
        return None

    def close(self) -> None:
        """It holds nothing."""
