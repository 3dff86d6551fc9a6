"""Names controls by the words beside them."""

import re
from collections.abc import Callable, Sequence

from ...schema.copying import replace
from ...schema.elements import TOGGLE_ROLES
from ...schema.geometry import Box
from ...schema.knobs import is_knob
from ...schema.nodes import Node
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from .chains import without
from .groups import grouped, marked
from .paragraphs import joined
from .passwords import PASSWORD, password_fields, password_prompt

FIELDS = {Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER, Role.SWITCH, Role.PROGRESS, Role.CHECKBOX, Role.RADIO}
NUMBER = re.compile(r"[-+−]?\d+([.,]\d+)? ?\w{0,3}%?")
FARTHEST_LABEL = 30  # line heights to the left of its field

Distance = Callable[[Node, Node], float | None]


def named(nodes: list[Node], groups: Sequence[Box] = ()) -> list[Node]:
    by_id = {node.id: node for node in nodes}

    def having(*roles: Role) -> list[Node]:
        return [node for node in by_id.values() if node.role in roles]

    for mark, words in _pairs(
        having(Role.CHECKBOX, Role.RADIO), having(Role.TEXT, Role.HEADING, Role.LINK, Role.ITEM, Role.MENUITEM), _after
    ):
        del by_id[words.id]
        by_id[mark.id] = marked(mark, [words])
    by_id = {node.id: node for node in grouped(list(by_id.values()), groups)}
    for icon, words in _pairs(having(Role.ICON), having(Role.ITEM, Role.MENUITEM), _after):
        del by_id[icon.id]
        by_id[words.id] = replace(words, box=Box.around([icon.box, words.box]), grip=words.box)
    numbers = [text for text in having(Role.TEXT) if NUMBER.fullmatch(text.name)]
    printed = _pairs(having(Role.SLIDER, Role.PROGRESS), numbers, _printed_on)
    spare = SpatialIndex(without(numbers, [number for _, number in printed]))
    reach = max((number.box.height for number in numbers), default=0)
    for slider, number in printed:
        others = spare.near(slider.box.grown(reach, reach))
        if not any(_printed_on(slider, other) for other in others):  # several numbers are a scale
            del by_id[number.id]
            by_id[slider.id] = replace(slider, value=number.name, doubts=number.doubts)
    fields = [field for field in having(*FIELDS) if field.role not in (Role.CHECKBOX, Role.RADIO) or not field.name]
    leaves = SpatialIndex(by_id.values())
    for field, label in _pairs(
        fields, having(Role.TEXT, Role.HEADING, Role.GROUP, Role.ITEM), lambda f, t: _labelling(f, t, leaves)
    ):
        by_id[field.id] = replace(field, name=label.name.rstrip(" :："), label=label.id)
    labels = {node.label for node in by_id.values()}
    knobs = {node.label: node for node in having(Role.SLIDER) if node.label and is_knob(node.box)}
    for first, second in _pairs([by_id[label] for label in knobs], having(Role.TEXT), _wraps_to):
        if second.id not in labels:
            by_id[first.id] = joined([first, by_id.pop(second.id)])
            by_id[knobs[first.id].id] = replace(knobs[first.id], name=by_id[first.id].name)
    by_id |= {field.id: field for field in password_fields(having(Role.TEXTFIELD))}
    by_id |= {text.id: replace(text, states=text.states - {State.DISABLED}) for text in having(Role.TEXT, Role.ITEM)}
    return [*by_id.values(), *password_prompt(list(by_id.values()))]


def _pairs(controls: list[Node], texts: list[Node], distance: Distance) -> list[tuple[Node, Node]]:
    """One text for one control, the closest pairs first."""
    line = max((text.lines[0].box.height for text in texts if text.lines), default=0)
    bands, across = SpatialIndex(texts), max([(FARTHEST_LABEL + 1) * line, *(2 * text.box.height for text in texts)])
    options = [
        (far, control, text)
        for control in controls
        for text in bands.near(control.box.grown(max(across, 4 * control.box.height), 2 * line))
        if (far := distance(control, text))
    ]
    pairs, taken = [], set[int]()
    for _, control, text in sorted(options, key=lambda option: option[0]):
        if taken.isdisjoint((control.id, text.id)):
            pairs.append((control, text))
            taken |= {control.id, text.id}
    return pairs


def _after(mark: Node, words: Node) -> float | None:
    gap = words.box.x - mark.box.right
    reach = (4 if words.role == Role.MENUITEM else 1.6) * max(words.box.height, mark.box.height)
    return abs(gap) + 1 if -mark.box.width - 3 < gap < reach and mark.box.level_with(words.box) else None


def _wraps_to(first: Node, second: Node) -> float | None:
    """There is little room under a knob, so its name often takes two lines."""
    a, b = first.box, second.box
    is_under = b.y > a.centre[1] and b.y - a.bottom < a.height / 4
    return 1 if is_under and abs(a.centre[0] - b.centre[0]) < a.height / 2 else None


def _printed_on(slider: Node, number: Node) -> float | None:
    if slider.role == Role.PROGRESS and (slider.lines or "%" not in number.name):
        return None
    is_off_centre = abs(number.box.centre[0] - slider.box.centre[0]) > slider.box.width / 2
    if (
        is_knob(slider.box)
        and is_off_centre
        and abs(number.box.centre[1] - slider.box.centre[1]) > number.box.height / 2
    ):
        return None
    near = slider.box.grown(number.box.height, 0.6 * number.box.height).overlap(number.box).area
    handle = (slider.grip or slider.box).centre
    return 1 + abs(number.box.centre[0] - handle[0]) + abs(number.box.centre[1] - handle[1]) if near else None


def _labelling(field: Node, text: Node, leaves: SpatialIndex[Node]) -> float | None:
    """A label is to the left with nothing in between, or else just above, or else just after."""
    may_name = text.role not in (Role.GROUP, Role.ITEM) or field.role in TOGGLE_ROLES or PASSWORD.search(text.name)
    if not text.lines or not may_name:
        return None
    box, label, line = field.box, text.box, text.lines[0].box.height
    if field.role == Role.SLIDER and box.height > 0.7 * box.width:  # a knob or a fader
        away = max(label.y - box.bottom, box.y - label.bottom)
        if -line <= away < 1.8 * line and abs(label.centre[0] - box.centre[0]) < max(line, box.width / 2):
            return 0.5 + abs(away) / line / 5 - 0.05 * (label.y > box.y)
    top_row = Box(box.x, box.y, box.width, min(box.height, 3 * line))
    if label.right <= box.x + 4 and (
        top_row.level_with(label) or (box.height < line and box.grown(0, 4).level_with(label))
    ):
        between = Box.between(label.right + 4, label.y + line / 3, box.x - 4, label.bottom - line / 3)
        if between.width > FARTHEST_LABEL * line or (between.area and leaves.touching(between)):
            return None
        return 1 + between.width / (FARTHEST_LABEL * line)
    gap = box.y - label.bottom
    if -4 <= gap < 1.2 * line and abs(label.x - box.x) < 1.2 * line and field.role not in (Role.CHECKBOX, Role.RADIO):
        return 3 + gap / line
    follows = field.role not in (Role.CHECKBOX, Role.RADIO) and not text.name.endswith(":") and _after(field, text)
    return 5 if follows and (field.role == Role.SWITCH or (label.x - box.right < line and len(text.name) > 3)) else None
