"""The commands. Each imports what it needs when it runs, so that `a11yd do` loads no model."""

import sys
from pathlib import Path
from typing import Any

import click

from ..auditor.catalogue import IMPACTS
from ..messages import tr
from ..schema.commands import COMMANDS
from ..schema.errors import A11ydError
from ..system.terminal import printable
from .streams import ending_if_unwritable

DASH = tr("A dash in place of a file reads standard input.")


class Commands(click.Group):
    """Those in other files are loaded only if the wanted one is not in this."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self.list_commands(ctx)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        from . import labels, setup

        for command in (labels.labels, *setup.COMMANDS):
            self.add_command(command)
        return super().list_commands(ctx)

    def main(self, *arguments: Any, **options: Any) -> Any:
        with ending_if_unwritable(1):
            return super().main(*arguments, **options)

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
@click.option("--watchdog", is_flag=True, help=tr("Start it again when it crashes or hangs."))
def run(watchdog: bool) -> None:
    if watchdog:
        from ..system.watchdog import supervise

        raise SystemExit(supervise([sys.executable, "-P", "-m", "a11yd", "run"]))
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
    from ..system import daemon_client

    daemon_client.do(" ".join([action, *text]))


@main.command(help=tr("Name the current item for good."))
@click.argument("text", nargs=-1, required=True)
def label(text: tuple[str, ...]) -> None:
    from ..system import daemon_client

    click.echo(printable(daemon_client.label(" ".join(text))))


@main.command(help=tr("Print the tree of image files, of folders of them, or of the focused window."), epilog=DASH)
@click.argument("files", nargs=-1, type=click.Path(readable=False))
@click.option("--window", is_flag=True, help=tr("Scan the focused window."))
@click.option(
    "--delay", type=click.FloatRange(0, 3600), default=0, help=tr("Seconds to wait before --window captures.")
)
@click.option("--format", "form", type=click.Choice(["text", "json", "html", "png"]), default="text", show_default=True)
@click.option(
    "--output", "-o", type=click.Path(path_type=Path), help=tr("For html and png: the file, or a folder for several.")
)
@click.option("--no-captions", is_flag=True, help=tr("Do not describe pictures, which takes seconds for each."))
def scan(files: tuple[str, ...], window: bool, delay: float, form: str, output: Path | None, no_captions: bool) -> None:
    if bool(files) == window:
        raise click.UsageError(tr("Give image files or --window."))
    if output and form not in ("html", "png"):
        raise click.UsageError(tr("--output goes with --format html or png. Text and JSON go to standard output."))
    from . import scan

    if not scan.scan(files, delay, form, output, captions=not no_captions and form != "png"):
        raise SystemExit(1)


class Launching(click.Command):
    """What follows "--" is a command, which click would take for more files."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["command"] = args[cut + 1 :]
        if cut == len(args) - 1 and not ctx.resilient_parsing:
            raise click.UsageError(tr("Give the command to launch after --."), ctx)
        return rest


@main.command(
    cls=Launching,
    help=tr("Hold what a window shows against what it exposes: the focused one, or that of the command after --."),
    epilog=DASH + " " + tr("Exit codes: 0 with no violation, 1 with some, 2 on an error."),
)
@click.argument("paths", nargs=-1, metavar="[IMAGES]... [-- COMMAND]", type=click.Path(readable=False))
@click.option("--window", "title", metavar="TITLE", help=tr("The window that has this in its title."))
@click.option("--delay", type=click.FloatRange(0, 3600), default=0, help=tr("Seconds to wait, as for opening a menu."))
@click.option("--watch", is_flag=True, help=tr("Audit each screen of the app, until it closes or Control C."))
@click.option("--tab-walk", is_flag=True, help=tr("Press Tab round the window, to test the keyboard."))
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "sarif", "html"]), default="text", show_default=True
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help=tr("A new file for the report."))
@click.option("--baseline", type=click.Path(path_type=Path), help=tr("Leave out the findings in this file."))
@click.option("--write-baseline", type=click.Path(path_type=Path), help=tr("Accept all findings into this file."))
@click.option(
    "--fail-on", type=click.Choice(IMPACTS), default="minor", show_default=True, help=tr("The least impact that fails.")
)
def audit(**options: Any) -> None:
    live = ("command", "title", "delay", "watch", "tab_walk")
    if options["paths"] and any(options[name] for name in live):
        raise click.UsageError(tr("Images go with no command, --window, --delay, --watch or --tab-walk."))
    if options["watch"] and options["tab_walk"]:
        raise click.UsageError(tr("The Tab walk would press keys while you do. Give --watch or --tab-walk."))
    from .audit import Audit

    raise SystemExit(Audit(**options).run())


@main.command(help=tr("Show real Orca using an inaccessible app, on a private virtual desktop."))
def demo() -> None:
    from ..demo import tour

    tour.run(click.echo)
