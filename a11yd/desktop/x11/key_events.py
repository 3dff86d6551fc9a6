"""From X's events to keys."""

import struct
from dataclasses import replace
from typing import Any, NamedTuple

from Xlib import X
from Xlib.ext import ge, xinput

from ...schema.keys import POINTER_BUTTON, Key
from .keymap import Keymap

RAW_EVENTS = {xinput.RawKeyPress: True, xinput.RawKeyRelease: False}


class KeyEvent(NamedTuple):
    """A key, and the keyboard that an XInput grab took it from."""

    key: Key
    device: int | None = None
    is_physical: bool = False


def parsed(event: Any, keymap: Keymap, root: Any) -> KeyEvent | None:
    if event.type in (X.KeyPress, X.KeyRelease) and not event.send_event:
        key = keymap.key(event.type == X.KeyPress, event.detail, event.state, event.time)
        return KeyEvent(replace(key, held_back=True, window=event.window.id))
    if event.type != ge.GenericEventCode:
        return None
    if event.evtype == xinput.RawButtonPress:
        return KeyEvent(Key(True, POINTER_BUTTON))
    if event.evtype in RAW_EVENTS:
        _, moment, code = struct.unpack_from("=HII", event.data)
        return KeyEvent(keymap.key(RAW_EVENTS[event.evtype], code, root.query_pointer().mask, moment))
    if event.evtype in (xinput.KeyPress, xinput.KeyRelease):
        data = event.data
        mask = data.mods.effective_mods | data.groups.effective_group << 13
        key = keymap.key(event.evtype == xinput.KeyPress, data.detail, mask, data.time)
        key = replace(key, held_back=True, repeat=bool(data.flags & xinput.KeyRepeat), window=data.event.id)
        return KeyEvent(key, data.deviceid, data.deviceid == data.sourceid)
    return None


def once_each(events: list[KeyEvent]) -> list[KeyEvent]:
    """Without the raw twin of a grabbed key, or the release that X makes up before each repeat of a held key."""
    grabbed = {(key.pressed, key.code, key.time) for key, *_ in events if key.held_back}
    kept: list[KeyEvent] = []
    for event in events:
        key, last = event.key, kept[-1].key if kept else None
        if not key.held_back and (key.pressed, key.code, key.time) in grabbed:
            continue
        is_core_press = key.held_back and key.pressed and event.device is None
        if (
            is_core_press
            and last
            and last.held_back
            and (last.pressed, last.code, last.time) == (False, key.code, key.time)
        ):
            kept[-1] = KeyEvent(replace(key, repeat=True))
        else:
            kept.append(event)
    return kept
