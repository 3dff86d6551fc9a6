"""Activates buttons that keep moving and swapping, and holds each click against the name that Orca spoke."""

import bisect
import random
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

import click

from a11yd.demo.sandbox import wait_until
from a11yd.desktop.x11.desktop import X11Desktop
from benchmarks.tk_app import TkApp

from .stage import Stage, staged

HERE = Path(__file__).parent
NAME = re.compile(r"^(Archive|Delete|Forward|Print|Reply|Save) push button")
LONGEST_THOUGHT = 0.4  # seconds between hearing a name and pressing Enter
TRIES = 20
OUTCOMES = "right", "refused aloud", "changed before the press", "moved away while held", "renamed while held", "wrong"
LEAST_CLICKED = 0.5  # a daemon that refused every time would prove nothing


def activate(stage: Stage, desktop: X11Desktop, chance: random.Random) -> tuple[float, str, list[str]]:
    """Moves to a button and presses Enter. Returns when that was, the name that the user chose, and what Orca said."""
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
    time.sleep(chance.uniform(0, LONGEST_THOUGHT))
    began, heard, logged, pressed_at = heard, len(speech), log.stat().st_size, time.time()
    desktop.press_key("Return")
    wait_until(lambda: log.stat().st_size > logged or "Not clicked" in " ".join(speech[heard:]), "Enter did nothing.")
    stage.orca.rest(0.2)
    return pressed_at, name, speech[began:]


def pairs(listed: str) -> list[tuple[str, str]]:
    words = listed.split()
    return list(zip(words[::2], words[1::2], strict=True))


def spread(seconds: list[float]) -> str:
    middle, most = 1000 * median(seconds), 1000 * max(seconds)
    usual = 1000 * quantiles(seconds, n=100, method="inclusive")[-1]
    return f"{middle:.1f} ms; 99 in 100 within {usual:.1f} ms; at most {most:.1f} ms"


@click.command()
@click.option("--count", default=1000, show_default=True, help="Presses of Enter.")
def main(count: int) -> None:
    with staged(daemon_script=HERE / "timed_daemon.py") as stage:
        (log := stage.sandbox.home / "moments").touch()
        app, desktop, chance = TkApp(stage.sandbox, HERE / "restless.tcl"), X11Desktop(), random.Random(8)
        stage.browse()
        app.ask("change")
        activations = [activate(stage, desktop, chance) for _ in range(count)]
        clicks = [(float(at), name) for at, name in pairs(app.ask("set clicks"))]
        changes = [(float(began), float(shown)) for began, shown in pairs(app.ask("set changes"))]
        moments = [tuple(map(float, line.split())) for line in log.read_text().splitlines()]

    def activation_at(moment: float) -> int:
        return bisect.bisect(activations, moment, key=lambda activation: activation[0]) - 1

    def has_changed(start: float, end: float) -> bool:
        return any(began < end and shown > start for began, shown in changes)

    totals = Counter({"refused aloud": count - len(moments)})
    instants = []
    for checked, pressed, released in moments:
        _, wanted, said = activations[number := activation_at(checked)]
        own = [(at, name) for at, name in clicks if activation_at(at) == number]  # the press, and then the command
        (pressed, first), *commands = own or [(pressed, "")]  # it lands when the app takes it
        others = [name for _, name in commands]
        instants.append(pressed - checked)
        if first != wanted:
            outcome = "changed before the press" if has_changed(checked, pressed) else "wrong"
        elif others != [wanted]:
            while_held = "renamed while held" if others else "moved away while held"
            outcome = while_held if has_changed(checked, max(released, own[-1][0])) else "wrong"
        else:
            outcome = "right"
        totals[outcome] += 1
        if outcome == "wrong":
            near = [
                [round(1000 * (at - checked)) for at in change] for change in changes if abs(change[0] - checked) < 1
            ]
            click.echo(f"Orca said {said}, and the app got {[first, *others]}. Changes, in ms from the check: {near}")
    click.echo(f"{count} activations, among {len(changes)} changes")
    for outcome in OUTCOMES:
        click.echo(f"{outcome.capitalize()}: {totals[outcome]}")
    click.echo(f"From the check until the app has the press: {spread(instants)}")
    click.echo(f"From check to release: {spread([released - checked for checked, _, released in moments])}")
    if totals["wrong"] or totals["right"] < LEAST_CLICKED * count:
        sys.exit("Failed.")


if __name__ == "__main__":
    main()
