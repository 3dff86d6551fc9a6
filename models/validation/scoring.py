"""Holds recognised trees against the labels of real apps' screenshots."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from a11yd.schema.geometry import Box
from a11yd.schema.nodes import CONTROLS, Node
from a11yd.tree.layout.builder import build
from a11yd.vision import image_files
from a11yd.vision.recogniser import Recogniser

from ..data.screens import box_of

ALIKE = {"switch": "checkbox", "link": "button"}


def verdicts_on(screens: Path, recogniser: Recogniser) -> Iterator[tuple[Path, str, bool, object]]:
    """For each labelled screenshot in a folder."""
    for file in sorted(screens.glob("*.png")):
        pixels = image_files.load(file)
        tree = build(recogniser.recognise(pixels).elements, Box.of(pixels.shape))
        for verdict in verdicts(tree, json.loads(file.with_suffix(".json").read_text())):
            yield file, *verdict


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
