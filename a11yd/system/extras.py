"""The optional parts: whether one is there, and how to get it in this installation."""

import importlib
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ..messages import tr
from ..schema.errors import A11ydError

MODULES = {"captions": ("torch", "transformers"), "languages": ("easyocr",), "tray": ("PySide6",)}
PROGRAM = Path(sys.executable).with_name("a11yd")
CHECKOUT = Path(__file__).resolve().parents[2]


def is_installed(extra: str) -> bool:
    return all(map(find_spec, MODULES[extra]))


def remedy(extra: str) -> str:
    """A sentence with the command that installs the extra and its models. It may be spoken, so it is short."""
    if _is_set_up_by_make():
        return tr("Run make {extra} in a11yd's folder.", extra=extra)
    return tr("Run {program} fetch {extra}.", program=_program(), extra=extra)


def repair() -> str:
    """How to install a11yd itself again."""
    if _is_set_up_by_make():
        return tr("In a11yd's folder, remove .venv and run make install.")
    return tr("Run the pip command that installed a11yd again, with --force-reinstall.")


def install(extra: str) -> None:
    wanted = requirements(extra)
    pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, *wanted]).returncode:
        raise A11ydError(tr("pip could not install {packages}.", packages=", ".join(wanted)))
    importlib.invalidate_caches()


def requirements(extra: str) -> list[str]:
    """pip is never asked for "a11yd[extra]", since a package of that name on PyPI would be a stranger's."""
    from importlib.metadata import requires  # slow to load, and only this needs it

    from packaging.requirements import Requirement

    needs = map(Requirement, requires("a11yd") or ())
    return [f"{need.name}{need.specifier}" for need in needs if need.marker and need.marker.evaluate({"extra": extra})]


def _is_set_up_by_make() -> bool:
    return Path(sys.prefix).resolve() == (CHECKOUT / ".venv").resolve() and (CHECKOUT / "Makefile").exists()


def _program() -> str:
    if not PROGRAM.exists():  # as after pip install --user
        return shlex.join([sys.executable, "-m", "a11yd"])
    found = shutil.which("a11yd")
    return "a11yd" if found and PROGRAM.samefile(found) else shlex.quote(str(PROGRAM))
