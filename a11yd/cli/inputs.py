"""The image files that a command is given, and its progress through them."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from ..vision.image_files import STANDARD_INPUT

SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".gif"}

T = TypeVar("T")


def expanded(paths: Sequence[str]) -> dict[Path, Path]:
    """Each file, with its name within the folder that was given. A folder with no image stays, to be reported."""
    found: dict[Path, Path] = {}
    for path in (STANDARD_INPUT if typed == "-" else Path(typed) for typed in paths):
        within = path.rglob("*") if os.path.isdir(path) else ()  # Path.is_dir raises where it may not look
        images = sorted(file for file in within if file.suffix.lower() in SUFFIXES and not os.path.isdir(file))
        found |= {file: file.relative_to(path) for file in images} or {path: Path(path.name)}
    return found


def with_progress(items: Iterable[T], count: int, is_wanted: bool = True) -> Iterator[T]:
    """Only on a terminal."""
    is_hidden = count < 2 or not is_wanted or not os.isatty(2)
    template = "%(info)s"  # a bar would be noise to a screen reader
    with click.progressbar(
        items, count, hidden=is_hidden, show_pos=True, bar_template=template, file=sys.stderr
    ) as bar:
        yield from bar
