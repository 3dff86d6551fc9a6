"""A Tk app that can be asked for its state."""

import subprocess
from pathlib import Path

from a11yd.demo.sandbox import Sandbox, wait_until


class TkApp:
    """A `wish` process that reads commands."""

    def __init__(self, sandbox: Sandbox, script: Path, setup: str = "") -> None:
        """Returns once it has the focus."""
        self.process = sandbox.start("wish", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.printed: list[str] = []
        self.ask(f"{setup}; source {{{script}}}; update")
        title = self.ask("wm title .")
        wait_until(lambda: sandbox.xdotool("getactivewindow", "getwindowname") == title, "The app got no focus.")

    def ask(self, code: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(f"catch {{{code}}} answer; puts answer=$answer; flush stdout", file=self.process.stdin, flush=True)
        while not (line := self.process.stdout.readline()).startswith("answer="):
            assert line, "The app has quit."
            self.printed.append(line.strip())
        return line.removeprefix("answer=").strip()
