"""`a11yd scan`."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import click

from .. import settings
from ..messages import tr
from ..schema.elements import Pixels
from ..schema.errors import A11ydError
from ..system.files import create
from ..vision.other_scripts import advice, unread_scripts
from . import batch, formats
from .batch import Caption, Scan
from .terminal import printable


def scan(files: tuple[Path, ...], delay: float, form: str, output: Path | None, captions: bool) -> bool:
    """Scans the files, or with none the focused window. Goes on past a bad file, and returns whether all were good."""
    if form == "png" and output is None and (len(files) > 1 or sys.stdout.isatty()):
        raise click.UsageError(tr("Give --output for the picture: a file, or a folder for several."))
    all_good, advised = True, set[str]()
    own = settings.load()
    caption = _captioning(own.caption_model) if captions else None
    sources: Sequence[Path | None] = files or [None]
    window: Iterable[Callable[[], Scan]] = [partial(_window, caption, delay, own)]
    scans = batch.scans(files, caption, own.languages, keep_pixels=form == "png") if files else window
    for file, result in zip(sources, scans, strict=True):
        source = str(file or "window")
        try:
            tree, is_blank, pixels = result()
            if form == "png" and pixels is not None:
                _save(formats.as_png(pixels, tree), _destination(output, source, several=len(files) > 1))
            elif form == "json":
                click.echo(formats.as_json(source, tree))
            else:
                click.echo(formats.as_text(source, tree))
            for script in unread_scripts(tree) - advised:
                advised.add(script)
                click.echo(advice(script, own.languages), err=True)
            if is_blank:
                raise A11ydError(tr("{file} is blank.", file=file) if file else tr("The window is blank."))
        except A11ydError as error:
            click.echo(tr("Error: {cause}", cause=printable(str(error))), err=True)
            all_good = False
    return all_good


def _captioning(model: str) -> Caption:
    """Without the model, pictures go undescribed, which is said once."""
    from ..vision.captions.captioner import Captioner

    captioner = Captioner(model)
    click.get_current_context().call_on_close(captioner.rest)

    def caption(picture: Pixels) -> str:
        nonlocal model
        try:
            return captioner.describe(picture) if model else ""
        except A11ydError as error:
            click.echo(printable(str(error)), err=True)
            model = ""
            return ""

    return caption


def _window(caption: Caption | None, delay: float, own: settings.Settings) -> Scan:
    from .window import scan_window

    return scan_window(caption, delay, own)


def _destination(output: Path | None, source: str, several: bool) -> Path | None:
    return output / f"{Path(source).stem}.scan.png" if output and (several or output.is_dir()) else output


def _save(picture: bytes, file: Path | None) -> None:
    if file is None:
        click.echo(picture, nl=False)
    else:
        create(file, picture)
