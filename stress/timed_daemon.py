"""The real daemon, noting in a file when each click was pressed and released.

With UNCHECKED set in its environment, it clicks where the control was, whatever is there now.
"""

import os
import time
from pathlib import Path

from a11yd.cli.main import main
from a11yd.desktop.x11.desktop import X11Desktop
from a11yd.live.pixel_checks import PixelChecks
from a11yd.tree.tracking.expectation import Expectation

set_button = X11Desktop.set_button
moments: list[float] = []


def timed_button(desktop: X11Desktop, down: bool, is_secondary: bool = False) -> None:
    set_button(desktop, down, is_secondary)
    moments.append(time.time())
    if not down:
        with Path("moments").open("a") as file:
            print(*moments[-2:], file=file)


def turn_checks_off() -> None:
    setattr(Expectation, "find_in", lambda expected, tree: tree.find(expected.node))  # noqa: B010
    setattr(PixelChecks, "row_is_the_same", lambda *_: True)  # noqa: B010
    setattr(PixelChecks, "other_words", lambda *_: None)  # noqa: B010


if __name__ == "__main__":
    setattr(X11Desktop, "set_button", timed_button)  # noqa: B010
    if os.environ["UNCHECKED"]:
        turn_checks_off()
    main(["run"])
