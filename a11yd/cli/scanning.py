"""`a11yd scan`."""

import asyncio
import sys
import time
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np

from .. import settings
from ..daemon.looking import Looker
from ..desktop.x11.desktop import X11Desktop
from ..schema.elements import Pixels
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..tree.build import build
from ..vision import files as image_files
from ..vision.captions.captioner import Captioner
from ..vision.captions.pictures import captioned
from ..vision.recognise import Recogniser, is_blank
from . import formats

Caption = Callable[[Pixels], str]


def scan(files: tuple[Path, ...], delay: float, form: str, output: Path | None, captions: bool) -> bool:
    """Scans the files, or with none the focused window. Goes on past a bad file, and returns whether all were good."""
    if form == "png" and output is None and (len(files) > 1 or sys.stdout.isatty()):
        raise click.UsageError("Give --output for the picture: a file, or a folder for several.")
    recogniser, all_good = Recogniser(), True
    caption = _captioning(settings.load().caption_model if captions else "")
    for file in files or [None]:
        source = str(file or "window")
        try:
            pixels, tree = _file(recogniser, caption, file) if file else _window(recogniser, caption, delay)
            if form == "png":
                _save(formats.as_png(pixels, tree), _destination(output, source, several=len(files) > 1))
            elif form == "json":
                click.echo(formats.as_json(source, tree))
            else:
                click.echo(formats.as_text(source, tree))
            if is_blank(pixels):
                raise A11ydError(f"{file or 'The window'} is blank.")
        except A11ydError as error:
            click.echo(f"Error: {formats.printable(str(error))}", err=True)
            all_good = False
    return all_good


def _captioning(model: str) -> Caption:
    """Without the model, pictures go undescribed, which is said once."""
    captioner = Captioner(model)
    click.get_current_context().call_on_close(captioner.rest)

    def caption(picture: Pixels) -> str:
        nonlocal model
        try:
            return captioner.describe(picture) if model else ""
        except A11ydError as error:
            click.echo(formats.printable(str(error)), err=True)
            model = ""
            return ""

    return caption


def _file(recogniser: Recogniser, caption: Caption, file: Path) -> tuple[Pixels, Node]:
    pixels = image_files.load(file)
    elements = captioned(pixels, recogniser.recognise(pixels), caption)
    return pixels, build(elements, Box(0, 0, pixels.shape[1], pixels.shape[0]))


def _window(recogniser: Recogniser, caption: Caption, delay: float) -> tuple[Pixels, Node]:
    desktop = X11Desktop()
    time.sleep(delay)
    window = desktop.focused_window()
    if window is None:
        raise A11ydError("No window has the focus.")
    look = asyncio.run(Looker(desktop, recogniser, caption).look(window))
    pixels = np.array(look.frames[window.id].pixels)
    for popup in window.popups:
        shared = popup.box.overlap(window.surface.box)
        source = shared.moved(-popup.box.x, -popup.box.y).slices
        pixels[shared.moved(-window.surface.box.x, -window.surface.box.y).slices] = look.frames[popup.id].pixels[source]
    return pixels, look.tree


def _destination(output: Path | None, source: str, several: bool) -> Path | None:
    return output / f"{Path(source).stem}.scan.png" if output and (several or output.is_dir()) else output


def _save(picture: bytes, file: Path | None) -> None:
    if file is None:
        click.echo(picture, nl=False)
        return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(picture)
    except OSError as error:
        raise A11ydError(f"Cannot write {file}: {error.strerror}.") from None
