"""Times capture, and keys to focus events, by each route: X11, XWayland, sway and GNOME."""

import asyncio
import contextlib
import multiprocessing
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import click

from a11yd.demo.sandbox import Sandbox, wait_until
from a11yd.desktop.factory import open_desktop
from a11yd.desktop.wayland.requests import EXPLAINING
from a11yd.schema.errors import A11ydError
from a11yd.system import daemon_client

from .compositors import Gnome, Sway
from .live import Listener

MENU = Path(__file__).with_name("menu.py")
ROUTES: dict[str, tuple[Callable[[], Sandbox], str]] = {
    "X11": (Sandbox, "x11"),
    "XWayland on sway": (Sway, "x11"),
    "Native on sway": (Sway, "wayland"),
    "XWayland on GNOME": (Gnome, "x11"),
    "Native on GNOME": (Gnome, "wayland"),
}
PRESSES = 10


def _consent(sandbox: Sandbox) -> None:
    """In GNOME 43's dialog."""
    time.sleep(EXPLAINING + 5)
    for key in "Tab Tab space Tab Tab Return".split():
        sandbox.press(key)
        time.sleep(0.4)
    time.sleep(3)


def _time_captures(results: "multiprocessing.Queue[float]") -> None:
    desktop, _ = open_desktop(lambda _: None, lambda: None)
    times: list[float] = []
    while len(times) < 40:
        with contextlib.suppress(A11ydError):
            if (window := desktop.focused_window()) and window.title == "Places":
                began = time.perf_counter()
                desktop.capture(window.surface)
                times.append(time.perf_counter() - began)
        time.sleep(0.05)
    results.put(1000 * median(times))


async def _keys(sandbox: Sandbox) -> list[str]:
    await (listener := Listener()).listen()
    medians = []
    for action in ("browse-off", "browse-on"):
        daemon_client.do(action)
        sandbox.press("Down", "Down")
        await asyncio.sleep(0.5)
        times = []
        for key in ["Down", "Up"] * (PRESSES // 2):
            await asyncio.sleep(0.5)
            press = partial(asyncio.get_running_loop().run_in_executor, None, sandbox.press, key)
            with contextlib.suppress(TimeoutError):
                times.append(1000 * await listener.until("focus", press, seconds=1))
        medians.append(f"{median(times or [0]):.0f} ms" + f", {PRESSES - len(times)} missed" * (len(times) < PRESSES))
    return medians


def _measure(name: str) -> None:
    desktop, backend = ROUTES[name]
    with desktop() as sandbox:
        os.environ.clear()
        os.environ.update(sandbox.environment)
        sandbox.start("/usr/bin/python3", MENU, env=sandbox.environment | {"GDK_BACKEND": backend})
        needs_consent = desktop is Gnome and backend == "wayland"
        spawning = multiprocessing.get_context("spawn")
        timer = spawning.Process(target=_time_captures, args=[results := spawning.Queue()])
        timer.start()
        if needs_consent:
            _consent(sandbox)
        capture = results.get(timeout=60)
        timer.kill()
        sandbox.start_daemon()
        if needs_consent:
            _consent(sandbox)
        wait_until(lambda: daemon_client.status()["state"] == "reading", "The list was not read.")
        time.sleep(2)
        followed, browsed = asyncio.run(_keys(sandbox))
        click.echo(f"| {name} | {capture:.1f} ms | {followed} | {browsed} |")


def measure() -> None:
    click.echo("\nRoutes\n\n| Route | Capture | The app's key to a focus event | Browse key |\n|---|---|---|---|")
    for name in ROUTES:  # each in a process of its own, since it takes on the sandbox's environment
        process = multiprocessing.get_context("spawn").Process(target=_measure, args=[name])
        process.start()
        process.join()
