"""Checks that time and memory grow about linearly with a window's elements: `python -m stress.scale`."""

import ctypes
import gc
import random
import re
import sys
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from a11yd.atspi import events
from a11yd.atspi.objects import Objects
from a11yd.daemon.core.model.change_filter import Cause, ChangeFilter
from a11yd.schema.elements import Pixels
from a11yd.schema.geometry import Box
from a11yd.schema.highlights import HighlightChange
from a11yd.schema.nodes import Node, Update
from a11yd.tree.layout.builder import build
from a11yd.tree.tracking.focus import followed
from a11yd.tree.tracking.node_ids import carried_over
from a11yd.vision.pixel_diff import changed_regions
from a11yd.vision.recogniser import Recogniser, Recognition

MOST_GROWTH = 2  # times that of the elements; what is quadratic grows ten times as much
LEAST_GROWTH = 8  # of the elements found, or the large window was not recognised and proves nothing
FONT = ImageFont.truetype("DejaVuSans.ttf", 13)
WORDS = """account address archive border colour column country default delivery display export filter folder format
history invoice language layout margin message network number options order output payment picture printer profile
project quality record report sample schedule server signal source status summary supplier title total volume""".split()
MARGIN = 16


class Cell(NamedTuple):
    """One of the repeated parts of a window."""

    canvas: ImageDraw.ImageDraw
    box: Box
    row: int
    words: list[str]

    def write(self, x: int, y: int, count: int) -> None:
        """Each call uses up its words."""
        text = " ".join(self.words.pop() for _ in range(count)).capitalize()
        self.canvas.text((self.box.x + x, self.box.y + y), text, "black", FONT)

    def frame(self, x: int, y: int, width: int, height: int, fill: str) -> None:
        box = Box(x, y, width, height).moved(self.box.x, self.box.y)
        self.canvas.rectangle((box.x, box.y, box.right, box.bottom), fill, "#777")

    def button(self, x: int, y: int) -> None:
        self.frame(x, y, 80, 26, "#dcdcdc")
        self.canvas.text((self.box.x + x + 40, self.box.y + y + 13), "Remove", "black", FONT, "mm")


def _form(cell: Cell) -> None:
    cell.frame(0, 0, 380, 128, "#efefef")
    cell.write(12, 15, 1)
    cell.frame(90, 10, 276, 26, "white")
    cell.write(96, 15, 3)
    for y in (50, 74):
        cell.frame(12, y + 1, 13, 13, "white")
        cell.write(32, y, 2)
    cell.write(12, 101, 1)
    cell.frame(90, 107, 160, 4, "#bbb")
    cell.frame(140, 100, 10, 18, "#dcdcdc")
    cell.button(286, 94)


def _table(cell: Cell) -> None:
    if cell.row == 0:
        cell.frame(0, 0, cell.box.width, cell.box.height - 1, "#dcdcdc")
    cell.write(6, 4, 2)


def _list(cell: Cell) -> None:
    cell.frame(3, 5, 8, 4, "#e0a030")  # a folder
    cell.frame(3, 8, 18, 12, "#f4c860")
    cell.write(28, 5, 3)
    cell.button(300, 0)


def _text(cell: Cell) -> None:
    if cell.row % 6 < 5:
        cell.write(0, 0, 6)


def _log(cell: Cell) -> None:
    cell.write(0, 0, 8)


class Kind(NamedTuple):
    """A kind of window, and its two sizes."""

    draw: Callable[[Cell], None]
    ground: str
    cell: tuple[int, int]  # width and height
    usual: tuple[int, int]  # columns and rows
    tenfold: tuple[int, int]


KINDS = {
    "form": Kind(_form, "#efefef", (396, 144), (3, 4), (10, 12)),
    "table": Kind(_table, "white", (150, 24), (6, 24), (18, 80)),
    "list": Kind(_list, "white", (400, 34), (1, 40), (1, 400)),
    "text": Kind(_text, "white", (420, 18), (3, 48), (8, 180)),
    "log": Kind(_log, "white", (520, 16), (1, 100), (1, 1000)),
}


def drawn(kind: Kind, columns: int, rows: int, seed_of: Callable[[int, int], object]) -> Pixels:
    """`seed_of` a column and a row decides the words there."""
    width, height = kind.cell
    picture = Image.new("RGB", (columns * width + 2 * MARGIN, rows * height + 2 * MARGIN), kind.ground)
    canvas = ImageDraw.Draw(picture)
    for column, row in np.ndindex(columns, rows):
        words = random.Random(str(seed_of(column, row))).sample(WORDS, 10)
        kind.draw(Cell(canvas, Box(MARGIN + column * width, MARGIN + row * height, width, height), row, words))
    return np.asarray(picture)


