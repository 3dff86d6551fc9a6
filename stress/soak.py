"""Switches among windows that keep changing, and checks that what the daemon holds stays flat."""

import asyncio
import random
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import click
import psutil
from Xlib.display import Display

from a11yd.atspi import cache
from a11yd.atspi.bus import PREFIX, accessibility_bus
from a11yd.demo.sandbox import wait_until
from a11yd.demo.tour import FORM
from a11yd.desktop.x11.desktop import X11Desktop
from a11yd.system.dbus_connection import DAEMON, call, session_bus
from benchmarks.live import ACCESSIBLE
from benchmarks.scan import DENSE
from benchmarks.tk_app import TkApp

from .stage import Stage, staged

ROUNDS, STAYS = 20, 20  # a stay is long enough to be greeted and to browse; the other switches come in bursts
SETTLING = 6  # seconds of each round, in the one window that stands still
TERMINAL = "xterm", "-e", "sh", "-c", "while sleep 0.3; do date +'%N lines at %T'; done"
CHURN = """wm attributes . -fullscreen 0; wm geometry . 1200x700
proc churn {} {
    .table item [lindex [.table children {}] [number 20]] -values [list [title] [noun] [number 99] [number 9999]]
    .list yview [number 150]; .status configure -text "[title] [number 99999]"; after 250 churn
}; churn
proc renew {} {
    destroy .d; toplevel .d; wm title .d [title]
    pack [label .d.l -text "Remove [noun] [number 9999]?"] [button .d.b -text [title]] -padx [expr 20 + [number 200]]
}"""
ALLOWED = {"memory, MB": 10, "threads": 2, "descriptors": 0, "bus objects": 0, "X resources": 0}  # growth


async def bus_objects(pid: int) -> int:
    session = await session_bus()
    bus, count = await accessibility_bus(session), 0
    for name in await call(bus, DAEMON, f"{DAEMON[0]}.ListNames", seconds=9):
        if await call(bus, DAEMON, f"{DAEMON[0]}.GetConnectionUnixProcessID", "s", name, seconds=9) == pid:
            count += len(await call(bus, (name, cache.PATH), f"{PREFIX}Cache.GetItems", seconds=9))
    for connection in (bus, session):
        connection.disconnect()
    return count


def x_resources(pids: set[int]) -> int:
    with closing(Display()) as display:
        owners = display.res_query_client_ids([{"client": 0, "mask": 2}]).ids  # each client, with its process
        own = [owner.spec.client for owner in owners if owner.value[0] in pids]
        return sum(kind.count for client in own for kind in display.res_query_client_resources(client).types)


def holdings(pid: int) -> dict[str, int]:
    """With its children."""
    family = [daemon := psutil.Process(pid), *daemon.children(recursive=True)]
    return {
        "memory, MB": sum(process.memory_info().rss for process in family) // 2**20,
        "threads": sum(process.num_threads() for process in family),
        "descriptors": sum(process.num_fds() for process in family),
        "bus objects": asyncio.run(bus_objects(pid)),
        "X resources": x_resources({process.pid for process in family}),
    }


class Soak:
    """The windows, and the switching among them."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._desktop, self._chance = stage, X11Desktop(), random.Random(8)
        sandbox, self.switches = stage.sandbox, 0
        TkApp(sandbox, FORM)
        stage.browse()
        self._still = self._desktop.windows()[0]
        TkApp(sandbox, Path(__file__).with_name("restless.tcl")).ask("change")
        self._dense = TkApp(sandbox, DENSE)
        self._dense.ask(CHURN.replace("\n", ";"))
        sandbox.start(*TERMINAL)
        sandbox.start("/usr/bin/python3", "-c", ACCESSIBLE)
        wait_until(lambda: len(self._desktop.windows()) == 5, "The apps did not all open.")

    def round(self, switches: int, seconds: float) -> None:
        goal, deadline = self.switches + switches, time.monotonic() + seconds - SETTLING
        for left in range(STAYS, 0, -1):
            until = time.monotonic() + (deadline - time.monotonic()) / left
            self._dense.ask("renew; update")
            for _ in range((goal - self.switches) // left):
                self._switch()
                time.sleep(self._chance.uniform(0, 0.12))
            while time.monotonic() < until:
                time.sleep(0.3)
                self._desktop.press_key(self._chance.choice(["Down", "Down", "Up"]))
        self._desktop.activate(self._still)
        time.sleep(SETTLING)
        self._stage.orca.log.clear()

    def _switch(self) -> None:
        """It counts only when the focus has got there."""
        here = self._focused()
        there = self._chance.choice([window for window in self._desktop.windows() if window.id != here])
        self._desktop.activate(there)
        deadline = time.monotonic() + 1
        while self._focused() != there.id and time.monotonic() < deadline:
            time.sleep(0.005)
        self.switches += self._focused() == there.id

    def _focused(self) -> int | None:
        window = self._desktop.focused_window()
        return window.id if window else None


@click.command()
@click.option("--minutes", default=20.0, show_default=True)
@click.option("--switches", default=5000, show_default=True)
def main(minutes: float, switches: int) -> None:
    with staged("1920x1080") as stage:
        soak, samples = Soak(stage), []
        click.echo(f"| Switches | {' | '.join(ALLOWED)} |\n{'|---' * (1 + len(ALLOWED))}|")
        for number in range(1, ROUNDS + 1):
            soak.round(switches * number // ROUNDS - soak.switches, 60 * minutes / ROUNDS)
            samples.append(holdings(stage.daemon.pid))
            click.echo(f"| {soak.switches} | {' | '.join(map(str, samples[-1].values()))} |")
        stage.orca.rest()
        stage.do("next-button")
        stage.orca.hear("button", 120)
    early, late = samples[ROUNDS // 4 : ROUNDS // 2], samples[-ROUNDS // 4 :]  # caches fill in the first quarter
    growths = {name: median(own[name] for own in late) - median(own[name] for own in early) for name in ALLOWED}
    if faults := [f"{name} grew by {growth}." for name, growth in growths.items() if growth > ALLOWED[name]]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
