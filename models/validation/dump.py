"""Saves the active window, or its open menu, as STEM.png and STEM.json. It runs on the system's Python."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyatspi
from PIL import ImageGrab

ROLES = {
    "push button": "button", "toggle button": "button", "check box": "checkbox", "radio button": "radio",
    "page tab": "tab", "menu": "menuitem", "menu item": "menuitem", "check menu item": "menuitem",
    "radio menu item": "menuitem", "combo box": "combobox", "slider": "slider", "text": "textfield",
    "spin button": "textfield", "password text": "textfield", "terminal": "textfield", "link": "link", "label": "text",
    "table cell": "text", "list item": "text", "table column header": "text",
}  # fmt: skip


def shown(node: Any) -> Iterator[Any]:
    for child in map(node.getChildAtIndex, range(min(80, node.childCount))):
        if child and child.getState().contains(pyatspi.STATE_SHOWING):
            yield child


def box_of(node: Any) -> tuple[int, int, int, int]:
    x, y, width, height = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    return x, y, width, height


def open_menu(node: Any) -> list[Any]:
    for child in shown(node):
        if child.getRoleName() in ("menu", "popup menu"):
            if items := list(shown(child)):
                return items
        elif items := open_menu(child):
            return items
    return []


def labels(node: Any) -> Iterator[dict[str, Any]]:
    role, states = ROLES.get(node.getRoleName()), node.getState()
    name = node.name.strip()
    if role == "checkbox" and box_of(node)[2] < 2 * box_of(node)[3] and name:
        role = "button"  # Qt calls a tool button that stays down a check box
    if role and min(box_of(node)[2:]) > 5 and (name or role not in ("text", "menuitem")):
        checked, enabled = map(states.contains, (pyatspi.STATE_CHECKED, pyatspi.STATE_SENSITIVE))
        yield {"role": role, "name": name, "box": box_of(node), "checked": checked, "disabled": not enabled}
    if role in (None, "tab", "text"):
        for child in shown(node):
            yield from labels(child)


def active_window() -> Any:
    for _ in range(20):  # a Qt app joins the bus only after our first call has started that
        if windows := [window for app in pyatspi.Registry.getDesktop(0) if app for window in shown(app)]:
            return next((window for window in windows if window.getState().contains(pyatspi.STATE_ACTIVE)), windows[-1])
        time.sleep(0.5)
    raise SystemExit("The app shows no window on the accessibility bus.")


def main(stem: str) -> None:
    window = active_window()
    tops = open_menu(window) or [part for part in shown(window) if min(box_of(part)[2:]) > 5]
    boxes = [box_of(top) for top in tops]
    left, top = (max(0, min(box[axis] for box in boxes)) for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    found = []
    for label in (label for node in tops for label in labels(node)):
        x, y, width, height = label["box"]
        if left <= x + width / 2 < right and top <= y + height / 2 < bottom:
            found.append(label | {"box": (x - left, y - top, width, height)})
    ImageGrab.grab((left, top, right, bottom)).save(f"{stem}.png")
    Path(f"{stem}.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main(sys.argv[1])
