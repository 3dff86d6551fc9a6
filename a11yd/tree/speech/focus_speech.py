"""Says what a screen reader would of a change of focus, for when none is reading the tree."""

from ...messages import tr
from ...schema.nodes import Node, Update
from ...schema.roles import Role, State
from ...schema.sequences import alike_at_start
from .descriptions import described

MOST_ECHOED = 12  # characters


def narrated(old: Update | None, new: Update) -> str:
    before, after = old.root.find(old.focus) if old else None, new.root.find(new.focus)
    if after is None:
        return ""
    if before is None or before.id != after.id:
        return described(after)
    if after.role == Role.TEXTFIELD:
        return "" if State.PASSWORD in after.states else _edit(before, after)
    if after.role == Role.SLIDER:
        return after.value if after.value != before.value else ""
    return described(after) if after.is_toggled_since(before) else ""


def _edit(before: Node, after: Node) -> str:
    old, new = before.value, after.value
    if old != new:
        start = alike_at_start(old, new)
        end = alike_at_start(old[start:][::-1], new[start:][::-1])
        change = new[start : len(new) - end] or old[start : len(old) - end]
        return (change.strip() or tr("space")) if len(change) <= MOST_ECHOED else ""
    if after.selection and after.selection != before.selection:
        return tr("{text} selected", text=new[slice(*after.selection)])
    if before.caret is None or after.caret is None or before.caret == after.caret:
        return ""
    if "\n" in new[slice(*sorted((before.caret, after.caret)))]:
        return new.split("\n")[new.count("\n", 0, after.caret)] or tr("blank")
    rest = new[after.caret :]
    return (rest[:1] if abs(after.caret - before.caret) == 1 else rest.partition(" ")[0]).strip() or tr("blank")
