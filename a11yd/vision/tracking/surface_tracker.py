"""One surface over time: takes in what was redrawn, follows the caret, and recognises what is worth it."""

import time
from enum import Enum, auto
from threading import Event
from typing import NamedTuple

from ...schema.elements import TOGGLE_ROLES, Pixels, is_legible
from ...schema.frames import CaretSighting, Frame
from ...schema.geometry import Box
from ...schema.roles import Role, State
from ..pixel_diff import changed_regions, merged
from ..recogniser import Recogniser
from . import caret_finder
from .caret_tracker import CaretTracker
from .motion import REST, STILLNESS, Motion, new_lettering

SETTABLE = TOGGLE_ROLES | {Role.SLIDER}  # these change with no change of words
SURE = 0.9


class Trigger(Enum):
    """Why a surface is captured."""

    IDLE = auto()  # the app drew by itself
    PROMPTED = auto()  # the user has just pressed a key or a button
    THOROUGH = auto()  # everything must be up to date, as before a click


class Change(NamedTuple):
    """What one capture has brought."""

    regions: list[Box]  # that were recognised anew
    caret_is_new: bool = False  # it has moved, or come back after more than a blink
    caret_is_hidden: bool = False  # its field has changed while it was blinked off
    is_on_moving_ground: bool = False  # the regions lie on a moving background

    def after(self, earlier: "Change") -> "Change":
        return self._replace(
            regions=earlier.regions + self.regions,
            caret_is_new=earlier.caret_is_new or self.caret_is_new,
            is_on_moving_ground=earlier.is_on_moving_ground or self.is_on_moving_ground,
        )


class SurfaceTracker:
    """Keeps a surface's frame up to date."""

    def __init__(self, recogniser: Recogniser, pixels: Pixels, abandoned: Event | None = None) -> None:
        self._recogniser, self._motion, self._caret = recogniser, Motion(Box.of(pixels.shape)), CaretTracker()
        self._recognition = recogniser.recognise(pixels, abandoned)
        self._shown = pixels.copy()
        self._text_area: Box | None = None
        self.unrecognised: list[Box] = []  # changes that were put off
        self.patience = 0.0  # seconds after which those are captured again
        self.unchanged_redraws = 0  # in a row, that changed no pixel
        self.frame = Frame(pixels, self._recognition.elements)
        self._caret.find(pixels, self.frame.elements, [Box.of(pixels.shape)], [], time.monotonic())
        if self._caret.text_cursor and self._caret.text_cursor.is_block:
            self._recognise(self._caret.hide(self._shown, pixels, []), abandoned)
            self._settle(is_recognised_anew=True)
        else:  # with no caret, a band of colour may as well be a list's highlight
            self._caret = CaretTracker()

    @property
    def caret_sighting(self) -> CaretSighting | None:
        return self._caret.sighting

    def wanted(self, damage: list[Box]) -> list[Box]:
        """What to capture, so that the caret is never cut in two."""
        caret = self.frame.text_cursor and self.frame.text_cursor.caret
        areas = [*damage, caret] if caret and any(map(caret.touches, damage)) else damage
        return merged([area.overlap(Box.of(self._shown.shape)) for area in areas])

    def take(self, captures: list[tuple[Box, Pixels]], trigger: Trigger, abandoned: Event | None = None) -> Change:
        now, caret = time.monotonic(), self._caret
        earlier = [(area, self._shown[area.slices].copy()) for area, _ in captures]
        moved = []
        for (area, before), (_, pixels) in zip(earlier, captures, strict=True):
            moved += [box.moved(area.x, area.y) for box in changed_regions(before, pixels, [Box.of(pixels.shape)])]
            self._shown[area.slices] = pixels
        self.unchanged_redraws = 0 if moved else self.unchanged_redraws + 1
        if not self.unrecognised and caret.is_blink(moved, now):  # all that an idle window does
            for area, before in earlier:
                self._shown[area.slices] = before
            return Change([], caret.is_new)
        calm = [region for region in moved if not ((moving := self._motion.restless(region)) and not moving.is_small)]
        doubtful = [
            part for part in self._recognition.parts if State.MAY_BE_A_LIST in part.states
        ]  # a caret would settle it
        caret.find(self._shown, doubtful + self.frame.elements, calm, moved, now)
        moved = caret.hide(self._shown, self._recognition.pixels, moved)
        self._motion.note(moved, now, trigger == Trigger.IDLE)
        changed = changed_regions(self._recognition.pixels, self._shown, self.unrecognised + moved)
        regions = self._worth_recognising(changed, earlier, trigger, now)
        self._recognise(regions, abandoned)
        # With no other answer to a key, it may be a menu on a moving background.
        if is_on_moving_ground := bool(
            trigger == Trigger.PROMPTED and self.unrecognised and not caret.is_seen and not regions
        ):
            regions = self._recognise_in_motion(abandoned)
        last = self.frame.text_cursor
        self._settle(bool(regions))
        is_hidden = last is not None and not caret.is_seen and any(map(last.area.touches, regions))
        return Change(regions, caret.is_new, is_hidden, is_on_moving_ground)

    def _recognise(self, regions: list[Box], abandoned: Event | None) -> None:
        if regions:
            pixels = self._recognition.pixels.copy()
            text_cursor = self._caret.text_cursor
            selected = text_cursor.boxes if text_cursor and text_cursor.selection else []
            if is_selected := any(box.touches(region) for box in selected for region in regions):
                regions = regions + [box.overlap(Box.of(pixels.shape)) for box in selected]
            for region in regions:
                pixels[region.slices] = self._shown[region.slices]
            if text_cursor and is_selected:
                caret_finder.unselect(pixels, text_cursor)
            self._recognition = self._recogniser.update(self._recognition, pixels, regions, abandoned)

    def _recognise_in_motion(self, abandoned: Event | None) -> list[Box]:
        area = Box.around(self.unrecognised)
        if same := self._recogniser.with_same_words(self._recognition, self._shown, area):
            self._recognition = same
            settable = [part.box for part in same.parts if part.role in SETTABLE and part.confidence > SURE]
            self._recognise(list(filter(area.touches, settable)), abandoned)
        elif any(is_legible(part) and part.box.touches(area) for part in self._recognition.parts):
            self._recognise([area], abandoned)
        else:
            return []
        return [area]

    def _worth_recognising(
        self, changed: list[Box], earlier: list[tuple[Box, Pixels]], trigger: Trigger, now: float
    ) -> list[Box]:
        regions, self.unrecognised, self.patience = [], [], REST
        for region in changed:
            moving = self._motion.restless(region) if trigger != Trigger.THOROUGH else None
            if moving is None or moving.wants_recognising(now, trigger == Trigger.PROMPTED):
                regions.append(region)
            else:
                self.unrecognised.append(region)
                self.patience = self.patience if moving.is_small else STILLNESS
        for area, before in earlier if self.patience == STILLNESS else ():
            if any(map(area.touches, self.unrecognised)):
                bands = new_lettering(self._recognition.pixels[area.slices], before, self._shown[area.slices])
                regions += [band.moved(area.x, area.y) for band in bands]
        return regions

    def _settle(self, is_recognised_anew: bool) -> None:
        elements, area = self._recognition.elements, self._caret.text_area
        if not is_recognised_anew and area == self._text_area:
            elements = self.frame.elements
        elif area and caret_finder.could_be_text_area(elements, area):
            elements = caret_finder.as_text_area(elements, area)
        else:
            self._caret.text_area = None
        self._text_area = self._caret.text_area
        self.frame = Frame(self._recognition.pixels, elements, self._caret.text_cursor)
