"""Finds the focused window and its pop-ups."""

import contextlib
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.ext import res
from Xlib.protocol import event

from ...schema.geometry import Box, Point
from ...schema.windows import Surface, Window
from ..processes import program_of

MENU_TYPES = {"DROPDOWN_MENU", "POPUP_MENU", "MENU", "COMBO"}
PASSIVE_TYPES = {"TOOLTIP", "NOTIFICATION", "DND", "DESKTOP", "DOCK"}
SMALLEST_MONITOR = 800 * 600


def active_id(display: Display, last: int) -> int:
    """A Motif menu takes the X focus, and then no window is active; but the user is still in the last one."""
    active = property_of(display, display.screen().root, "_NET_ACTIVE_WINDOW")
    if active and active[0]:
        return int(active[0])
    focus = display.get_input_focus().focus
    return last if not isinstance(focus, int) and same_client(display, focus.id, last) else 0


def describe(display: Display, window_id: int) -> Window | None:
    window = display.create_resource_object("window", window_id)
    try:
        whole, box = _boxes(display, window)
        if _types(display, window) & PASSIVE_TYPES:
            return None
        pid = _pid(display, window)
        title = property_of(display, window, "_NET_WM_NAME").decode(errors="replace") or window.get_wm_name() or ""
        app = program_of(pid) or (window.get_wm_class() or ("", ""))[1]
    except error.XError:
        return None
    title = str(title).replace("\0", "")
    return Window(Surface(window.id, box), title, app, pid, popups(display, window.id, PASSIVE_TYPES), whole)


def under(display: Display, point: Point) -> list[Any]:
    """The windows that a click there would go through, from the outermost."""
    stack = [root := display.screen().root]
    with contextlib.suppress(error.XError):
        while child := stack[-1].translate_coords(root, *point).child:
            stack.append(child)
    return stack


def is_behind_a_lock(display: Display, surface: Surface) -> bool:
    """Lockers such as i3lock tell no service. They show as a large, unmanaged window of another program."""
    _, *stack = under(display, surface.box.centre)
    ids = {window.id for window in stack}
    if not stack or surface.id in ids or same_client(display, stack[0].id, surface.id) or ids & set(managed(display)):
        return False
    try:
        box = _boxes(display, stack[0])[1]
        return bool(stack[0].get_attributes().override_redirect) and box.area >= SMALLEST_MONITOR
    except error.XError:
        return False


def activate(display: Display, window_id: int) -> None:
    as_a_pager = 32, [2, X.CurrentTime, 0, 0, 0]
    request = event.ClientMessage(window=window_id, client_type=display.get_atom("_NET_ACTIVE_WINDOW"), data=as_a_pager)
    display.screen().root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
    display.flush()


def managed(display: Display) -> list[int]:
    return list(property_of(display, display.screen().root, "_NET_CLIENT_LIST"))


def on_screen(display: Display) -> list[Window]:
    shown = []
    for window_id in managed(display):
        with contextlib.suppress(error.XError):
            if display.create_resource_object("window", window_id).get_attributes().map_state == X.IsViewable:
                shown.append(describe(display, window_id))
    return [window for window in shown if window and window.surface.box.area]


def same_client(display: Display, first: int, second: int) -> bool:
    return not (first ^ second) & ~display.display.info.resource_id_mask


def property_of(display: Display, window: Any, name: str) -> Any:
    found = window.get_full_property(display.get_atom(name), X.AnyPropertyType)
    return found.value if found else b""


def _types(display: Display, window: Any) -> set[str]:
    atoms = property_of(display, window, "_NET_WM_WINDOW_TYPE")
    return {display.get_atom_name(atom).removeprefix("_NET_WM_WINDOW_TYPE_") for atom in atoms}


def _boxes(display: Display, window: Any) -> tuple[Box, Box]:
    """The whole of it, and the part that is on the screen."""
    root = display.screen().root
    size, corner, screen = window.get_geometry(), root.translate_coords(window, 0, 0), root.get_geometry()
    whole = Box(corner.x, corner.y, size.width, size.height)
    return whole, whole.overlap(Box(0, 0, screen.width, screen.height))


def _pid(display: Display, window: Any) -> int | None:
    """From the server, since Tk sets no _NET_WM_PID."""
    found = display.res_query_client_ids([{"client": window.id, "mask": res.LocalClientPIDMask}]).ids
    return int(found[0].value[0]) if found and found[0].value else None


def popups(display: Display, owner: int, ignored_types: set[str]) -> tuple[Surface, ...]:
    found = []
    for window in display.screen().root.query_tree().children:
        if not same_client(display, window.id, owner):
            continue
        try:
            attributes = window.get_attributes()
            if attributes.override_redirect and attributes.map_state == X.IsViewable:
                box, types = _boxes(display, window)[1], _types(display, window)
                if (
                    min(box.width, box.height) > 10
                    and attributes.win_class == X.InputOutput
                    and not types & ignored_types
                ):
                    found.append(Surface(window.id, box, bool(types & MENU_TYPES)))
        except error.XError:
            continue
    return tuple(found)
