"""What its process tells of an app."""

import re
from pathlib import Path

INTERPRETER = re.compile(r"(python|wish|tclsh|perl|ruby|java|node|wine|mono|lua)[\d.]*")


def is_stopped(pid: int | None) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].startswith(b"T")
    except OSError:
        return False


def program_of(pid: int | None) -> str:
    """Window classes would not do: every Tk script is "Tk", and its dialogs are not."""
    try:
        words = Path(f"/proc/{pid}/cmdline").read_text(errors="replace").split("\0")
    except OSError:
        return ""
    names = [Path(word).name for word in words if word and not word.startswith("-")]
    return " ".join(names[: 2 if names and INTERPRETER.fullmatch(names[0]) else 1])
