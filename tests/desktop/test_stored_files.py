"""The files that release 0.1.0 stored, with the app that they were made for."""

import shutil
from pathlib import Path

from harness import SYSTEM_PYTHON, a11yd, write_settings

STORED = Path(__file__).parents[1] / "stored"


def test_the_labels_the_keys_and_the_baseline_still_work(user):
    sandbox = user.sandbox
    write_settings(sandbox, (STORED / "settings.toml").read_text())
    (sandbox.home / ".local/share/a11yd").mkdir(parents=True, exist_ok=True)
    shutil.copy(STORED / "labels.json", sandbox.home / ".local/share/a11yd")
    user.orca.rest(2)
    user.start(SYSTEM_PYTHON, STORED / "sketch.py")
    user.orca.hear("Browse mode off")
    user.press("ctrl+F8", hear="Browse mode on")
    user.press("a", hear="Eraser.*Stufen – Größe.*Process the drawing")
    assert a11yd(sandbox, "audit").returncode == 1
    assert a11yd(sandbox, "audit", "--baseline", STORED / "baseline-app.json").returncode == 0
