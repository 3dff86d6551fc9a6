"""Holds keys back from apps, in three ways.

Ordinary keys get core grabs. They are synchronous, so that a key can still be passed on. They are on the focused
window. On the root window, each would take the focus from the app for an instant, and apps act on that.

While Orca's modifier is down, one XInput grab takes every key.

An open menu has grabbed the whole keyboard, and neither of those fires. But the physical keyboards
come before the logical one that the menu holds, so the keys are grabbed there. Such a key cannot be passed on.

A window that takes the focus from browse mode must get no key unjudged. So every other window has grabs for Enter and
Space from its creation on, and the root window gets the rest as soon as the focus leaves. A grab of any key on those
windows would keep a newer Orca and the window manager from making theirs.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.ext import xinput

from ...schema.keys import KeyPlan
from .keymap import LOCKS, Grab, Keymap

KEY_EVENTS = xinput.KeyPressMask | xinput.KeyReleaseMask
EVERY_KEY = (xinput.AnyKeycode, xinput.AnyModifier)

CoreGrab = tuple[int, int, int]  # window, key code, modifier mask
DeviceGrab = tuple[int, int, int, tuple[int, ...]]  # window, device, key code, modifier masks


class Grabs:
    """The passive grabs of one connection."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._root = display.screen().root
        self._core: set[CoreGrab] = set()
        self._device: set[DeviceGrab] = set()
        self._window_id: int | None = None
        self._browsed: int | None = None  # the same, while typing is kept from it
        self._has_left = False  # the focus has left that

    def apply(self, plan: KeyPlan, keymap: Keymap) -> None:
        browsed = plan.window if plan.typing else None
        self._browsed, self._has_left = browsed, self._has_left and browsed == self._browsed
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask if browsed else 0)
        core, device = self._wanted(plan, keymap)
        if plan.window != self._window_id:  # a new window may have the id of one that has closed, and none of its grabs
            self._core -= {grab for grab in core if grab[0] == plan.window}
            self._device -= device
        self._window_id = plan.window
        # The new ones come first, so that no key slips through in between.
        for window, code, mask in core - self._core:
            self._window(window).grab_key(code, mask, False, X.GrabModeAsync, X.GrabModeSync)
        # Except where they overlap, since ending an XInput grab would end the new one's share of it too.
        old, new = self._device - device, device - self._device
        places = {grab[:2] for grab in new}
        self._ungrab_devices(overlapping := {grab for grab in old if grab[:2] in places})
        for grab in new:
            self._grab_device(*grab)
        for window, code, mask in self._core - core:
            self._window(window).ungrab_key(code, mask)
        self._ungrab_devices(old - overlapping)
        self._core, self._device = core, device
        self._display.sync()

    def _wanted(self, plan: KeyPlan, keymap: Keymap) -> tuple[set[CoreGrab], set[DeviceGrab]]:
        target, wanted = plan.window or self._root.id, keymap.grabs(plan)
        core = {(target, *grab) for grab in wanted} | {grab for grab in self._core if grab[0] in plan.awaited}
        if self._has_left:
            core |= {(self._root.id, *grab) for grab in self._with_present_locks(wanted)}
        others = plan.awaited | (self._others(self._browsed) if self._browsed else set())
        device = {grab for window in others for grab in _activating(window, keymap)}
        if plan.everything:
            device.add((target, xinput.AllMasterDevices, xinput.AnyKeycode, (xinput.AnyModifier,)))
        if plan.popup:
            device |= self._on_physical_keyboards({EVERY_KEY} if plan.everything else self._with_present_locks(wanted))
        return core, device

    def _with_present_locks(self, grabs: set[Grab]) -> set[Grab]:
        """For grabs that race the next key. The server's time grows with the square of their number."""
        locks = self._root.query_pointer().mask & LOCKS[-1]
        return {(code, mask) for code, mask in grabs if mask & LOCKS[-1] == locks}

    def _others(self, window: int) -> set[int]:
        """The root's children, without the one that holds a window."""
        with contextlib.suppress(error.BadWindow):
            while (parent := self._window(window).query_tree().parent) and parent != self._root:
                window = parent.id
        return {child.id for child in self._root.query_tree().children} - {window}

    def _grab_device(self, window: int, keyboard: int, code: int, masks: tuple[int, ...]) -> None:
        """The reply is not read. It fails only if the window has closed, or the keyboard has been unplugged."""
        xinput.XIPassiveGrabDevice(
            display=self._display.display,
            defer=True,
            opcode=self._display.display.get_extension_major(xinput.extname),
            deviceid=keyboard,
            grab_window=window,
            time=X.CurrentTime,
            cursor=X.NONE,
            detail=code,
            grab_type=xinput.GrabtypeKeycode,
            grab_mode=xinput.GrabModeSync if keyboard == xinput.AllMasterDevices else xinput.GrabModeAsync,
            paired_device_mode=xinput.GrabModeAsync,
            owner_events=False,
            mask=KEY_EVENTS,
            modifiers=masks,
        )

    def _ungrab_devices(self, grabs: set[DeviceGrab]) -> None:
        for window, keyboard, code, masks in grabs:
            self._window(window).xinput_ungrab_keycode(keyboard, code, masks)

    def notice(self, event: Any, plan: KeyPlan, keymap: Keymap) -> None:
        if self._browsed is None:
            return
        if event.type == X.CreateNotify:  # it may have the focus within milliseconds
            for grab in _activating(event.window.id, keymap):
                self._device.add(grab)
                self._grab_device(*grab)
            self._display.flush()
        elif event.type == X.DestroyNotify:  # its id may be used again
            self._device = {grab for grab in self._device if grab[0] != event.window.id}
        elif event.type == X.ReparentNotify and event.window.id == self._browsed:
            self.apply(plan, keymap)
        elif event.type in (X.FocusIn, X.FocusOut) and event.window.id == self._browsed:
            has_moved = event.mode in (X.NotifyNormal, X.NotifyWhileGrabbed) and event.detail != X.NotifyInferior
            if has_moved and self._has_left != (event.type == X.FocusOut):
                self._has_left = event.type == X.FocusOut
                self.apply(plan, keymap)

    @contextlib.contextmanager
    def lifted(self, codes: set[int]) -> Iterator[None]:
        """Meanwhile these keys get past the physical keyboards, where a key cannot be passed on."""
        grabs = {grab for grab in self._device if grab[2] in codes and grab[1] != xinput.AllMasterDevices}
        self._ungrab_devices(grabs)
        yield
        for grab in grabs:
            self._grab_device(*grab)
        self._display.sync()

    def is_taken(self, grabs: set[Grab]) -> bool:
        """Whether another program has these on the root window, where they would come before ours.

        A key that the layout lacks has no grabs, and cannot be had either.
        """
        refusal = error.CatchError(error.BadAccess)
        for code, mask in grabs:
            self._root.grab_key(code, mask, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal)
            self._root.ungrab_key(code, mask)
            self._core.discard((self._root.id, code, mask))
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


def _activating(window: int, keymap: Keymap) -> list[DeviceGrab]:
    return [(window, xinput.AllMasterDevices, code, LOCKS) for code in keymap.activating]
