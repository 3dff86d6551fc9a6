"""Rebuild the labelled screens: `python -m models.data`. Finished batches are kept, so it can be resumed."""

import json
import os
import pickle
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import click
from tqdm import tqdm

from . import pictures
from .labels import label
from .toolkits.base import LARGEST, Shot

SYSTEM_PYTHON = "/usr/bin/python3"
# Tk draws on the screen itself, so each batch gets a display of its own.
DISPLAY = ["xvfb-run", "--auto-servernum", f"--server-args=-screen 0 {LARGEST[0]}x{LARGEST[1]}x24"]
COMMANDS = {"gtk": [*DISPLAY, SYSTEM_PYTHON], "qt": [SYSTEM_PYTHON], "tk": [*DISPLAY, SYSTEM_PYTHON],
            "web": [sys.executable], "pages": [sys.executable], "games": [sys.executable],
            "fl": [*DISPLAY, SYSTEM_PYTHON], "dear_imgui": [*DISPLAY, sys.executable]}  # fmt: skip
SHARES = {"web": 0.6, "pages": 0.8, "games": 0.15, "fl": 0.25, "dear_imgui": 0.15}  # slow to make, or varying little
BATCH = 25
RENDERINGS = [
    *[""] * 4,
    "<edit name='antialias'><bool>false</bool></edit><edit name='hintstyle'><const>hintfull</const></edit>",
    "<edit name='rgba'><const>rgb</const></edit>",
]


def shoot(toolkit: str, seed: str) -> list[Shot]:
    with tempfile.TemporaryDirectory() as home:
        fonts = Path(home, "fontconfig/fonts.conf")
        fonts.parent.mkdir()
        fonts.write_text(
            f"<fontconfig><match target='font'>{random.Random(seed).choice(RENDERINGS)}</match></fontconfig>"
        )
        environment = {**os.environ, "XDG_CONFIG_HOME": home, "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
        command = [*COMMANDS[toolkit], "-m", f"models.data.toolkits.{toolkit}", seed, str(BATCH), f"{home}/shots"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode:
            raise click.ClickException(f"Batch {seed} failed:\n{(done.stdout + done.stderr)[-2000:]}")
        shots: list[Shot] = pickle.loads(Path(home, "shots").read_bytes())
        return shots


def build_batch(folder: Path, toolkit: str, number: int) -> None:
    name = f"{toolkit}-{number:04}"
    index = folder / f"{name}.json"
    if index.exists():
        return
    screens = []
    for position, shot in enumerate(shoot(toolkit, f"{folder.name}-{name}")):
        if shot.plain.size == shot.struck.size:
            file = f"{name}-{position:02}.png"
            shot.plain.save(folder / file, compress_level=1)
            screens.append({"file": file, "popup": shot.popup, "labels": [asdict(found) for found in label(shot)]})
    index.write_text(json.dumps(screens))


@click.command()
@click.option("--out", type=Path, default=Path("build/screens"), show_default=True)
@click.option(
    "--batches", default=160, show_default=True, help=f"Batches of {BATCH} training screens for each toolkit."
)
@click.option("--toolkit", "toolkits", type=click.Choice(list(COMMANDS)), multiple=True, default=list(COMMANDS))
@click.option("--jobs", default=2, show_default=True)
def main(out: Path, batches: int, toolkits: tuple[str, ...], jobs: int) -> None:
    """Generate labelled screens for training, and a few more that training never sees."""
    splits = {out / "train": batches, out / "held-out": batches // 20}
    for folder in splits:
        folder.mkdir(parents=True, exist_ok=True)
    pictures.make_small_copies()
    work = [
        (folder, toolkit, number)
        for folder, count in splits.items()
        for number in range(count)
        for toolkit in toolkits
        if number < count * SHARES.get(toolkit, 1)
    ]
    with ThreadPoolExecutor(jobs) as pool:
        for _ in tqdm(pool.map(lambda job: build_batch(*job), work), total=len(work), unit="batch"):
            pass


if __name__ == "__main__":
    main()
