"""The commands. Each imports what it needs when it runs, so that `a11yd do` loads no model."""

from pathlib import Path
from typing import Any

import click

from ..schema.actions import ACTIONS
from ..schema.errors import A11ydError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except A11ydError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="a11yd")
def main() -> None:
    """Gives your screen reader the apps it cannot read, from their pixels."""


@main.command()
def run() -> None:
    """Run the daemon, in the foreground."""
    import asyncio

    from ..daemon import main as daemon

    asyncio.run(daemon.run(click.echo))


@main.command(epilog="\b\nActions:\n" + "\n".join(ACTIONS))
@click.argument("action")
def do(action: str) -> None:
    """Do what a browse key does, in the focused window."""
    from .remote import request

    request(action)


@main.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--window", is_flag=True, help="Scan the focused window.")
@click.option("--delay", type=click.FloatRange(0, 3600), default=0, help="Seconds to wait before --window captures.")
@click.option("--format", "form", type=click.Choice(["text", "json", "png"]), default="text", show_default=True)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="For png: the file, or a folder for several.")
@click.option("--no-captions", is_flag=True, help="Do not describe pictures, which takes seconds for each.")
def scan(
    files: tuple[Path, ...], window: bool, delay: float, form: str, output: Path | None, no_captions: bool
) -> None:
    """Print the tree of image files or of the focused window."""
    if bool(files) == window:
        raise click.UsageError("Give image files or --window.")
    if output and form != "png":
        raise click.UsageError("--output goes with --format png. Text and JSON go to standard output.")
    from . import scanning

    if not scanning.scan(files, delay, form, output, captions=not no_captions and form != "png"):
        raise SystemExit(1)


@main.command()
def fetch() -> None:
    """Download the model that describes pictures."""
    from .. import settings
    from ..vision.captions import fetch as fetching

    model = settings.load().caption_model
    click.echo(
        f"The caption model is in {fetching.fetch(model)}." if model else "Captions are turned off in the settings."
    )


@main.command()
def demo() -> None:
    """Show real Orca using an inaccessible app, on a private virtual desktop."""
    from ..demo import tour

    tour.run(click.echo)
