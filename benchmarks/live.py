"""Times the daemon on a virtual desktop, from outside: real keys go in, and events come out on the bus."""

import asyncio
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles

import click
import psutil
from dbus_fast import Message
from PIL import Image

from a11yd.atspi.bus import PREFIX, accessibility_bus
from a11yd.demo.sandbox import Sandbox, stop, wait_until
from a11yd.demo.tour import FORM
from a11yd.desktop.x11.desktop import X11Desktop
from a11yd.system.dbus_connection import DAEMON, call, session_bus

from .scan import DENSE

PHOTO = Path("/usr/share/backgrounds/mate/nature/LadyBird.jpg")
VIDEO = Path(__file__).with_name("video.tcl")
ACCESSIBLE = """import gi; gi.require_version('Gtk', '3.0'); from gi.repository import Gtk
window = Gtk.Window(title='Accessible'); window.add(Gtk.Entry()); window.show_all(); Gtk.main()"""
PRESSES = 30
WATCHED = 20  # seconds


class Listener:
    """Waits for events on the accessibility bus."""

    def __init__(self) -> None:
        self._arrivals: dict[str, asyncio.Future[float]] = {}

    async def listen(self) -> None:
        def note(message: Message) -> None:
            is_focus = message.member == "StateChanged" and message.body[:2] == ["focused", 1]
            if (
                arrival := self._arrivals.pop("focus" if is_focus else message.member or "", None)
            ) and not arrival.done():
                arrival.set_result(time.perf_counter())

        self._bus = await accessibility_bus(await session_bus())
        self._bus.add_message_handler(note)
        for rule in (f"interface='{PREFIX}Event.Window'", "member='StateChanged'"):
            await call(self._bus, DAEMON, f"{DAEMON[0]}.AddMatch", "s", rule)

    async def until(self, event: str, action: Callable[[], object], seconds: float = 15) -> float:
        arrival = self._arrivals[event] = asyncio.Future[float]()
        began = time.perf_counter()
        action()
        return await asyncio.wait_for(arrival, seconds) - began


class Bench(Listener):
    """One daemon, and the measurements on it."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__()
        self._sandbox, self._desktop = sandbox, X11Desktop()
        self._app: subprocess.Popen[str] | None = None

    def open(self, *command: str | Path) -> None:
        if self._app:
            stop(self._app)
            wait_until(lambda: not self._desktop.focused_window(), "The last app did not close.")
        self._app = self._sandbox.start(*command, stdin=subprocess.PIPE)

    def tell(self, code: str) -> None:
        assert self._app and self._app.stdin
        print(code, file=self._app.stdin, flush=True)

    async def first_tree(self, script: Path) -> float:
        self.open("wish")
        self.tell(f"source {{{script}}}")
        times = []
        for _ in range(3):
            if hasattr(self, "daemon"):
                stop(self.daemon)
            await asyncio.sleep(1.5)
            times.append(await self.until("Activate", self._start_daemon))
        return median(times)

    def _start_daemon(self) -> None:
        self.daemon: subprocess.Popen[str] = self._sandbox.start(sys.executable, "-m", "a11yd", "run")

    async def key_to_focus(self, key: str, before: str = "") -> str:
        times = []
        for _ in range(PRESSES):
            await asyncio.sleep(0.35)
            if before:
                self._desktop.press_key("Escape")  # the app's redrawing is then taken for an answer, and read at once
                self.tell(before)
                await asyncio.sleep(random.uniform(0.05, 0.25))
            times.append(1000 * await self.until("focus", lambda: self._desktop.press_key(key)))
        return f"{median(times):.1f} ms; 9 in 10 within {quantiles(times, n=10)[-1]:.1f} ms"

    def do(self, action: str) -> float:
        began = time.perf_counter()
        subprocess.run(
            [Path(sys.executable).with_name("a11yd"), "do", action], env=self._sandbox.environment, check=True
        )
        return time.perf_counter() - began

    async def load(self) -> str:
        """Of the daemon and its children, once it has settled."""
        await asyncio.sleep(6)
        before = self._processor_seconds()
        await asyncio.sleep(WATCHED)
        return f"{(self._processor_seconds() - before) / WATCHED:.2%} of a core"

    def _processor_seconds(self) -> float:
        daemon = psutil.Process(self.daemon.pid)
        return float(sum(sum(process.cpu_times()[:2]) for process in (daemon, *daemon.children())))

    def memory(self) -> str:
        status = dict(line.split(":") for line in Path(f"/proc/{self.daemon.pid}/status").read_text().splitlines())
        now, most = (int(status[name].split()[0]) // 1024 for name in ("VmRSS", "VmHWM"))
        return f"{now} MB; {most} MB at its peak"


def row(measure: str, result: str) -> None:
    click.echo(f"| {measure} | {result} |")


async def _measure(sandbox: Sandbox) -> None:
    bench = Bench(sandbox)
    await bench.listen()
    row("Start to first tree, small form", f"{await bench.first_tree(FORM):.2f} s")
    row("Start to first tree, dense window", f"{await bench.first_tree(DENSE):.2f} s")
    row("App's key to focus event, dense window", await bench.key_to_focus("Down"))
    bench.do("first")
    row("Browse key to focus event", await bench.key_to_focus("Tab"))
    redraw = (
        "foreach item [.table children {}] {.table item $item -values [list [title] [noun] [number 99] [number 999]]}"
    )
    row("The same, while recognition runs", await bench.key_to_focus("Tab", redraw))
    row("`a11yd do`", f"{median(bench.do('browse-off') for _ in range(9)):.3f} s")
    bench.tell("focus .form.entry0")
    row("Idle, with a blinking caret", await bench.load())
    bench.open("/usr/bin/python3", "-c", ACCESSIBLE)
    row("In an accessible app", await bench.load())
    Image.open(PHOTO).resize((1400, 900)).save(film := sandbox.home / "film.ppm")
    bench.open("wish")
    bench.tell(f"set picture {{{film}}}; source {{{VIDEO}}}")
    row("A window playing video", await bench.load())
    row("Resident memory after all that", bench.memory())


def measure() -> None:
    click.echo("\nThe daemon\n\n| Measure | Result |\n|---|---|")
    with Sandbox("1920x1080") as sandbox:
        sandbox.move_in()
        asyncio.run(_measure(sandbox))
