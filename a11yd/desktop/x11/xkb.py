"""The server's keyboard layout, as libxkbcommon reads it."""

import ctypes
import weakref
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint16, c_uint32, c_void_p
from functools import cache
from typing import Any

from ...messages import tr
from ...schema.errors import A11ydError

NO_DEFAULT_INCLUDES = 1
# Each function's result, and then its arguments.
SIGNATURES: dict[str, list[Any]] = {
    "xcb_connect": [c_void_p, c_char_p, c_void_p],
    "xcb_disconnect": [None, c_void_p],
    "xkb_x11_setup_xkb_extension": [c_int, c_void_p, c_uint16, c_uint16, c_int, *[c_void_p] * 4],
    "xkb_x11_get_core_keyboard_device_id": [c_int, c_void_p],
    "xkb_x11_keymap_new_from_device": [c_void_p, c_void_p, c_void_p, c_int, c_int],
    "xkb_context_new": [c_void_p, c_int],
    "xkb_context_unref": [None, c_void_p],
    "xkb_keymap_unref": [None, c_void_p],
    "xkb_keymap_num_layouts_for_key": [c_uint32, c_void_p, c_uint32],
    "xkb_keymap_key_get_syms_by_level": [c_int, c_void_p, *[c_uint32] * 3, POINTER(POINTER(c_uint32))],
    "xkb_state_new": [c_void_p, c_void_p],
    "xkb_state_unref": [None, c_void_p],
    "xkb_state_update_mask": [c_int, c_void_p, *[c_uint32] * 6],
    "xkb_state_key_get_one_sym": [c_uint32, c_void_p, c_uint32],
    "xkb_keysym_get_name": [c_int, c_uint32, c_char_p, c_size_t],
    "xkb_keysym_from_name": [c_uint32, c_char_p, c_int],
    "xkb_keysym_to_upper": [c_uint32, c_uint32],
    "xkb_keysym_to_utf32": [c_uint32, c_uint32],
}


@cache
def _library() -> ctypes.CDLL:
    """Through this one, the functions of libxkbcommon and libxcb are found too."""
    try:
        library = ctypes.CDLL("libxkbcommon-x11.so.0")
    except OSError:
        raise A11ydError(tr("a11yd cannot read the keyboard. Install the package libxkbcommon-x11-0.")) from None
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def name_of(symbol: int) -> str:
    buffer = ctypes.create_string_buffer(64)
    _library().xkb_keysym_get_name(symbol, buffer, len(buffer))
    return buffer.value.decode()


def text_of(symbol: int) -> str:
    character = chr(_library().xkb_keysym_to_utf32(symbol))
    return character if character.isprintable() else ""


def symbol_named(name: str, is_upper: bool = False) -> int:
    symbol = _library().xkb_keysym_from_name(name.encode(), 0)
    return int(_library().xkb_keysym_to_upper(symbol) if is_upper else symbol)


class Layout:
    """The core keyboard's map, as it is when this is made."""

    def __init__(self) -> None:
        library = _library()
        connection, context = library.xcb_connect(None, None), library.xkb_context_new(NO_DEFAULT_INCLUDES)
        self._keymap = None
        if library.xkb_x11_setup_xkb_extension(connection, 1, 0, 0, None, None, None, None):
            device = library.xkb_x11_get_core_keyboard_device_id(connection)
            self._keymap = library.xkb_x11_keymap_new_from_device(context, connection, device, 0)
        library.xkb_context_unref(context)
        library.xcb_disconnect(connection)
        if not self._keymap:
            raise A11ydError(tr("The display does not tell its keyboard layout."))
        self._state = library.xkb_state_new(self._keymap)
        library.xkb_keymap_unref(self._keymap)  # the state keeps it
        weakref.finalize(self, library.xkb_state_unref, self._state)

    def symbol(self, code: int, mask: int) -> int:
        """What a key gives. `mask` is an X event's, with the modifiers and the group."""
        _library().xkb_state_update_mask(self._state, mask & 0xFF, 0, 0, 0, 0, mask >> 13 & 3)
        return int(_library().xkb_state_key_get_one_sym(self._state, code))

    def plain_symbols(self, code: int) -> list[int]:
        """What a key gives with no modifier, in each group."""
        library, found, symbols = _library(), POINTER(c_uint32)(), []
        for group in range(library.xkb_keymap_num_layouts_for_key(self._keymap, code)):
            if library.xkb_keymap_key_get_syms_by_level(self._keymap, code, group, 0, ctypes.byref(found)):
                symbols.append(found[0])
        return symbols
