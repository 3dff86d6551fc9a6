"""Reads and clicks a window of 8K, and opens one that is too large to be read."""

import time

import click
import psutil

from a11yd.demo.sandbox import wait_until
from benchmarks.tk_app import TkApp

from .stage import staged

CORNERS = {"Archive": "nw", "Forward": "ne", "Print": "sw", "Reply": "se"}
WINDOW = """wm title . Vast; wm attributes . -fullscreen 1; set clicks {}
proc corner {name side x y} {
    place [button .$side -text $name -command [list lappend clicks $name]] -anchor $side -relx $x -rely $y
}"""


def read_and_click(font_size: int) -> None:
    with staged("7680x4320") as stage:
        script = stage.sandbox.home / "vast.tcl"
        buttons = [
            f"corner {name} {side} {0.01 if 'w' in side else 0.99} {0.01 if 'n' in side else 0.99}"
            for name, side in CORNERS.items()
        ]
        script.write_text("\n".join([WINDOW, f"font configure TkDefaultFont -size -{font_size}", *buttons]))
        app, began = TkApp(stage.sandbox, script), time.monotonic()
        stage.browse(120)
        seconds = time.monotonic() - began
        for name in CORNERS:
            stage.do("find", name)
            stage.orca.hear(f"{name}.*button")
            stage.sandbox.press("Return")
            wait_until(lambda own=name: app.ask("lindex $clicks end") == own, f"{name} was not clicked.")  # type: ignore[misc]
        megabytes = psutil.Process(stage.daemon.pid).memory_info().rss // 2**20
        click.echo(f"8K, {font_size} pixel text: summary in {seconds:.1f} s, {megabytes} MB; all four corners clicked")


def explain() -> None:
    with staged("8400x4400") as stage:
        (script := stage.sandbox.home / "vast.tcl").write_text(WINDOW)
        TkApp(stage.sandbox, script)
        click.echo("Past 8K: " + stage.orca.hear("million pixels"))


if __name__ == "__main__":
    for size in (13, 52):
        read_and_click(size)
    explain()
