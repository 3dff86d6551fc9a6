"""Adds to a look the app's own focus, and the caret in its field."""

from ..schema.copying import replace
from ..schema.windows import Surface
from ..tree import editing
from ..tree.following import followed, highlighted, id_of
from ..tree.identity import popups
from ..vision import emphasis
from ..vision.view import Change, Urge
from .look import Look


def with_focus(look: Look, last: Look | None, changes: dict[Surface, Change], urge: Urge) -> Look:
    window, tree = look.window, look.bare_tree
    own, cursor = changes.get(window.surface, Change([])), look.frames[window.id].cursor
    is_same_tree = last is not None and tree is last.bare_tree
    if last and is_same_tree and not own.caret_is_new and cursor == last.frames[window.id].cursor:
        return replace(look, awaits_caret=False)
    field = editing.field_of(tree, cursor) if cursor else None
    is_typed_in = field is not None and own.caret_is_new and not popups(tree)
    if last is None:
        focus = id_of(highlighted(popups(tree)[-1]) if popups(tree) else field)
    elif is_typed_in and cursor and cursor.caret:
        focus = id_of(field)
    else:
        focus = last.focus if is_same_tree else _by_highlight(look, last, changes, urge)
        # A selection with no caret is the weakest sign: an app may select text in a field that it has just filled.
        if is_typed_in and urge != Urge.IDLE and focus in (None, last.focus):
            focus = id_of(field)
    if cursor and field:
        tree = editing.with_node(tree, editing.edited(field, cursor, last.tree.find(field.id) if last else None))
    was, now = (last.tree.find(focus), tree.find(focus)) if last and own.caret_is_hidden else (None, None)
    is_edited = was and now and was.caret is not None and (was.selection or was.value.strip() != now.value.strip())
    return replace(look, tree=tree, focus=focus, awaits_caret=bool(is_edited))


def _by_highlight(look: Look, last: Look, changes: dict[Surface, Change], urge: Urge) -> int | None:
    window, top = look.window, look.top_surface
    change, frame, glows = changes.get(top, Change([])), look.frames[top.id], []
    if change.regions and urge != Urge.IDLE and top.id in last.frames:
        before = last.frames[top.id].pixels
        glows = emphasis.glows(before, frame.pixels, change.regions, frame.elements, change.is_astir)
    offset = top.box.x - window.surface.box.x, top.box.y - window.surface.box.y
    regions = [region.moved(*offset) for region in change.regions]
    glows = [glow._replace(box=glow.box.moved(*offset)) for glow in glows]
    return followed(last.bare_tree, look.bare_tree, last.focus, regions, glows)
