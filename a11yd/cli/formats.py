"""A tree as text, as JSON and as an annotated picture."""

import io
import json
from collections.abc import Iterator
from typing import Any

from PIL import Image, ImageDraw

from ..schema.elements import Pixels
from ..schema.nodes import CONTAINERS, OPERABLE, Node
from ..schema.roles import Role
from ..system.terminal import printable
from ..tree.speech import descriptions


def as_text(source: str, tree: Node) -> str:
    def lines(node: Node, depth: int) -> Iterator[str]:
        for child in node.children:
            yield "  " * depth + printable(descriptions.described(child))
            yield from lines(child, depth + 1)

    return "\n".join([printable(f"{tree.name or source}: {descriptions.overview(tree)}"), *lines(tree, 1)])


def as_json(source: str, tree: Node) -> str:
    def plain(node: Node) -> dict[str, Any]:
        optional = {
            "states": sorted(node.states),
            "value": node.value,
            "placeholder": node.placeholder,
            "shortcut": node.shortcut,
            "description": node.description,
            "confidence": node.role not in CONTAINERS and round(node.confidence, 2),
            "children": [plain(child) for child in node.children + node.parts],
        }
        place = node.slot._asdict() if node.slot and node.slot.row >= 0 else {}
        return (
            {"role": node.role, "name": node.name, "box": node.box} | place | {k: v for k, v in optional.items() if v}
        )

    return json.dumps({"source": source, "root": plain(tree)})


def as_png(pixels: Pixels, tree: Node) -> bytes:
    picture = Image.fromarray(pixels)
    canvas = ImageDraw.Draw(picture)
    for node in list(tree.walk())[1:]:
        colour = "#1565c0" if node.role in CONTAINERS else "#d50000" if node.role in OPERABLE else "#00a040"
        box = node.box.grown(2, 2) if node.role in CONTAINERS else node.box
        canvas.rectangle((box.x, box.y, box.right, box.bottom), outline=colour)
        if node.role != Role.TEXT and node.role not in CONTAINERS:
            tag, corner = " ".join([node.role, *sorted(node.states)]), (box.x + 1, max(0, box.y - 7))
            canvas.rectangle(canvas.textbbox(corner, tag, font_size=8), fill=colour)
            canvas.text(corner, tag, fill="white", font_size=8)
    packed = io.BytesIO()
    picture.save(packed, "PNG")
    return packed.getvalue()
