"""Installs the GNOME Shell extension, which tells the daemon where native windows are and holds its keys."""

import ast
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_data_path

from ..messages import tr
from ..schema.errors import A11ydError
from ..system import files
from ..system.blocking_bus import BlockingBus

UUID = "a11yd@a11yd.org"
SOURCES = Path(__file__).parents[1] / "services/gnome-extension"
FIRST_WITH_MODULES, LATER_VERSIONS = 45, 6
SETTING = "org.gnome.shell", "enabled-extensions"


def is_wanted() -> bool:
    return "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "") and bool(shutil.which("gnome-shell"))


def folder() -> Path:
    return user_data_path() / "gnome-shell/extensions" / UUID


def install() -> bool:
    """Returns whether anything changed, which the Shell notices only at a login."""
    major = int(re.findall(r"\d+", _run("gnome-shell", "--version"))[0])
    has_modules = major >= FIRST_WITH_MODULES
    versions = range(FIRST_WITH_MODULES, major + LATER_VERSIONS) if has_modules else range(major, FIRST_WITH_MODULES)
    about = {"uuid": UUID, "name": "a11yd", "description": "Lets a11yd read Wayland windows."}
    code = [(SOURCES / name).read_text() for name in ("from-45.js" if has_modules else "until-44.js", "bridge.js")]
    contents = {
        "metadata.json": json.dumps(about | {"shell-version": list(map(str, versions))}),
        "extension.js": "\n".join(code),
    }
    has_changed = any(files.read(folder() / name) != text for name, text in contents.items())
    for name, text in contents.items():
        files.write(folder() / name, text)
    if UUID not in (enabled := _enabled()):
        _run("gsettings", "set", *SETTING, repr([*enabled, UUID]))
    return has_changed


def is_active() -> bool:
    shell = "org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell.Extensions"
    facts = BlockingBus().call(shell, "GetExtensionInfo", "s", UUID)
    return "state" in facts and bool(facts["state"].value == 1)


def uninstall() -> None:
    if folder().exists():
        shutil.rmtree(folder())
        if shutil.which("gnome-shell"):
            _run("gsettings", "set", *SETTING, repr([own for own in _enabled() if own != UUID]))


def _enabled() -> list[str]:
    return list(ast.literal_eval(_run("gsettings", "get", *SETTING).removeprefix("@as").strip()))


def _run(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise A11ydError(
            tr("The Shell extension cannot be set up: {cause}", cause=getattr(error, "stderr", error))
        ) from None
