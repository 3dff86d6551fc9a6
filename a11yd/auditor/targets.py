"""Finds the window to work on: the focused one, one by its title, or that of a program that is launched for it."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence

from .. import settings
from ..demo.sandbox import Sandbox, stop, wait_until
from ..desktop.x11.desktop import X11Desktop
from ..messages import tr
from ..schema.elements import is_blank
from ..schema.errors import A11ydError
from ..schema.windows import Window
from ..vision.pixel_diff import looks_the_same

ACCESSIBLE = {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "ACCESSIBILITY_ENABLED": "1", "GNOME_ACCESSIBILITY": "1"}
ON_X11 = {"GDK_BACKEND": "x11", "QT_QPA_PLATFORM": "xcb"}
STARTING = 60  # seconds for a program to show a window
STILL, LONGEST_DRAWING = 0.4, 5


def window_of(desktop: X11Desktop, title: str | None) -> Window:
    """One that is found by its title, or by a part of that, is brought to the front."""
    if title is None:
        if (window := desktop.focused_window()) is None:
            raise A11ydError(tr("No X11 window has the focus."))
        return in_front(desktop, window)
    shown = desktop.windows()
    found = [one for one in shown if one.title == title] or [
        one for one in shown if title.casefold() in one.title.casefold()
    ]
    if len(found) != 1:
        titles = "; ".join(one.title for one in found or shown)
        words = tr("Several windows match {title!r}: {titles}", title=title, titles=titles)
        raise A11ydError(
            words if found else tr("No window matches {title!r}. There are: {titles}", title=title, titles=titles)
        )
    return in_front(desktop, found[0])


def in_front(desktop: X11Desktop, window: Window) -> Window:
    """Refuses one of an app that is set to never, before anything of it is captured."""
    settings.load().require_readable(window.app)

    def now() -> Window | None:
        focused = desktop.focused_window()
        return focused if focused and focused.id == window.id else None

    if not now():
        desktop.activate(window)
        wait_until(now, tr("{title} cannot be brought to the front.", title=window.title), 5)
        settle(desktop, window)
    return now() or window


def settle(desktop: X11Desktop, window: Window) -> None:
    """Waits a while for a window to be drawn and to stand still."""
    deadline, last = time.monotonic() + LONGEST_DRAWING, None
    while time.monotonic() < deadline:
        try:
            now = desktop.capture(window.surfaces[-1])
        except A11ydError:
            return
        if last is not None and not is_blank(now) and looks_the_same(last, now):
            return
        last = now
        time.sleep(STILL)


class Program:
    """One that was launched, with its children."""

    def __init__(self, command: Sequence[str], is_alone: bool) -> None:
        """On a desktop where it `is_alone`, any window is its own."""
        self.desktop, self._is_alone = X11Desktop(), is_alone
        try:
            self.process = subprocess.Popen(
                command,
                env=os.environ | ACCESSIBLE | ON_X11,
                stdin=subprocess.DEVNULL,
                stdout=2,
                start_new_session=True,
                text=True,
            )
        except OSError as error:
            raise A11ydError(tr("Cannot run {program}: {cause}.", program=command[0], cause=error.strerror)) from None

    def windows(self) -> list[Window]:
        return [window for window in self.desktop.windows() if self._is_alone or self._owns(window)]

    def window(self) -> Window:
        """The one that has the focus, or else the newest."""
        deadline = time.monotonic() + STARTING
        while not (own := self.windows()):
            if self.process.poll() or time.monotonic() > deadline:
                raise A11ydError(tr("The program showed no window. Its exit code is {code}.", code=self.process.poll()))
            deadline = min(deadline, time.monotonic() + (LONGEST_DRAWING if self.process.poll() == 0 else STARTING))
            time.sleep(0.1)
        focused = self.desktop.focused_window()
        return in_front(self.desktop, next((one for one in own if focused and one.id == focused.id), own[-1]))

    def end(self) -> None:
        stop(self.process)
        with contextlib.suppress(ProcessLookupError):  # what a starter script has left running
            os.killpg(self.process.pid, signal.SIGTERM)

    def _owns(self, window: Window) -> bool:
        with contextlib.suppress(OSError):
            return window.pid is not None and os.getsid(window.pid) == self.process.pid
        return False


@contextlib.contextmanager
def launched(command: Sequence[str], is_private: bool = False) -> Iterator[Program]:
    """With no other desktop, on a private one, which this process then uses too. The program is ended after."""
    with contextlib.ExitStack() as stack:
        if is_private := is_private or not os.environ.get("DISPLAY"):
            stack.enter_context(Sandbox("1920x1200", has_speech=False)).move_in()
        program = Program(command, is_private)
        stack.callback(program.desktop.close)
        stack.callback(program.end)
        if is_private:  # or a tooltip would come up
            program.desktop.move_pointer((1919, 1199))
        settle(program.desktop, program.window())
        yield program
