"""Makes a11yd start with the desktop: as a systemd user unit where the session has those, or else by XDG autostart."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from ..messages import tr
from ..schema.errors import A11ydError
from ..system import daemon_client, extras, files
from ..system.extras import PROGRAM
from ..system.spd_say import say_aloud
from . import gnome_extension

SERVICES = Path(__file__).parents[1] / "services"
UNIT = "a11yd.service"
ENTRY = "org.a11yd.Daemon.desktop"  # by which the portals know a11yd


def places() -> dict[str, Path]:
    config, data = user_config_path(), user_data_path()
    return {
        UNIT: config / "systemd/user" / UNIT,
        "autostart": config / "autostart/a11yd.desktop",
        ENTRY: data / "applications" / ENTRY,
        "a11yd-tray.desktop": config / "autostart/a11yd-tray.desktop",
        "a11yd-settings.desktop": data / "applications/a11yd-settings.desktop",
        "bash": data / "bash-completion/completions/a11yd",
        "fish": config / "fish/completions/a11yd.fish",
    }


def link() -> Path:
    return Path.home() / ".local/bin/a11yd"


def install(completions: Mapping[str, str], with_tray: bool) -> Iterator[str]:
    """Yields what it has done."""
    place = places()
    if with_tray and not extras.is_installed("tray"):
        raise A11ydError(tr("The tray needs a package that is missing. {fix}", fix=extras.remedy("tray")))
    if _systemctl("is-active", "graphical-session.target").returncode == 0:
        _write(UNIT)
        place["autostart"].unlink(missing_ok=True)
        _require("daemon-reload")
        _require("enable", UNIT)
        yield tr("a11yd now starts when you log in, as the systemd user unit {unit}.", unit=UNIT)
        if not daemon_client.is_running():
            _require("start", UNIT)
            yield tr("It is running.")
    else:
        _remove_unit()
        _write(ENTRY, "autostart")
        yield tr("a11yd now starts when you log in, from {file}.", file=place["autostart"])
        if not daemon_client.is_running():
            yield tr("To start it now: a11yd run")
    _write(ENTRY)
    if gnome_extension.is_wanted() and gnome_extension.install():
        words = tr("a11yd's GNOME extension is installed. Log out and in again, so that it can read Wayland windows.")
        say_aloud(words)
        yield words
    if with_tray:
        _write("a11yd-tray.desktop")
        yield tr("The tray starts when you log in.")
    if extras.is_installed("tray"):
        _write("a11yd-settings.desktop")
    for shell, script in completions.items():
        if shutil.which(shell):
            files.write(place[shell], script)
    if PROGRAM.exists() and not link().exists():
        link().parent.mkdir(parents=True, exist_ok=True)
        link().unlink(missing_ok=True)  # one that leads nowhere
        link().symlink_to(PROGRAM)
        yield tr("The command is now {link}. You may need to log in again for your shell to find it.", link=link())


def uninstall() -> Iterator[str]:
    found = [file for file in places().values() if file.exists()]
    if link().is_symlink() and link().readlink() == PROGRAM:
        found.append(link())
    _remove_unit()
    gnome_extension.uninstall()
    for file in found:
        file.unlink(missing_ok=True)
    yield tr("a11yd no longer starts when you log in.") if found else tr("a11yd was not set to start when you log in.")
    yield tr("Your settings and labels are kept.")


def _remove_unit() -> None:
    if (unit := places()[UNIT]).exists():
        _systemctl("disable", "--now", UNIT)
        unit.unlink()
        (unit.parent / "graphical-session.target.wants" / UNIT).unlink(missing_ok=True)
        _systemctl("daemon-reload")


def _write(name: str, place: str = "") -> None:
    python = sys.executable.replace("%", "%%")
    if name == UNIT:
        python = re.sub(r'["\\]', r"\\\g<0>", python)
    else:  # once for the argument, and once more for the file's own syntax
        python = re.sub(r'["`$\\]', r"\\\g<0>", python).replace("\\", "\\\\")
    files.write(places()[place or name], (SERVICES / name).read_text().replace("@COMMAND@", f'"{python}" -P -m a11yd'))


def _systemctl(*arguments: str) -> "subprocess.CompletedProcess[str]":
    if not shutil.which("systemctl"):
        return subprocess.CompletedProcess(arguments, 1)
    return subprocess.run(["systemctl", "--user", *arguments], capture_output=True, text=True)


def _require(*arguments: str) -> None:
    if (done := _systemctl(*arguments)).returncode:
        cause = " ".join(done.stderr.split())
        raise A11ydError(tr("systemctl {action} failed: {cause}", action=arguments[0], cause=cause))
