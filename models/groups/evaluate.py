"""Scores group detectors, and a distance rule, on pages that training never saw: `python -m models.groups.evaluate`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import numpy as np

from a11yd.schema.elements import LINE_ROLES, SYMBOL_ROLES, Element, Pixels
from a11yd.schema.geometry import Box
from a11yd.schema.roles import Role
from a11yd.vision import image_files, runtime
from a11yd.vision.detection.detector import Detector
from a11yd.vision.groups import Grouper, settled

from ..data.screens import box_of, entries

THRESHOLDS = np.linspace(0.5, 0.95, 10)
REACHES = (0.5, 1, 1.5, 2, 3)

Method = Callable[[Pixels, list[Element]], list[Element]]


def by_distance(reach: float, pixels: Pixels, elements: list[Element]) -> list[Element]:
    """Each symbol takes the nearest line that is level with it or under it, and then the lines stacked on that one."""
    lines = sorted((element.box for element in elements if element.role in LINE_ROLES), key=lambda line: line.y)
    options = []
    for symbol in (element.box for element in elements if element.role in SYMBOL_ROLES):
        for line in lines:
            is_under = line.y > symbol.centre[1] and line.x < symbol.right and symbol.x < line.right
            gap = line.y - symbol.bottom if is_under else max(line.x - symbol.right, symbol.x - line.right)
            if (is_under or symbol.level_with(line)) and -4 < gap < reach * line.height:
                options.append((gap, symbol, line))
    proposals, taken = [], set[Box]()
    for _, symbol, words in sorted(options):
        if taken.isdisjoint((symbol, words)):
            taken |= {symbol, words}
            for line in [*lines, *reversed(lines)]:
                if line not in taken and line.grown(0, 0.4 * line.height).touches(words):
                    taken.add(line)
                    words = Box.around([words, line])
            proposals.append(Element(Role.GROUP, Box.around([symbol, words])))
    return settled(pixels, elements, proposals)


def f1(method: Method, pages: list[tuple[Pixels, list[Element], list[Box]]]) -> float:
    """The mean over IoU thresholds from 0.5 to 0.95. One box answers for one group."""
    overlaps, reported = [], 0
    for pixels, elements, groups in pages:
        boxes = [group.box for group in method(pixels, elements)]
        reported += len(boxes)
        for group in groups:
            best = max(boxes, key=group.iou, default=Box(0, 0, 0, 0))
            overlaps.append(group.iou(best))
            if overlaps[-1] >= THRESHOLDS[0]:
                boxes.remove(best)
    hits = (np.array(overlaps)[:, None] >= THRESHOLDS).sum(axis=0)
    return float((2 * hits / (reported + len(overlaps))).mean())


@click.command()
@click.argument("models", type=Path, nargs=-1)
@click.option("--screens", type=Path, default=Path("build/screens/held-out"), show_default=True)
def main(models: tuple[Path, ...], screens: Path) -> None:
    """MODELS are ONNX files; the default is the shipped one. Elements come from the shipped detector."""
    detector, pages = Detector(runtime.cores()), []
    for entry in entries(screens, "pages"):
        pixels = image_files.load(screens / entry["file"])
        groups = [box_of(label) for label in entry["labels"] if label["role"] == "group"]
        pages.append((pixels, detector.detect(pixels).elements, groups))
    click.echo(f"{len(pages)} pages, {sum(len(page[2]) for page in pages)} groups\n")
    click.echo("| Method | Its own boxes | Hugging their members' ink |\n|---|---|---|")
    best, reach = max((f1(partial(by_distance, reach), pages), reach) for reach in REACHES)
    click.echo(f"| Distance rule, at its best reach of {reach} lines | | {best:.3f} |")
    for model in models or [runtime.WEIGHTS / "groups.onnx"]:
        grouper = Grouper(runtime.cores(), model)
        click.echo(f"| {model.stem} | {f1(grouper.propose, pages):.3f} | {f1(grouper.group, pages):.3f} |")


if __name__ == "__main__":
    main()
