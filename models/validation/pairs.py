"""Scores screen similarity on pairs of screenshots of real apps: `python -m models.validation.pairs`."""

import os
import subprocess
import time
from collections import Counter
from itertools import permutations
from pathlib import Path

import click
from tqdm import tqdm

from a11yd.demo.sandbox import Sandbox, wait_until
from a11yd.schema.geometry import Box
from a11yd.tree.layout.builder import build
from a11yd.tree.tracking.screen_change import is_new_screen
from a11yd.vision import image_files
from a11yd.vision.recogniser import Recogniser

from ..data.__main__ import SYSTEM_PYTHON
from .collect import ENVIRONMENT, SETTLING

# Each app, with the keys that lead from one of its windows to the next. The rule was adjusted on the first set only.
SETS = {
    "tuning": {
        f"pluma {os.__file__}": ["", "ctrl+h", "Escape alt+e Up Return"],
        "eom": ["", "alt+e Up Return"],
        "thunar /usr/share": ["", "ctrl+2", "alt+e Up Return"],
        "lximage-qt": ["", "alt+e Up Return"],
    },
    "held-out": {
        "xfce4-terminal": ["", "F10 Right Up Return"],
        "xfce4-taskmanager": [""],
        "ristretto": ["", "alt+e Up Return"],
        "pcmanfm-qt /usr/share": ["", "alt+e Up Return"],
        "engrampa": ["", "ctrl+o"],
        "atril": ["", "ctrl+o"],
        "mate-calc": ["", "alt+c Up Up Return"],
    },
}


def collect(folder: Path, command: str, tour: list[str]) -> None:
    folder.mkdir(parents=True)
    with Sandbox() as sandbox:
        sandbox.environment |= ENVIRONMENT
        # Qt looks for the accessibility bus only when it starts.
        sandbox.start(SYSTEM_PYTHON, "-c", "import pyatspi; pyatspi.Registry.getDesktop(0)").wait()
        sandbox.start(*command.split())
        wait_until(lambda: sandbox.xdotool("getactivewindow"), f"{command} opened no window.")
        seen = set()
        for keys in tour:
            time.sleep(SETTLING)
            sandbox.xdotool("key", "--delay", "300", *keys.split() or ["shift"])
            time.sleep(SETTLING)
            if (window := sandbox.xdotool("getactivewindow")) not in seen:
                seen.add(window)
                stem = str(folder / chr(ord("a") + len(seen) - 1))
                explore = [SYSTEM_PYTHON, str(Path(__file__).with_name("explore.py")), stem]
                subprocess.run(explore, env=sandbox.environment, check=True, timeout=120)


def verdicts(folder: Path, recogniser: Recogniser) -> list[tuple[str, bool, bool]]:
    """For each ordered pair of an app's different screenshots: its name, whether it is a new screen, and our answer."""
    shots = {image_files.load(file).tobytes(): file for file in sorted(folder.glob("*.png"))}.values()
    pictures = {file.stem: image_files.load(file) for file in shots}
    trees = {
        name: build(recogniser.recognise(pixels).elements, Box.of(pixels.shape)) for name, pixels in pictures.items()
    }
    return [
        (
            f"{folder.name} {old} {new}",
            old.partition("-")[0] != new.partition("-")[0],
            is_new_screen(trees[old], trees[new]),
        )
        for old, new in permutations(trees, 2)
    ]


@click.command()
@click.option("--screens", type=Path, default=Path("build/pairs"), show_default=True)
@click.option("--misses", is_flag=True, help="List each miss in the tuning set.")
def main(screens: Path, misses: bool) -> None:
    """Collects the screenshots that are missing, then scores them all."""
    recogniser = Recogniser()
    for name, tours in SETS.items():
        pairs = []
        for command, tour in tqdm(tours.items(), unit="app"):
            if not (folder := screens.resolve() / command.split()[0]).exists():
                collect(folder, command, tour)
            pairs += verdicts(folder, recogniser)
        counts = Counter((is_new, answer) for _, is_new, answer in pairs)
        new, same = (counts[truth, True] + counts[truth, False] for truth in (True, False))
        found, false = counts[True, True] / new, counts[False, True] / same
        # New screens are most of the pairs, so both kinds are given the same weight.
        click.echo(f"{name}: {new} new and {same} same. Recall {found:.3f}, false alarms {false:.3f}, ", nl=False)
        click.echo(f"balanced F1 {2 * found / (1 + found + false):.3f}")
        if misses and name == "tuning":
            click.echo("\n".join(pair for pair, is_new, answer in pairs if is_new != answer))


if __name__ == "__main__":
    main()
