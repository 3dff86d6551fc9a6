"""`a11yd demo`: fills in a Tk form by keyboard, and prints what Orca says."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from ..schema.errors import A11ydError
from .orca import Orca
from .sandbox import Sandbox

FORM = Path(__file__).with_name("form.tcl")
# Keys to press, or text to type, and what to wait for.
STEPS = [
    ("key", "super+alt+b", "Browse mode on"),
    ("key", "e", "Name"),
    ("key", "Return", "Editing"),
    ("type", "Robin", "R.*o.*b"),
    ("key", "Tab", "Password"),
    ("key", "Return", "Editing"),
    ("type", "zqj7vk", ""),
    ("key", "Tab", "news.*not checked"),
    ("key", "space", "checked"),
    ("key", "Tab", "Monthly"),
    ("key", "Tab", "Yearly"),
    ("key", "Return", "Yearly"),
    ("key", "Home", "File"),
    ("key", "Right", "Units"),
    ("key", "Return", "Metric"),
    ("key", "Down", "Imperial"),
    ("key", "Return", "Units are Imperial"),
    ("key", "b", "Submit"),
    ("key", "Return", "Thank you"),
]


def run(show: Callable[[str], None]) -> None:
    show("Starting a private virtual desktop with Orca and a Tk form, which Orca cannot read by itself.")
    with Sandbox() as sandbox:
        orca = Orca(sandbox)
        sandbox.start_daemon()
        show(f"Orca: {orca.hear('ready')}")
        form = sandbox.start("wish", FORM, stdout=subprocess.PIPE)
        show(f"Orca: {orca.hear('Browse mode off')}")
        for how, keys, expected in STEPS:
            show(f"{'Press' if how == 'key' else 'Type'} {keys}")
            sandbox.xdotool(how, "--delay", "60", keys)
            show(f"Orca: {orca.hear(expected) or '(silence)'}")
        form.terminate()
        if not (received := form.communicate()[0].strip()):
            raise A11ydError("The form was not submitted.")
        show(f"The app received: {received}")
