"""The signals that take a client from one state of the tree to the next. Clients cache, so each change needs one."""

from collections.abc import Iterator
from typing import Any

from dbus_fast import Message, Variant

from ..schema.atspi_names import AtspiState
from ..schema.roles import Role
from ..schema.sequences import alike_at_start
from . import cache, vocabulary
from .bus import PREFIX
from .interfaces.selection import selected
from .objects import SCREEN, Objects, Published

NOTHING = Variant("i", 0)


def event(
    own: Published, name: str, detail: str = "", first: int = 0, second: int = 0, data: Variant = NOTHING
) -> Message:
    interface, member = name.split(".")
    body = [detail, first, second, data, {}]
    return Message.new_signal(own.path, f"{PREFIX}Event.{interface}", member, "siiva{sv}", body)


def state_event(own: Published, state: str, on: bool) -> Message:
    return event(own, "Object.StateChanged", state, on)


def role_event(own: Published) -> Message:
    """It makes libatspi ask for the role again."""
    return event(own, "Object.PropertyChange", "accessible-role", data=Variant("u", vocabulary.role_of(own.node)[0]))


def added(own: Published) -> Message:
    """It puts an object into clients' caches, or renews it there."""
    return _cache_event("AddAccessible", cache.ITEM, cache.item(own))


def changes(old: Objects, new: Objects) -> Iterator[Message]:
    gone = [own for own in old.by_id.values() if own.node.id not in new.by_id]
    fresh = [own for own in new.by_id.values() if own.node.id not in old.by_id]
    kept = [(old.by_id[own.node.id], own) for own in new.by_id.values() if own.node.id in old.by_id]
    kept = [(before, after) for before, after in kept if (before.node, _parent(before)) != (after.node, _parent(after))]
    if old.focus != new.focus and old.focus in old.by_id:
        yield state_event(old.by_id[old.focus], AtspiState.FOCUSED, False)
    for window in (own for own in gone if own.node.role == Role.WINDOW):
        yield state_event(window, AtspiState.ACTIVE, False)
        yield event(window, "Window.Deactivate")
    for before, after in kept:
        yield from _children(before, after)
    for own in reversed(gone):
        yield _cache_event("RemoveAccessible", "(so)", own.reference)
    for own in fresh + [after for before, after in kept if _cached_shape(before) != _cached_shape(after)]:
        yield added(own)
    left = old.focus if old.focus != new.focus else None
    for before, after in kept:
        if before.node.id != left:
            yield from _properties(before, after)
    for window in (own for own in fresh if own.node.role == Role.WINDOW):
        yield state_event(window, AtspiState.ACTIVE, True)
        yield event(window, "Window.Activate")
    if old.focus != new.focus and new.focus in new.by_id:
        yield state_event(new.by_id[new.focus], AtspiState.FOCUSED, True)
    # After the focus event, or Orca would speak of what it is leaving, or move to a changed field without a word.
    for before, after in kept:
        if before.node.id == left:
            yield from _properties(before, after)
        # Orca 43 silently takes a field whose text changes for the focus. Clients do not cache text.
        is_another_field = after.node.role == Role.TEXTFIELD and after.node.id != new.focus
        has_words = all("Text" in own.interfaces and not own.node.children for own in (before, after))
        if has_words and not is_another_field:
            yield from _editing(before, after, has_focus=old.focus == new.focus == after.node.id)


def focus_changes(objects: Objects, focus: int | None) -> list[Message]:
    """Moves the focus in a tree that is otherwise the same."""
    last, objects.focus = objects.focus, focus
    ends = ((last, False), (focus, True)) if last != focus else ()
    return [state_event(objects.by_id[node], AtspiState.FOCUSED, on) for node, on in ends if node in objects.by_id]


def _parent(own: Published) -> int | None:
    return own.parent.node.id if own.parent else None


def _cache_event(member: str, signature: str, value: Any) -> Message:
    return Message.new_signal(cache.PATH, PREFIX + "Cache", member, signature, [value])


def _cached_shape(own: Published) -> object:
    return _parent(own), vocabulary.role_of(own.node), own.interfaces


def _children(before: Published, after: Published) -> Iterator[Message]:
    """Children that changed places are removed and added again."""
    old, new = ([child.id for child in own.node.children] for own in (before, after))
    if old == new:
        return
    both = set(old) & set(new)
    was, now = ([child for child in order if child in both] for order in (old, new))
    staying = set(now[: alike_at_start(was, now)])
    for verb, children in (("remove", before.children[::-1]), ("add", after.children)):
        for child in children:
            if child.node.id not in staying:
                yield event(after, "Object.ChildrenChanged", verb, child.index, data=Variant("(so)", child.reference))


def _properties(before: Published, after: Published) -> Iterator[Message]:
    def changed(name: str, data: Variant) -> Message:
        return event(after, "Object.PropertyChange", f"accessible-{name}", data=data)

    if vocabulary.role_of(before.node) != vocabulary.role_of(after.node):
        yield role_event(after)
    if before.node.spoken_name != after.node.spoken_name:
        yield changed("name", Variant("s", after.node.spoken_name))
    if vocabulary.description_of(before.node) != (description := vocabulary.description_of(after.node)):
        yield changed("description", Variant("s", description))
    for state in sorted((before.states ^ after.states) - {AtspiState.FOCUSED}):
        yield state_event(after, state, state in after.states)
    if "Value" in after.interfaces and before.node.value != after.node.value:
        yield changed("value", Variant("d", float(after.node.position or 0)))
    was_selected, is_selected = ([child.node.id for child in selected(own)] for own in (before, after))
    # Orca jumps to the start of a new selection. It must not leave the browse cursor,
    # or Enter would click something else.
    if was_selected != is_selected and after.objects.focus in (None, *is_selected[:1]):
        yield event(after, "Object.SelectionChanged")
    if before.node.box != after.node.box:
        yield event(after, "Object.BoundsChanged", data=Variant("(iiii)", tuple(after.extents(SCREEN))))


def _editing(before: Published, after: Published, has_focus: bool) -> Iterator[Message]:
    old, new = before.text, after.text
    end = alike_at_start(old[::-1], new[::-1])
    # In a run of one letter, the caret tells which of them came or went.
    start = min(alike_at_start(old, new), max(min(before.caret, after.caret), min(len(old), len(new)) - end))
    end = min(end, len(old) - start, len(new) - start)
    for verb, text in (("delete", old[start : len(old) - end]), ("insert", new[start : len(new) - end])):
        if text:
            yield event(after, "Object.TextChanged", verb, start, len(text), Variant("s", text))
    if has_focus and before.node.selection != after.node.selection:
        yield event(after, "Object.TextSelectionChanged")
    if has_focus and before.caret != after.caret:
        yield event(after, "Object.TextCaretMoved", first=after.caret)
