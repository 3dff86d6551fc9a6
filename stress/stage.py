"""A virtual desktop with real Orca and a daemon on it."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from a11yd.demo.orca import Orca
from a11yd.demo.sandbox import Sandbox

ROOT = Path(__file__).resolve().parents[1]
TOGGLE = "super+alt+b"


class Stage(NamedTuple):
    """The desktop, with its Orca and its daemon."""

    sandbox: Sandbox
    orca: Orca
    daemon: "subprocess.Popen[str]"

    def browse(self, seconds: float = 30) -> str:
        """Waits for a window's greeting, which it returns, and turns browse mode on."""
        if "Browse mode on" not in (greeting := self.orca.hear(r"Browse mode (on|off)\.", seconds)):
            self.sandbox.press(TOGGLE)
            self.orca.hear("Browse mode on")
        return greeting

    def do(self, *action: str) -> None:
        self.sandbox.start(sys.executable, "-m", "a11yd", "do", *action).wait()


@contextlib.contextmanager
def staged(size: str = "1280x900", daemon_script: Path | None = None, **variables: str) -> Iterator[Stage]:
    """This process is pointed at it too. A fault that the daemon reports fails the command."""
    with Sandbox(size) as sandbox:
        sandbox.move_in()
        sandbox.environment.update(variables)
        orca, errors = Orca(sandbox), sandbox.home / "errors"
        with errors.open("w") as stream:
            daemon = sandbox.start_daemon(*(sys.executable, daemon_script) if daemon_script else (), stderr=stream)
        orca.hear("ready")
        yield Stage(sandbox, orca, daemon)
        if faults := errors.read_text():
            sys.exit(f"The daemon reported:\n{faults}")
