"""The commands that set a11yd up and look after it."""

from importlib import import_module
from types import ModuleType

import click
from click.shell_completion import get_completion_class

from ..messages import tr
from ..schema.errors import A11ydError
from ..system import extras
from ..system.terminal import printable

SHELLS = ("bash", "zsh", "fish")


@click.command(help=tr("Say what the daemon is doing."))
def status() -> None:
    from ..system import daemon_client

    facts = daemon_client.status()
    speech = {"screen reader": tr("A screen reader speaks for it."), "voice": tr("It speaks with its own voice."),
              "none": tr("It is silent: no screen reader is running, and its own voice is off.")}  # fmt: skip
    earlier = facts["earlier_app"] and tr("The app before this one was {app}.", app=facts["earlier_app"])
    lines = [tr("a11yd is running."), facts["doing"], earlier, speech[facts["speech"]], *facts["mistakes"].split("\n")]
    click.echo("\n".join(printable(line) for line in lines if line))


@click.command(help=tr("Check what a11yd needs, and say how to fix it."))
def doctor() -> None:
    from ..setup.doctor import findings

    is_well = True
    for topic, is_good, is_needed, words in findings():
        verdict = tr("good") if is_good else tr("problem") if is_needed else tr("note")
        click.echo(printable(f"{topic}: {verdict}. {words}"))
        is_well &= is_good or not is_needed
    raise SystemExit(0 if is_well else 1)


@click.command(help=tr("Start a11yd at each login, and set up shell completion."))
@click.option("--tray", "with_tray", is_flag=True, help=tr("Start the tray too."))
def install(with_tray: bool) -> None:
    from ..setup import autostart

    for line in autostart.install({shell: _completion(shell) for shell in ("bash", "fish")}, with_tray):
        click.echo(line)


@click.command(help=tr("Undo install. Settings and labels are kept."))
def uninstall() -> None:
    from ..setup import autostart

    for line in autostart.uninstall():
        click.echo(line)


@click.command(help=tr("Print the completion script for a shell."))
@click.argument("shell", type=click.Choice(SHELLS))
def completion(shell: str) -> None:
    click.echo(_completion(shell))


@click.command(help=tr("Show a11yd in the tray."))
def tray() -> None:
    _qt().run_tray()


@click.command(help=tr("Open the settings window."))
def settings() -> None:
    _qt().run_settings()


@click.command(
    help=tr("Install an extra with its models. With none named, download the models of those that you have.")
)
@click.argument("extra", required=False, type=click.Choice(list(extras.MODULES)))
def fetch(extra: str | None) -> None:
    if extra:
        click.echo(tr("Installing the packages for {extra}. This can take several minutes.", extra=extra))
        extras.install(extra)
        click.echo(tr("They are installed."))
    from ..setup import downloads

    for line in downloads.fetch(extra):
        click.echo(line)


def _completion(shell: str) -> str:
    kind = get_completion_class(shell)
    assert kind
    return kind(click.get_current_context().find_root().command, {}, "a11yd", "_A11YD_COMPLETE").source()


def _qt() -> ModuleType:
    try:
        return import_module("a11yd.tray.application")
    except ImportError as error:
        fix = (
            tr("Install that library from your system's packages.")
            if extras.is_installed("tray")
            else extras.remedy("tray")
        )
        raise A11ydError(
            tr("The tray and the settings window cannot start: {cause}. {fix}", cause=error, fix=fix)
        ) from None


COMMANDS = (status, doctor, install, uninstall, completion, tray, settings, fetch)
