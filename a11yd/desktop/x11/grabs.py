"""Holds a window's keys back from it, in three ways.

Ordinary keys get core grabs on the window. They are synchronous, so that a key can still be passed on.

While Orca's modifier is down, one XInput grab takes every key.

An open menu has grabbed the whole keyboard, and neither of those fires. But the physical keyboards
come before the logical one that the menu holds, so the keys are grabbed there. Such a key cannot be passed on.
"""

from collections import defaultdict
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.ext import xinput

from ...schema.keys import KeyPlan
from .keymap import Grab, Keymap

KEY_EVENTS = xinput.KeyPressMask | xinput.KeyReleaseMask
EVERY_KEY = (xinput.AnyKeycode, xinput.AnyModifier)

DeviceGrab = tuple[int, int, int, tuple[int, ...]]  # window, device, key code, modifier masks


class Grabs:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._root = display.screen().root
        self._core: set[tuple[int, int, int]] = set()
        self._device: set[DeviceGrab] = set()

    def apply(self, plan: KeyPlan, keymap: Keymap) -> None:
        wanted, target = keymap.grabs(plan), plan.window or self._root.id
        core = {(target, *grab) for grab in wanted}
        device: set[DeviceGrab] = set()
        if plan.everything:
            device.add((target, xinput.AllMasterDevices, xinput.AnyKeycode, (xinput.AnyModifier,)))
        if plan.popup:
            device |= self._on_physical_keyboards({EVERY_KEY} if plan.everything else wanted)
        for window, code, mask in self._core - core:
            self._window(window).ungrab_key(code, mask)
        for window, code, mask in core - self._core:
            self._window(window).grab_key(code, mask, False, X.GrabModeAsync, X.GrabModeSync)
        for window, keyboard, code, masks in self._device - device:
            self._window(window).xinput_ungrab_keycode(keyboard, code, masks)
        for window, keyboard, code, masks in device - self._device:
            mode = xinput.GrabModeSync if keyboard == xinput.AllMasterDevices else xinput.GrabModeAsync
            try:
                self._window(window).xinput_grab_keycode(
                    keyboard, X.CurrentTime, code, mode, xinput.GrabModeAsync, False, KEY_EVENTS, masks
                )
            except error.XError:  # the window closed, or the keyboard was unplugged
                continue
        self._core, self._device = core, device
        self._display.sync()

    def is_taken(self, grabs: set[Grab]) -> bool:
        """Whether another program has these on the root window, where they would come before ours.

        A key that the layout lacks has no grabs, and cannot be had either.
        """
        refusal = error.CatchError(error.BadAccess)
        for code, mask in grabs:
            self._root.grab_key(code, mask, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal)
            self._root.ungrab_key(code, mask)
        self._display.sync()
        return not grabs or refusal.get_error() is not None

    def release(self, keyboard: int | None, swallow: bool) -> None:
        """End the grab that a key began. Holding it until the key is up would stop the app from opening a menu."""
        if not swallow:
            self._display.allow_events(X.ReplayKeyboard, X.CurrentTime)
        elif keyboard is None:
            self._display.ungrab_keyboard(X.CurrentTime)
        else:
            self._display.xinput_ungrab_device(keyboard, X.CurrentTime)
        self._display.flush()

    def _on_physical_keyboards(self, wanted: set[Grab]) -> set[DeviceGrab]:
        masks = defaultdict(list)
        for code, mask in sorted(wanted):
            masks[code].append(mask)
        devices = self._display.xinput_query_device(xinput.AllDevices).devices
        # One of whose keys is grabbed just now is listed as floating.
        keyboards = {device.deviceid for device in devices if device.use == xinput.SlaveKeyboard}
        keyboards |= {keyboard for _, keyboard, _, _ in self._device if keyboard != xinput.AllMasterDevices}
        return {(self._root.id, keyboard, code, tuple(own)) for keyboard in keyboards for code, own in masks.items()}

    def _window(self, window_id: int) -> Any:
        return self._display.create_resource_object("window", window_id)
