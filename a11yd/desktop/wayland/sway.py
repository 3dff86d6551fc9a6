"""sway's windows and key bindings, through its IPC."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from typing import Any

import i3ipc

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from ...schema.keys import LEASE
from .protocols import MAY_REPEAT, Layout, Monitor, Pane

MARK = "nop a11yd "
MODIFIERS = {"Super": "Mod4", "Alt": "Mod1"}
POLL = 1.0  # seconds; sway has no event for a resize, or for a lock


class Sway:
    """sway's Compositor and Hotkeys."""

    def __init__(self) -> None:
        with _reachable():
            self._line = i3ipc.Connection()

    def layout(self) -> Layout:
        with _reachable():
            outputs = [output for output in self._line.get_tree().ipc_data["nodes"] if output.get("active")]
        panes = [(layer, pane) for output in outputs for layer, pane in _panes(output, 0)]
        monitors = [Monitor(_box(output["rect"]), output["scale"], output["name"]) for output in outputs]
        return Layout([pane for _, pane in sorted(panes, key=lambda own: own[0])], monitors)

    def watch(self, on_change: Callable[[], object]) -> None:
        def poll() -> None:
            last = None
            with contextlib.suppress(A11ydError, RuntimeError):
                while True:
                    if last != (last := self.layout()):
                        on_change()
                    time.sleep(POLL)

        self.subscribe({"window": lambda _: on_change(), "workspace": lambda _: on_change()})
        threading.Thread(target=poll, daemon=True).start()

    def subscribe(self, handlers: dict[str, Callable[[Any], object]]) -> None:
        line = i3ipc.Connection()
        for event, handler in handlers.items():
            line.on(event, lambda _, own, handler=handler: handler(own))

        def listen() -> None:
            with contextlib.suppress(OSError, RuntimeError):
                line.main()

        threading.Thread(target=listen, daemon=True).start()

    def command(self, commands: list[str]) -> None:
        with _reachable():
            self._line.command(";".join(commands))

    def own_chords(self) -> set[frozenset[str]]:
        """Those in the user's configuration, which a binding of ours would replace."""
        with _reachable():
            lines = [line.split() for line in self._line.get_config().config.splitlines()]
        variables = {words[1]: words[2] for words in lines if words[:1] == ["set"] and len(words) > 2}
        chords, depth = set(), 0
        for words in filter(None, lines):
            if (
                words[0] == "bindsym"
                and depth == 0
                and (keys := [word for word in words[1:] if not word.startswith("--")])
            ):
                chords.add(_parts("+".join(variables.get(part, part) for part in keys[0].split("+"))))
            depth += (words[-1] == "{") - (words[0] == "}")
        return chords


class Bindings:
    """A guard process undoes them if the daemon dies or stalls."""

    def __init__(self, sway: Sway) -> None:
        self._sway, self._held, self._taken = sway, set[str](), sway.own_chords()
        self._lease_ends = float("inf")
        command = [sys.executable, "-P", "-m", f"{__package__}.sway_guard"]
        self._guard = subprocess.Popen(command, stdin=subprocess.PIPE, text=True, start_new_session=True)

    def listen(self, on_chord: Callable[[str], object]) -> None:
        def pressed(event: Any) -> None:
            if event.binding.command.startswith(MARK):
                on_chord(event.binding.command.removeprefix(MARK))

        def reloaded(event: Any) -> None:
            if event.change == "reload":  # which drops them
                self._held, self._taken = set(), self._sway.own_chords()

        self._sway.subscribe({"binding": pressed, "workspace": reloaded})

    def hold(self, chords: Collection[str], is_leased: bool) -> Collection[str]:
        wanted = {chord for chord in chords if _parts(chord) not in self._taken}
        surely_held = self._held if time.monotonic() < self._lease_ends else set()
        commands = [f"unbindsym {_written(chord)}" for chord in surely_held - wanted]
        commands += [f"bindsym {_written(chord)} {MARK}{chord}" for chord in wanted - surely_held]
        if commands or is_leased:
            undo = ";".join(f"unbindsym {_written(chord)}" for chord in wanted | self._held)
            print(int(is_leased), undo, file=self._guard.stdin, flush=True)
        self._held, self._lease_ends = wanted, time.monotonic() + LEASE - 0.05 if is_leased else float("inf")
        if commands:
            self._sway.command(commands)
        return set(chords) - wanted


@contextlib.contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError):
        raise A11ydError(tr("The compositor does not answer.")) from None


def _written(chord: str) -> str:
    *modifiers, name = chord.split("+")
    flags = "" if name in MAY_REPEAT else "--no-repeat "
    return f"--no-warn {flags}" + "+".join([*(MODIFIERS.get(own, own) for own in modifiers), name])


def _parts(chord: str) -> frozenset[str]:
    names = {"ctrl": "control", "super": "mod4", "alt": "mod1"}
    return frozenset(names.get(part, part) for part in chord.lower().split("+"))


def _box(rect: dict[str, int]) -> Box:
    return Box(rect["x"], rect["y"], rect["width"], rect["height"])


def _panes(node: dict[str, Any], layer: int) -> Iterator[tuple[int, Pane]]:
    if node.get("visible") and "pid" in node:
        box = _box(node["window_rect"]).moved(node["rect"]["x"], node["rect"]["y"])
        own = node["id"], box, node["name"] or "", node["app_id"] or "", node["pid"], node["shell"] == "xwayland"
        yield 2 if node["fullscreen_mode"] else layer, Pane(*own, node["focused"])
    for kind, own_layer in (("nodes", layer), ("floating_nodes", 1)):
        for child in node[kind]:
            yield from _panes(child, own_layer)
