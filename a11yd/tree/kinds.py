"""Names the kind of a screen, where exactly one kind fits."""

from collections import Counter

from ..schema.geometry import Box
from ..schema.nodes import CONTROLS, Node

OPTIONS = ("checkbox", "radio", "switch", "combobox", "slider")
ROWS = ("item", "cell", "group")
SURE = 0.8
TRANSPORT = {"next track", "previous track", "fast forward", "rewind", "volume", "mute", "shuffle", "repeat"}


def kind_of(root: Node) -> str:
    stops = root.leaves()
    counts = Counter(node.role for node in stops)
    options, rows = (sum(counts[role] for role in roles) for roles in (OPTIONS, ROWS))
    controls = sum(counts[role] for role in CONTROLS)
    named = [node.role for node in stops if node.role in OPTIONS and node.name and node.confidence > SURE]
    passwords = sum("password" in node.states for node in stops)
    icons = {node.name for node in stops if node.role in ("button", "icon") and not node.lines}

    def share(boxes: list[Box]) -> float:
        return max((box.area for box in boxes), default=0) / root.box.area

    areas = [node.box for node in stops if "multiline" in node.states]
    lists = [node.box for node in root.walk() if node.role in ("list", "table")]
    fields, buttons = counts["textfield"], [node for node in stops if node.role == "button"]
    texts = [node for node in stops if node.role in ("text", "heading") and len(node.name.split()) > 2]
    # As a search does, whose options are not settings.
    opens_with_a_field = next((node.role for node in stops if node.role in CONTROLS - {"button"}), "") in (
        "textfield",
        "combobox",
    )
    fits = {
        "login": passwords == 1 and fields <= 2 and options <= 1 and not rows and 0 < len(buttons) <= 4,
        "settings": len(named) >= 4 and set(named) != {"radio"} and 2 * len(named) > options and controls < 45
        and 2 * options >= controls - counts["tab"] and 2 * rows < 3 * options
        and not counts["menuitem"] and share(areas) < 0.2 and not opens_with_a_field,
        "list": rows >= 8 and rows > 3 * options and share(lists) > 0.3 and not areas,
        "editor": share(areas) > 0.5 and counts["menuitem"] >= 3 and bool(icons & {"undo", "redo"}),
        "dialog": 0 < len(texts) <= 4 and len(stops) <= 9 and 0 < len(buttons) == controls <= 4
        and all(button.lines and button.box.y >= texts[-1].box.bottom for button in buttons),
        "media": bool(icons & {"play", "pause"} and icons & TRANSPORT and counts["slider"]) and options <= 4,
    }  # fmt: skip
    kinds = [kind for kind, does_fit in fits.items() if does_fit]
    return kinds[0] if len(kinds) == 1 else ""
