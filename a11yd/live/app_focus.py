"""Adds to a snapshot the app's own focus, and the caret in its field."""

from ..schema.copying import replace
from ..schema.windows import Surface
from ..tree.popups import popups
from ..tree.tracking import caret
from ..tree.tracking.focus import followed, highlighted, id_of, is_sure
from ..vision.tracking.highlights import highlight_changes
from ..vision.tracking.surface_tracker import Change, Trigger
from .snapshot import Snapshot


def with_focus(snapshot: Snapshot, last: Snapshot | None, changes: dict[Surface, Change], trigger: Trigger) -> Snapshot:
    window, tree = snapshot.window, snapshot.bare_tree
    own, text_cursor = changes.get(window.surface, Change([])), snapshot.frames[window.id].text_cursor
    is_same_tree = last is not None and tree is last.bare_tree
    if last and is_same_tree and not own.caret_is_new and text_cursor == last.frames[window.id].text_cursor:
        return replace(snapshot, awaits_caret=False)
    field = caret.field_of(tree, text_cursor) if text_cursor else None
    is_typed_in = field is not None and own.caret_is_new and not popups(tree)
    is_focus_sure = True
    if last is None:
        focus = id_of(highlighted(popups(tree)[-1]) if popups(tree) else field)
    elif is_typed_in and text_cursor and text_cursor.caret:
        focus = id_of(field)
    else:
        focus, is_focus_sure = last.focus, last.is_focus_sure
        if not is_same_tree:
            focus, is_focus_sure = _by_highlight(snapshot, last, changes, trigger)
        # A selection with no caret is the weakest sign: an app may select text in a field that it has just filled.
        if is_typed_in and trigger != Trigger.IDLE and focus in (None, last.focus):
            focus, is_focus_sure = id_of(field), True
    if text_cursor and field:
        tree = caret.with_node(tree, caret.edited(field, text_cursor, last.tree.find(field.id) if last else None))
    was, now = (last.tree.find(focus), tree.find(focus)) if last and own.caret_is_hidden else (None, None)
    is_edited = was and now and was.caret is not None and (was.selection or was.value.strip() != now.value.strip())
    return replace(snapshot, tree=tree, focus=focus, is_focus_sure=is_focus_sure, awaits_caret=bool(is_edited))


def _by_highlight(
    snapshot: Snapshot, last: Snapshot, changes: dict[Surface, Change], trigger: Trigger
) -> tuple[int | None, bool]:
    """Where the focus is, and whether that is sure."""
    window, top = snapshot.window, snapshot.top_surface
    change, frame, found = changes.get(top, Change([])), snapshot.frames[top.id], []
    if change.regions and trigger != Trigger.IDLE and top.id in last.frames:
        before = last.frames[top.id].pixels
        found = highlight_changes(before, frame.pixels, change.regions, frame.elements, change.is_on_moving_ground)
    regions = [window.from_surface(top, region) for region in change.regions]
    found = [one._replace(box=window.from_surface(top, one.box)) for one in found]
    focus = followed(last.bare_tree, snapshot.bare_tree, last.focus, regions, found)
    node = snapshot.bare_tree.find(focus)
    return focus, last.is_focus_sure if focus == last.focus else node is None or is_sure(node, found)
