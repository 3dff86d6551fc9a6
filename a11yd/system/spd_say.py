"""Speaks through Speech Dispatcher, where the daemon cannot speak."""

import contextlib
import subprocess
from subprocess import DEVNULL


def say_aloud(words: str) -> None:
    """Does not wait."""
    with contextlib.suppress(OSError):
        subprocess.Popen(["spd-say", "--", words], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
