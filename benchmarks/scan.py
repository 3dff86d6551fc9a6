"""Times `a11yd scan` beside flat OCR tools, on a folder of PNG files: `make benchmark SCREENS=folder`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from PIL import Image

RAPIDOCR = "import sys, rapidocr; read = rapidocr.RapidOCR(); [read(file) for file in sys.argv[1:]]"


def measure(name: str, *command: str | Path) -> None:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1", "ORT_DISABLE_TELEMETRY": "1"}
    began = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{name} failed.")
    click.echo(f"{name}: {time.perf_counter() - began:.1f} s, {usage.ru_maxrss // 1024} MB at most")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Each tool reads all the files in one process, its start included."""
    files = sorted(folder.glob("*.png"))
    click.echo(f"{len(files)} files")
    measure("a11yd, whole tree", sys.executable, "-m", "a11yd", "scan", "--no-captions", *files)
    measure("RapidOCR, text", sys.executable, "-c", RAPIDOCR, *files)
    with tempfile.TemporaryDirectory() as scratch:
        enlarged = [Path(scratch, file.name) for file in files]
        for file, target in zip(files, enlarged, strict=True):
            picture = Image.open(file).convert("L")
            picture.resize((3 * picture.width, 3 * picture.height)).save(target, compress_level=1)
        Path(scratch, "files.txt").write_text("".join(f"{file}\n" for file in enlarged))
        measure("Tesseract at 3x, text", "tesseract", Path(scratch, "files.txt"), "-")


if __name__ == "__main__":
    main()
