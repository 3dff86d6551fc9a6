"""`a11yd scan`."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import click

from .. import settings
from ..messages import tr
from ..schema.elements import Pixels
from ..schema.errors import A11ydError
from ..schema.nodes import Node
from ..system.files import create
from ..system.terminal import printable
from ..tree.unread_scripts import unread_scripts
from ..vision.text.easyocr_client import advice
from . import batch, formats, inputs
from .batch import Caption, Scan
from .streams import complain


def scan(paths: Sequence[str], delay: float, form: str, output: Path | None, captions: bool) -> bool:
    """Scans the files, or with none the focused window. Goes on past a bad file, and returns whether all were good."""
    names = inputs.expanded(paths)
    files, is_file = tuple(names), form in ("png", "html")
    several = len(files) > 1 or any(map(os.path.isdir, paths))
    if is_file and output is None and (several or (form == "png" and os.isatty(1))):
        raise click.UsageError(tr("Give --output: a file, or a folder for several."))
    all_good, advised = True, set[str]()
    own = settings.load()
    caption = _captioning(own.caption_model) if captions else None
    sources: Sequence[Path | None] = files or [None]
    window: Iterable[Callable[[], Scan]] = [partial(_window, caption, delay, own)]
    scans = batch.scans(files, caption, own.languages, keep_pixels=is_file) if files else window
    for file, result in inputs.with_progress(
        zip(sources, scans, strict=True), len(files), is_wanted=is_file or not os.isatty(1)
    ):
        source = str(file or "window")
        try:
            tree, is_blank, pixels, _ = result()
            if is_file and pixels is not None:
                name = (names[file] if file else Path(source)).with_suffix(f".scan.{form}")
                content = formats.as_png(pixels, tree) if form == "png" else _page(source, tree, pixels)
                _save(content, output / name if output and (several or os.path.isdir(output)) else output)
            elif form == "json":
                click.echo(formats.as_json(source, tree))
            else:
                click.echo(formats.as_text(source, tree))
            for script in unread_scripts(tree) - advised:
                advised.add(script)
                click.echo(printable(advice(script, own.languages)), err=True)
            if is_blank:
                raise A11ydError(tr("{file} is blank.", file=file) if file else tr("The window is blank."))
        except A11ydError as error:
            complain(error)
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
    from .window_scan import scan_window

    return scan_window(caption, delay, own)


def _page(source: str, tree: Node, pixels: Pixels) -> bytes:
    from ..html.semantic import as_html

    return as_html(source, tree, pixels).encode(errors="replace")


def _save(content: bytes, file: Path | None) -> None:
    if file is None:
        click.echo(content, nl=False)
    else:
        create(file, content)
