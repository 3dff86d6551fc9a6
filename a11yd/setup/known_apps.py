"""The names that a profile can match: of programs that run or are installed, and of apps that have labels."""

import contextlib
import os
from pathlib import Path

from ..desktop.processes import program_of
from ..desktop.x11.desktop import X11Desktop
from ..labels import store
from ..schema.errors import A11ydError


def unknown_apps(names: list[str]) -> list[str]:
    known = {name.casefold() for name in _known_apps()} if names else set()
    return [name for name in names if name.casefold() not in known]


def _known_apps() -> set[str]:
    known = {program_of(int(process.name)) for process in Path("/proc").glob("[0-9]*")}
    for folder in os.get_exec_path():
        with contextlib.suppress(OSError):
            known.update(os.listdir(folder))
    with contextlib.suppress(A11ydError):
        known.update(label.app for label in store.load(store.labels_file()))
    with contextlib.suppress(A11ydError), contextlib.closing(X11Desktop()) as desktop:
        known.update(window.app for window in desktop.windows())  # one on another machine goes by its class
    return known
