"""The commands. Each imports what it needs when it runs, so that `a11yd do` loads no model."""

from pathlib import Path
from typing import Any

import click

from ..messages import tr
from ..schema.commands import COMMANDS
from ..schema.errors import A11ydError
from . import setup
from .labelling import labels
from .terminal import printable


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except A11ydError as error:
            raise click.ClickException(printable(str(error))) from None


@click.group(cls=Commands, help=tr("Gives your screen reader the apps it cannot read, from their pixels."))
@click.version_option(package_name="a11yd")
def main() -> None:
    pass


@main.command(help=tr("Run the daemon, in the foreground."))
def run() -> None:
    import asyncio

    from ..daemon import main as daemon

    asyncio.run(daemon.run(click.echo))


@main.command(
    epilog="\b\n" + "\n".join(f"{action}: {command.help}" for action, command in COMMANDS.items()),
    help=tr("Do what a key does. The actions find, ask and label take text."),
)
@click.argument("action", shell_complete=lambda _, __, start: [name for name in COMMANDS if name.startswith(start)])
@click.argument("text", nargs=-1)
def do(action: str, text: tuple[str, ...]) -> None:
    from ..system import remote

    remote.do(" ".join([action, *text]))


@main.command(help=tr("Name the current item for good."))
@click.argument("text", nargs=-1, required=True)
def label(text: tuple[str, ...]) -> None:
    from ..system import remote

    click.echo(printable(remote.label(" ".join(text))))


@main.command(help=tr("Print the tree of image files or of the focused window."))
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--window", is_flag=True, help=tr("Scan the focused window."))
@click.option(
    "--delay", type=click.FloatRange(0, 3600), default=0, help=tr("Seconds to wait before --window captures.")
)
@click.option("--format", "form", type=click.Choice(["text", "json", "png"]), default="text", show_default=True)
@click.option("--output", "-o", type=click.Path(path_type=Path), help=tr("For png: the file, or a folder for several."))
@click.option("--no-captions", is_flag=True, help=tr("Do not describe pictures, which takes seconds for each."))
def scan(
    files: tuple[Path, ...], window: bool, delay: float, form: str, output: Path | None, no_captions: bool
) -> None:
    if bool(files) == window:
        raise click.UsageError(tr("Give image files or --window."))
    if output and form != "png":
        raise click.UsageError(tr("--output goes with --format png. Text and JSON go to standard output."))
    from . import scanning

    if not scanning.scan(files, delay, form, output, captions=not no_captions and form != "png"):
        raise SystemExit(1)


@main.command(help=tr("Show real Orca using an inaccessible app, on a private virtual desktop."))
def demo() -> None:
    from ..demo import tour

    tour.run(click.echo)


for command in (labels, *setup.COMMANDS):
    main.add_command(command)
