"""Times whole scans of image files beside flat OCR tools. Every run is a new process, so its caches are empty."""

import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from PIL import Image, ImageGrab

from a11yd.demo.sandbox import Sandbox, wait_until

DENSE = Path(__file__).with_name("dense.tcl")
READ = [sys.executable, "-m", "benchmarks.readers"]
REPEATS = 5


class Run(NamedTuple):
    """What one command cost, and what it printed."""

    seconds: float
    megabytes: int
    output: str


def run(*command: str | Path) -> Run:
    # That limit makes Tesseract faster, and would make the others slower.
    limit = {"OMP_THREAD_LIMIT": "1"} if command[0] == "tesseract" else {}
    environment = os.environ | limit | {"ORT_DISABLE_TELEMETRY": "1"}
    began = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"This failed: {' '.join(map(str, command[:4]))}")
    return Run(time.perf_counter() - began, usage.ru_maxrss // 1024, output)


def tesseract(files: list[Path]) -> Run:
    """The enlarging is not timed."""
    with tempfile.TemporaryDirectory() as scratch:
        enlarged = [Path(scratch, file.name) for file in files]
        for file, target in zip(files, enlarged, strict=True):
            picture = Image.open(file).convert("L")
            picture.resize((3 * picture.width, 3 * picture.height)).save(target, compress_level=1)
        Path(scratch, "files.txt").write_text("".join(f"{file}\n" for file in enlarged))
        return run("tesseract", Path(scratch, "files.txt"), "-")


def ours_when_loaded(files: list[Path]) -> float:
    return median(float(run(*READ, "a11yd", *files).output) for _ in range(REPEATS))


def compare(title: str, files: list[Path]) -> None:
    ours = sorted(run(sys.executable, "-m", "a11yd", "scan", "--no-captions", *files) for _ in range(REPEATS))
    rows = {"a11yd, whole tree": (ours[REPEATS // 2], ours_when_loaded(files))}
    rows["Tesseract at 3x, text"] = (result := tesseract(files)), result.seconds
    for peer in filter(lambda peer: find_spec(peer.lower()), ("RapidOCR", "EasyOCR")):
        rows[f"{peer}, text"] = (result := run(*READ, peer, *files)), float(result.output.split()[-1])
    click.echo(f"\n{title}\n\n| Tool | As a command | Models loaded | Largest process |\n|---|---|---|---|")
    for name, (result, loaded) in rows.items():
        click.echo(f"| {name} | {result.seconds:.2f} s | {loaded:.2f} s | {result.megabytes} MB |")
    (own, own_loaded), *peers = rows.values()
    fastest, fastest_loaded = min(result.seconds for result, _ in peers), min(loaded for _, loaded in peers)
    click.echo(f"\na11yd is {fastest / own.seconds:.1f} times as fast as the fastest peer as a command, ", nl=False)
    click.echo(f"and {fastest_loaded / own_loaded:.1f} times with the models loaded.")


def _dense_window(file: Path, zoom: int) -> Path:
    with Sandbox(f"{1920 * zoom}x{1080 * zoom}") as sandbox:
        sandbox.start("wish", DENSE, str(zoom))
        wait_until(lambda: sandbox.xdotool("getactivewindow"), "The dense window did not open.")
        time.sleep(2)
        ImageGrab.grab(xdisplay=sandbox.environment["DISPLAY"]).save(file)
    return file


def compare_dense() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        plain, enlarged = (_dense_window(Path(scratch, f"dense-{zoom}.png"), zoom) for zoom in (1, 2))
        compare("A dense window of 1920 by 1080", [plain])
        fourfold, tile = Image.new("RGB", (3840, 2160)), Image.open(plain)
        for corner in ((0, 0), (1920, 0), (0, 1080), (1920, 1080)):
            fourfold.paste(tile, corner)
        fourfold.save(tiled := Path(scratch, "tiled.png"))
        base, large, full = (ours_when_loaded([file]) for file in (plain, enlarged, tiled))
    click.echo(f"At 4K it costs {large / base:.1f} times that when enlarged, ", nl=False)
    click.echo(f"and {full / base:.1f} times with four times the contents.")
