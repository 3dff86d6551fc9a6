"""Scores the whole recogniser on real apps that training never sees: `python -m models.validation`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean
from typing import Any

import click

from a11yd.schema.geometry import Box
from a11yd.schema.nodes import CONTROLS, Node
from a11yd.tree.build import build
from a11yd.vision import files
from a11yd.vision.recognise import Recogniser

from ..data.screens import box_of
from .collect import collect

ALIKE = {"switch": "checkbox", "link": "button"}


def verdicts(tree: Node, labels: list[dict[str, Any]]) -> Iterator[tuple[str, bool, object]]:
    """A figure, whether it is met, and for what."""
    free = [part for node in tree.leaves() for part in (node, *node.parts)]
    for label in sorted(labels, key=lambda label: (label["role"] == "text", box_of(label).area)):
        box = box_of(label)
        inside = [node for node in free if box.contains(node.box.centre) and node.box.area <= 3 * box.area]
        if label["role"] == "text":
            yield "text", any(_reads_as(label["name"], node.name) for node in inside), (label, inside[:1])
            continue
        node = next((node for node in inside if ALIKE.get(node.role, node.role) == label["role"]), None)
        yield "found with its role", node is not None, label
        if node:
            free.remove(node)
            yield (
                "disabled" if label["disabled"] else "enabled",
                ("disabled" in node.states) == label["disabled"],
                label,
            )
            if node.role in ("checkbox", "radio", "switch"):
                yield "checked", ("checked" in node.states) == label["checked"], label
            # A key that shows a symbol has a name of its own, such as "divide".
            if node.lines and len(node.name) > 2 and label["name"] and node.role not in ("textfield", "combobox"):
                yield "label", _reads_as(label["name"], node.name), (label, node.name)
            yield "precision", True, node
    yield from (("precision", False, (node.role, node.name, node.box)) for node in free if node.role in CONTROLS)


def _reads_as(wanted: str, read: str) -> bool:
    wanted, read = ("".join(filter(str.isalnum, text.lower())) for text in (wanted, read))
    return SequenceMatcher(None, wanted, read).ratio() >= 0.9


@click.command()
@click.option("--screens", type=Path, default=Path("build/validation"), show_default=True)
@click.option("--misses", is_flag=True, help="List each miss.")
def main(screens: Path, misses: bool) -> None:
    """Collects the screenshots that are missing, then scores them all."""
    collect(screens.resolve())
    recogniser, results = Recogniser(), defaultdict(list)
    for file in sorted(screens.glob("*.png")):
        pixels = files.load(file)
        tree = build(recogniser.recognise(pixels).elements, Box.of(pixels.shape))
        for figure, is_met, subject in verdicts(tree, json.loads(file.with_suffix(".json").read_text())):
            results[figure].append(is_met)
            if misses and not is_met:
                click.echo(f"{file.stem} {figure}: {subject}")
    click.echo("| Figure | Cases | Share |\n|---|---|---|")
    for figure, cases in sorted(results.items()):
        click.echo(f"| {figure} | {len(cases)} | {mean(cases):.3f} |")


if __name__ == "__main__":
    main()