class Cost(NamedTuple):
    """Of one step."""

    seconds: float
    megabytes: float


def _resident(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def _seconds(step: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    step()
    return time.process_time() - began


def _cost_with_models(step: Callable[[], object]) -> Cost:
    """It runs once, since the reader remembers. The models' memory shows only in the size of the process."""
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = _resident("VmRSS")
    return Cost(_seconds(step), _resident("VmHWM") - before)


def _cost_in_python(step: Callable[[], object]) -> Cost:
    seconds = min(_seconds(step) for _ in range(5))
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(seconds, peak / 2**20)


def follow(old: Node, built: Node, changed: list[Box]) -> None:
    """All that comes between a new tree and its signals on the bus."""
    new = carried_over(old, built)
    followed(old, new, old.leaves()[0].id, changed, [HighlightChange(box, 100) for box in changed])
    ChangeFilter(old).news(new, Cause.APP, None, 0)
    before, after = (Objects(":1.0", Update(root, (0, 0)), (), lambda request: None) for root in (old, new))
    list(events.changes(before, after))


def measure(kind: Kind, columns: int, rows: int) -> tuple[int, dict[str, Cost]]:
    """How many elements were found, and what each step cost."""
    pixels = drawn(kind, columns, rows, lambda *place: place)
    edited = drawn(kind, columns, rows, lambda *place: "edited" if place == (0, 2) else place)
    others = {
        "follow a scroll": drawn(kind, columns, rows, lambda column, row: (column, row and row + 1)),
        "follow a new screen": drawn(kind, columns, rows, lambda *place: ("other", place)),
    }
    whole, recogniser = Box.of(pixels.shape), Recogniser(threads=1)
    recogniser.recognise(drawn(kind, *kind.usual, lambda *place: ("warm", place)))
    recogniser.reader.read(pixels, [Box(MARGIN, MARGIN, 100, 20)], closely=True)  # loads the slower readers
    changed = changed_regions(pixels, edited, [whole])
    looks: list[Recognition] = []

    def tree_of(recognition: Recognition) -> Node:
        return build(recognition.elements, whole)

    def keep(recognition: Recognition) -> object:
        looks.append(recognition)
        return recognition.elements

    def cost_of_following(built: Node, regions: list[Box]) -> Cost:
        return _cost_in_python(lambda: follow(tree, built, regions))

    costs = {"recognise": _cost_with_models(lambda: keep(recogniser.recognise(pixels)))}
    costs["recognise an edit"] = _cost_with_models(lambda: keep(recogniser.update(looks[0], edited, changed)))
    costs["build the tree"] = _cost_in_python(lambda: tree_of(looks[0]))
    tree = tree_of(looks[0])
    costs["follow an edit"] = cost_of_following(tree_of(looks[1]), changed)
    costs["follow a shift"] = cost_of_following(build([one.moved(9, 0) for one in looks[0].elements], whole), [whole])
    for step, other in others.items():
        costs[step] = cost_of_following(tree_of(recogniser.recognise(other)), [whole])
    return len(looks[0].elements), costs


def report(name: str) -> list[str]:
    """Prints one kind's rows, and returns its faults."""
    kind = KINDS[name]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # a new process for each, with empty caches
        (few, usual), (many, large) = (
            pool.submit(measure, kind, *size).result() for size in (kind.usual, kind.tenfold)
        )
    faults = [f"{name}: {many} elements are too few beside {few}."] if many < LEAST_GROWTH * few else []
    for step, small in usual.items():
        big = large[step]
        slower, larger = big.seconds / small.seconds, big.megabytes / max(small.megabytes, 0.01)
        click.echo(
            f"| {name}, {few} to {many} | {step} | {1000 * small.seconds:.1f} to {1000 * big.seconds:.1f} | "
            f"{slower:.1f} | {small.megabytes:.2f} to {big.megabytes:.2f} | {larger:.1f} |"
        )
        for what, growth in (("time", slower), ("memory", larger)):
            if growth > MOST_GROWTH * many / few:
                faults.append(f"{name}: the {what} to {step} grows {growth:.0f} times.")
    return faults


@click.command()
@click.argument("kinds", nargs=-1, type=click.Choice(list(KINDS)))
def main(kinds: tuple[str, ...]) -> None:
    """Measures each of KINDS of window, or else all, at a usual size and at ten times that."""
    click.echo("| Window, elements | Step | Processor time, ms | Growth | Peak memory, MB | Growth |")
    click.echo("|---|---|---|---|---|---|")
    if faults := [fault for name in kinds or KINDS for fault in report(name)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
