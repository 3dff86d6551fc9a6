"""Activates buttons that keep moving and swapping, and holds each click against the name that Orca spoke."""

import math
import random
import re
import sys
import time
from collections import Counter
from enum import Enum
from pathlib import Path
from typing import NamedTuple

import click

from a11yd.demo.sandbox import wait_until
from a11yd.desktop.x11.desktop import X11Desktop
from benchmarks.tk_app import TkApp

from .stage import Stage, staged

HERE = Path(__file__).parent
NAME = re.compile(r"^(Archive|Delete|Forward|Print|Reply|Save) push button")
LONGEST_THOUGHT = 0.4  # seconds between hearing a name and pressing Enter
TRIES = 20
LEAST_CLICKED = 0.5  # a daemon that refused every time would prove nothing
MOST_ON_SOMETHING_ELSE = 0.003
TOO_LATE = "something else may have run"


class Outcome(Enum):
    """What came of one Enter."""

    RIGHT = "The chosen button ran"
    FALSE_ALARM = "The chosen button ran, with a warning that another may have"
    REFUSED = "Refused aloud"
    LET_GO = "Let go beside a button that changed, aloud"
    MISSED = "Clicked, and nothing ran"
    OTHER_ALOUD = "Another button ran, and the change was spoken"
    OTHER_UNSPOKEN = "Another button ran, with no word of it"


ON_SOMETHING_ELSE = (Outcome.OTHER_ALOUD, Outcome.OTHER_UNSPOKEN)


class Activation(NamedTuple):
    """One Enter."""

    at: float
    name: str  # that the user chose
    heard: int  # how much Orca had said by then


def activate(stage: Stage, desktop: X11Desktop, chance: random.Random) -> Activation:
    """Moves to a button and presses Enter."""
    speech, log, name = stage.orca.speech, stage.sandbox.home / "moments", ""
    for _ in range(TRIES):
        if not desktop.focused_window():  # the window moved in the instant, and the click landed on the desktop
            desktop.activate(*desktop.windows())
            stage.browse()
        heard, deadline = len(speech), time.monotonic() + 1
        desktop.press_key(chance.choice(["b", "Shift_L+b"]))
        while not name and time.monotonic() < deadline:
            time.sleep(0.01)
            name = next((said[1] for said in map(NAME.match, speech[heard:]) if said), "")
        if name:
            break
    else:
        sys.exit(f"No button was spoken. Orca's last words: {speech[-9:]}")
    stage.orca.rest(0.05)
    time.sleep(chance.uniform(0, LONGEST_THOUGHT))
    # The first name may have been that of a button to which the cursor was put just before the key.
    name = next(said[1] for said in map(NAME.match, reversed(speech[:])) if said)
    heard, logged, pressed_at = len(speech), log.stat().st_size, time.time()
    desktop.press_key("Return")
    wait_until(lambda: log.stat().st_size > logged or "Not clicked" in " ".join(speech[heard:]), "Enter did nothing.")
    stage.orca.rest(0.2)
    return Activation(pressed_at, name, heard)


def pairs(listed: str) -> list[tuple[str, str]]:
    words = listed.split()
    return list(zip(words[::2], words[1::2], strict=True))


def outcome_of(wanted: str, ran: list[str], said: list[str]) -> Outcome:
    words = " ".join(said)
    if ran == [wanted]:
        return Outcome.FALSE_ALARM if TOO_LATE in words else Outcome.RIGHT
    if ran:
        return (
            Outcome.OTHER_ALOUD
            if TOO_LATE in words or f"{wanted} has become {ran[0]}" in words
            else Outcome.OTHER_UNSPOKEN
        )
    if "Not clicked" in words:
        return Outcome.REFUSED
    return Outcome.LET_GO if "let go" in words else Outcome.MISSED


@click.command()
@click.option("--count", default=1000, show_default=True, help="Presses of Enter.")
@click.option("--held", is_flag=True, help="Hide the app's toolkit, so that the button is held as for a game.")
@click.option("--unchecked", is_flag=True, help="Turn the click's checks off, to see this fail.")
def main(count: int, held: bool, unchecked: bool) -> None:
    with staged(daemon_script=HERE / "timed_daemon.py", UNCHECKED="1" * unchecked) as stage:
        (stage.sandbox.home / "moments").touch()
        app = TkApp(stage.sandbox, HERE / "restless.tcl", "rename send {}" if held else "")
        desktop, chance = X11Desktop(), random.Random(8)
        stage.browse()
        app.ask("change")
        activations = [activate(stage, desktop, chance) for _ in range(count)]
        commands = [(float(at), name) for at, name in pairs(app.ask("set commands"))]
        changes = int(app.ask("set changes"))
        speech = stage.orca.speech

    totals: Counter[Outcome] = Counter()
    for own, following in zip(activations, [*activations[1:], Activation(math.inf, "", len(speech))], strict=True):
        ran = [name for at, name in commands if own.at <= at < following.at]
        totals[outcome := outcome_of(own.name, ran, speech[own.heard : following.heard])] += 1
        if outcome in ON_SOMETHING_ELSE and not unchecked:
            click.echo(f"{own.name} was chosen, and {ran} ran. Orca said {speech[own.heard - 4 : following.heard]}")
    click.echo(f"{count} activations, among {changes} changes")
    for outcome in Outcome:
        click.echo(f"{outcome.value}: {totals[outcome]}")
    is_often_wrong = totals[Outcome.OTHER_ALOUD] > math.ceil(MOST_ON_SOMETHING_ELSE * count)
    if totals[Outcome.OTHER_UNSPOKEN] or is_often_wrong or totals[Outcome.RIGHT] < LEAST_CLICKED * count:
        sys.exit("Failed.")


if __name__ == "__main__":
    main()
