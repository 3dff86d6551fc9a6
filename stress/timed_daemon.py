"""The real daemon, noting in a file when each click was checked, pressed and released."""

import time
from pathlib import Path
from typing import Any

from a11yd.cli.main import main
from a11yd.desktop.x11.desktop import X11Desktop
from a11yd.live.pointer import Clicker

check, set_button = Clicker._check, X11Desktop.set_button
moments: list[float] = []


def timed_check(*arguments: Any) -> float:
    moments[:] = [time.time()]
    return check(*arguments)


def timed_button(desktop: X11Desktop, down: bool, is_secondary: bool = False) -> None:
    set_button(desktop, down, is_secondary)
    moments.append(time.time())
    if not down:
        with Path("moments").open("a") as file:
            print(*moments, file=file)


if __name__ == "__main__":
    setattr(Clicker, "_check", timed_check)  # noqa: B010
    setattr(X11Desktop, "set_button", timed_button)  # noqa: B010
    main(["run"])
