"""Times how soon an app gets keys again, when the daemon stops, sticks or dies in browse mode."""

import signal
import sys
import time
from collections.abc import Callable

import click

from a11yd.desktop.x11.desktop import X11Desktop
from benchmarks.tk_app import TkApp

from .stage import ROOT, Stage, staged

APPS = ROOT / "tests/desktop/apps"
LONGEST = 1.0  # seconds
TRIES = 3


def hold_the_interpreter(stage: Stage, app: TkApp, _: X11Desktop) -> None:
    (order := stage.sandbox.home / "stuck-with-the-interpreter").touch()
    app.ask(".city insert end !")
    while order.exists():
        time.sleep(0.002)


def toggle_behind_a_stuck_model(stage: Stage, _: TkApp, desktop: X11Desktop) -> None:
    """The daemon still answers, so the keys stay browse keys until the user asks for them."""
    (stage.sandbox.home / "stuck").touch()
    desktop.press_key("Return")
    desktop.press_key("Super_L+Alt_L+b")


FAULTS: dict[str, Callable[[Stage, TkApp, X11Desktop], None]] = {
    "Stopped": lambda stage, *_: stage.daemon.send_signal(signal.SIGSTOP),
    "Killed": lambda stage, *_: stage.daemon.kill(),
    "Stuck, holding the interpreter": hold_the_interpreter,
    "Stuck in a model, from the toggle": toggle_behind_a_stuck_model,
}


def seconds_without_keys(fault: str) -> float:
    with staged(daemon_script=APPS / "faulty_daemon.py") as stage:
        app, desktop = TkApp(stage.sandbox, APPS / "controls.tcl"), X11Desktop()
        stage.browse()
        stage.sandbox.press("End")
        stage.orca.hear("Play sound")
        FAULTS[fault](stage, app, desktop)
        began = time.monotonic()
        while "z" not in app.ask("set keys").split() and time.monotonic() - began < 10 * LONGEST:
            desktop.press_key("z")
            time.sleep(0.01)
        return time.monotonic() - began


if __name__ == "__main__":
    longest = {fault: max(seconds_without_keys(fault) for _ in range(TRIES)) for fault in FAULTS}
    click.echo("\n".join(f"{fault}: {seconds:.2f} s" for fault, seconds in longest.items()))
    if max(longest.values()) > LONGEST:
        sys.exit("Failed.")
