"""Screenshots of real apps that training never sees, labelled from their own accessibility trees."""

import subprocess
import time
from pathlib import Path

from tqdm import tqdm

from a11yd.demo.sandbox import Sandbox, wait_until

from ..data.__main__ import SYSTEM_PYTHON

# Each app, with the keys that lead from one screenshot to the next.
TOURS = {
    "pluma": ["", "alt+f", "Escape ctrl+h", "Escape alt+e Up Return"],
    "eom": ["", "alt+v", "Escape alt+e Up Return"],
    "mate-calc": ["", "alt+v"],
    "engrampa": ["", "alt+a", "Escape ctrl+o"],
    "atril": ["", "alt+v"],
    "ristretto": ["", "alt+e Up Return"],
    "thunar /usr/lib/dpkg": ["", "ctrl+2", "alt+e Up Return"],
    "lximage-qt": ["", "alt+v"],
    "pcmanfm-qt /usr/lib/dpkg": ["", "alt+e Up Return"],
    "kcalc": ["", "ctrl+shift+comma"],
}
ENVIRONMENT = {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "XDG_CURRENT_DESKTOP": "KDE"}  # the second gives Qt icons
THEMES = [{}, {"GTK_THEME": "Adwaita:dark", "QT_STYLE_OVERRIDE": "Breeze"}]
SETTLING = 1.5  # seconds


def collect(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, (command, tour) in enumerate(tqdm(TOURS.items(), unit="app")):
        stems = [folder / f"{command.split()[0]}-{step}" for step in range(len(tour))]
        if not stems[-1].with_suffix(".json").exists():
            with Sandbox() as sandbox:
                sandbox.environment |= ENVIRONMENT | THEMES[number % 2]
                _take_tour(sandbox, command, dict(zip(stems, tour, strict=True)))


def _take_tour(sandbox: Sandbox, command: str, tour: dict[Path, str]) -> None:
    sandbox.start(*command.split())
    wait_until(lambda: sandbox.xdotool("getactivewindow"), f"{command} opened no window.")
    time.sleep(SETTLING)
    for stem, keys in tour.items():
        sandbox.xdotool("key", "--delay", "300", *keys.split() or ["shift"])
        time.sleep(SETTLING)
        dump = [SYSTEM_PYTHON, str(Path(__file__).with_name("dump.py")), str(stem)]
        subprocess.run(dump, env=sandbox.environment, check=True, timeout=60)
