"""Uses the active window and saves STEM-SCREEN-NUMBER.png after each step. It runs on the system's Python.

The app's own accessibility tree says what to click. Each tab is a screen; ticking, typing and scrolling stay on it.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

import pyatspi
from dump import active_window, box_of, shown
from PIL import ImageGrab

MOST_TABS = 5
SETTLING = 0.45  # seconds


def having(node: Any, *roles: str) -> Iterator[Any]:
    for child in shown(node):
        if child.getRoleName() in roles and min(box_of(child)[2:]) > 5:
            yield child
        if child.getRoleName() not in ("table", "tree table", "menu bar"):
            yield from having(child, *roles)


def act(node: Any, words: str) -> None:
    x, y, width, height = box_of(node)
    place = x + min(width // 2, 10 if node.getRoleName() == "check box" else 40), y + min(height // 2, 60)
    subprocess.run(["xdotool", "mousemove", *map(str, place), *words.split()], check=True)
    time.sleep(SETTLING)


def steps(window: Any) -> list[tuple[Any, str]]:
    def enabled(*roles: str) -> list[Any]:
        return [node for node in having(window, *roles) if node.getState().contains(pyatspi.STATE_SENSITIVE)]

    found = [(node, "click 1") for node in enabled("check box")[:2]]
    fields = [node for node in enabled("text", "terminal") if node.getState().contains(pyatspi.STATE_EDITABLE)]
    found += [(node, "click 1 type 1234567") for node in fields[-1:]]
    for pane in sorted(enabled("scroll pane", "table", "tree table"), key=lambda pane: -box_of(pane)[2])[:1]:
        found += [(pane, "click 5"), (pane, "click --repeat 12 --delay 10 5")]
    return found


def main(stem: str) -> None:
    window = active_window()
    bar = next(having(window, "page tab list"), None)
    tabs = [tab for tab in bar if min(box_of(tab)[2:]) > 5][:MOST_TABS] if bar else []
    for screen, tab in enumerate(tabs or [None]):
        if tab:
            act(tab, "click 1")
        for number, step in enumerate([None, *steps(window)]):
            if step:
                act(*step)
            x, y, width, height = box_of(window)
            ImageGrab.grab((x, y, x + width, y + height)).save(f"{stem}{screen}-{number}.png")


if __name__ == "__main__":
    main(sys.argv[1])
