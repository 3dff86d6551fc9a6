"""Installs a11yd as its users do, into clean environments outside the checkout, and uses it there.

The wheel is built from the working tree. The install from git takes the last commit.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]
MOST_MEGABYTES = 550
UNWANTED = {"torch", "opencv-python"}  # the second clashes with the headless one, and needs libGL
PATIENCE = 900  # seconds for a command
WORDS = "Save changes"


class CheckError(Exception):
    """A step has not done what it should."""


def require(is_true: object, complaint: str) -> None:
    if not is_true:
        raise CheckError(complaint)


def run(home: Path, *command: str | Path, exit_code: int = 0) -> str:
    """All that it printed."""
    environment = os.environ | {"XDG_CONFIG_HOME": str(home), "XDG_DATA_HOME": str(home), "PYTHONPATH": ""}
    done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    printed = done.stdout + done.stderr
    require(done.returncode == exit_code, f"{shlex.join(map(str, command))} gave {done.returncode}:\n{printed[-2000:]}")
    return printed


def built_wheel(home: Path) -> Path:
    run(home, sys.executable, "-m", "build", "--wheel", "--outdir", "direct", ROOT)
    run(home, sys.executable, "-m", "build", "--outdir", "by-sdist", ROOT)
    tracked = set(run(home, "git", "-C", ROOT, "ls-files", "a11yd").splitlines()) - {"a11yd/services"}
    tracked |= {f"a11yd/{name}" for name in run(home, "git", "-C", ROOT, "ls-files", "services").splitlines()}
    for file in sorted(home.glob("*/a11yd-*")):
        print(f"{file.relative_to(home)}: {file.stat().st_size / 1e6:.1f} MB")
        if file.suffix == ".whl":
            with zipfile.ZipFile(file) as wheel:
                lacking = sorted(tracked - set(wheel.namelist()))
            require(not lacking, f"{file.relative_to(home)} lacks {', '.join(lacking)}.")
    return next(home.glob("direct/*.whl"))


def try_installation(home: Path, source: str | Path) -> None:
    venv = home / "venv"
    pip, a11yd = venv / "bin/pip", venv / "bin/a11yd"
    home.mkdir()
    run(home, sys.executable, "-m", "venv", venv)
    run(home, pip, "install", source)
    run(home, pip, "check")
    packages = {line.partition("==")[0] for line in run(home, pip, "list", "--format=freeze").splitlines()}
    require(not packages & UNWANTED, f"The base install has {', '.join(packages & UNWANTED)}.")
    megabytes = int(run(home, "du", "--summarize", "--block-size=1000000", venv).split()[0])
    print(f"From {home.name}: {megabytes} MB installed, of {MOST_MEGABYTES} allowed")
    require(megabytes < MOST_MEGABYTES, "The base install is too large.")

    picture = Image.new("RGB", (320, 120), "#eeeeee")
    ImageDraw.Draw(picture).text((40, 40), WORDS, fill="black", font_size=16)
    picture.save(home / "sample.png")
    for form in ("text", "html"):
        require(WORDS in run(home, a11yd, "scan", "sample.png", "--format", form), f"The {form} scan lacks the words.")
    require("name=Robin" in run(home, a11yd, "demo"), "The demo did not fill in its form.")
    print(f"From {home.name}: scan and demo work")

    advised = shlex.split(run(home, a11yd, "tray", exit_code=1).rpartition("Run ")[2].strip().removesuffix("."))
    require(advised == [str(a11yd), "fetch", "tray"], f"Without the tray, the advice is {advised}.")
    run(home, *advised)
    run(home, venv / "bin/python", "-c", "import a11yd.tray.application")
    print(f"From {home.name}: the command that a11yd gives for the tray installs it")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        try:
            try_installation(home / "wheel", built_wheel(home))
            try_installation(home / "git", f"git+{ROOT.as_uri()}")
        except (CheckError, subprocess.TimeoutExpired) as error:
            sys.exit(f"Failed: {error}")


if __name__ == "__main__":
    main()
