"""Real Orca in a sandbox, and what it says."""

import contextlib
import io
import json
import os
import re
import shutil
import threading
import time
import tty

from ..schema.errors import A11ydError
from .sandbox import PATIENCE, Sandbox, stop, wait_until

SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)'\s*(?:voice=\w+\s*)?(?:\{.*|None|\[.*)?$")
BRAILLE = re.compile(r"BRAILLE LINE:\s+'(.*)'")
LAPTOP = {"keyboardLayout": 2, "orcaModifierKeys": ["Caps_Lock", "Shift_Lock"]}


class Orca:
    """The process, and its speech and braille so far."""

    def __init__(self, sandbox: Sandbox, laptop_layout: bool = False) -> None:
        self.speech: list[str] = []
        self.braille: list[str] = []
        self.log: list[str] = []
        self._heard = 0
        settings = sandbox.home / ".local/share/orca/user-settings.conf"
        settings.parent.mkdir(parents=True, exist_ok=True)
        profile = {"profile": ["Default", "default"], **(LAPTOP if laptop_layout else {})}
        settings.write_text(json.dumps({"general": profile, "profiles": {"default": profile}, "pronunciations": {},
                                        "keybindings": {}}))  # fmt: skip
        near, far = os.openpty()  # a terminal, so that Orca writes each line at once
        self._far = io.FileIO(far)
        tty.setraw(far)
        threading.Thread(target=self._listen, args=[near], daemon=True).start()
        environment = sandbox.environment | {"PATH": f"{_own_pgrep(sandbox)}:{sandbox.environment['PATH']}"}
        self._process = sandbox.start("orca", "--debug-file", os.ttyname(far), env=environment)
        self.hear("Screen reader on")

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        stop(self._process)
        self._far.close()

    def hear(self, pattern: str, seconds: float = PATIENCE) -> str:
        """Wait until new speech matches. Returns all the speech since the last call."""

        def since() -> str:
            return " ".join(self.speech[self._heard :])

        try:
            wait_until(lambda: re.search(pattern, since(), re.IGNORECASE), "", seconds)
        except A11ydError:
            raise A11ydError(f"Orca did not say {pattern!r}. It said: {since() or 'nothing'}") from None
        return self.rest()

    def rest(self, quiet: float = 0.25) -> str:
        """Wait for a pause. Returns all the speech since the last call."""
        count = -1
        while count != len(self.speech):
            count = len(self.speech)
            time.sleep(quiet)
        said, self._heard = self.speech[self._heard : count], count
        return " ".join(said)

    def _listen(self, descriptor: int) -> None:
        with open(descriptor, errors="replace") as lines, contextlib.suppress(OSError):
            for line in lines:
                if "SPEECH OUTPUT: '" in line and not SPEECH.search(line.rstrip()):  # a line of text, with its end
                    line = line.rstrip() + next(lines, "").lstrip()
                self.log.append(line)
                if (said := SPEECH.search(line.rstrip())) and (said[1].strip() or said[1] == " "):
                    self.speech.append(said[1].strip() or "space")
                elif shown := BRAILLE.search(line):
                    self.braille.append(shown[1])


def _own_pgrep(sandbox: Sandbox) -> str:
    """Orca will not start beside another Orca of the same user, on any display. Ours looks in its own session only."""
    script = sandbox.home / "bin/pgrep"
    script.parent.mkdir(exist_ok=True)
    script.write_text(f'#!/bin/sh\nexec {shutil.which("pgrep")} --session 0 "$@"\n')
    script.chmod(0o700)
    return str(script.parent)
