"""The whole way from pixels to elements with their text, for a whole capture or for what has changed in one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Event

import cv2
import numpy as np

from ..schema.copying import replace
from ..schema.elements import SYMBOL_ROLES, Element, Pixels, is_blank, is_legible
from ..schema.geometry import Box
from ..schema.repairs import Repair, repaired
from ..schema.roles import Role
from . import patches, pixel_diff, runtime
from .colours import Grey
from .detection.detector import Detector
from .detection.ruled_boxes import panels, rules_of, updated_rules
from .element_details import DetailReader
from .groups import Grouper
from .repairs import fragments, list_boxes
from .repairs.earlier_readings import with_earlier_buttons, with_earlier_readings
from .repairs.false_positives import without_false_letters
from .repairs.focus_rings import unringed
from .repairs.states import with_faint_disabled
from .text.reader import Reader

MOST_PATCHED = 0.6  # of a capture; past that, a full scan costs little more
MOST_ENLARGED, LARGEST_ENLARGED, MARGIN = 1.7, 4e6, 32  # times, pixels in all, and pixels around
MOST_WORDS = 0.75
SCROLL_REACH = 24  # pixels between changed regions that may have scrolled together

ElementRepairs = dict[Repair, Callable[[list[Element]], list[Element]]]


@dataclass(frozen=True)
class Recognition:
    """The result for one capture."""

    pixels: Pixels
    zoom: float
    parts: list[Element]  # what was decided from nearby pixels alone, and so outlasts a change elsewhere
    rules: Grey

    @cached_property
    def elements(self) -> list[Element]:
        boxes = panels(self.rules, self.parts, self.zoom)
        frames = [Box.of(self.pixels.shape), *(panel.box for panel in boxes)]
        steps: ElementRepairs = {
            Repair.FALSE_LETTERS: without_false_letters,
            Repair.FAINT_DISABLED: with_faint_disabled,
            Repair.WHOLE_FIELDS: partial(fragments.whole_fields, self.pixels, frames=frames),
            Repair.LIST_BOXES: partial(list_boxes.as_lists, self.pixels),
            Repair.LIST_HIGHLIGHTS: partial(list_boxes.with_highlights, self.pixels),
        }
        return repaired(self.parts, steps) + boxes


class Recogniser:
    """Its methods raise CancelledError soon after `abandoned` is set."""

    def __init__(self, threads: int | None = None, follows_windows: bool = False) -> None:
        threads = threads or runtime.cores()
        self.reader = Reader(threads, follows_windows)
        self._detector, self._details, self._grouper = Detector(threads), DetailReader(self.reader), Grouper(threads)

    def recognise(self, pixels: Pixels, abandoned: Event | None = None) -> Recognition:
        found, zoom = ([], 1.0) if is_blank(pixels) else self._detector.detect(pixels)
        parts = self._details.add_details(pixels, self._repaired(pixels, found, zoom), [], abandoned)
        parts = _with_whole_lists(pixels, parts + self._grouper.group(pixels, parts, zoom))
        return Recognition(pixels, zoom, parts, rules_of(pixels, zoom))

    def update(
        self, last: Recognition, pixels: Pixels, changed: list[Box], abandoned: Event | None = None
    ) -> Recognition:
        """`pixels` differ from the last ones within `changed` only."""
        new = self._updated(last, pixels, changed, abandoned)
        parts = with_earlier_readings(last.pixels, last.parts, pixels, new.parts)
        parts = repaired(parts, {Repair.LOST_BUTTONS: partial(with_earlier_buttons, last.pixels, last.parts, pixels)})
        return Recognition(pixels, new.zoom, parts, new.rules)

    def _updated(self, last: Recognition, pixels: Pixels, changed: list[Box], abandoned: Event | None) -> Recognition:
        whole, zoom = Box.of(pixels.shape), last.zoom
        parts, unknown = _after_scrolling(last, pixels, changed)
        planned = patches.patches(parts, unknown, whole, zoom)
        if not parts or sum(patch.crop.area for patch in planned) > MOST_PATCHED * whole.area:
            return self.recognise(pixels, abandoned)
        for patch in planned:
            if (patched := self._patched(parts, pixels, patch, zoom, abandoned)) is None:
                return self.recognise(pixels, abandoned)
            parts = patched
        return Recognition(
            pixels, zoom, _with_whole_lists(pixels, parts), updated_rules(last.rules, pixels, changed, zoom)
        )

    def with_same_words(self, last: Recognition, pixels: Pixels, area: Box) -> Recognition | None:
        """If the lines in an area still read the same, the last result with their new pixels.

        A moving background would give other false positives in each new scan.
        """
        lines = [part for part in last.parts if is_legible(part) and area.contains(part.box.centre)]
        if len(lines) < 2 or self._details.share_still_read(pixels, lines) < MOST_WORDS:
            return None
        mixed = last.pixels.copy()
        for line in lines:
            mixed[line.box.slices] = pixels[line.box.slices]
        return Recognition(mixed, last.zoom, last.parts, last.rules)

    def read_lines(self, crop: Pixels, enlarged: bool = False) -> list[Element]:
        """Finds the lines of a small picture. Where they are `enlarged`, the slower reader reads them."""
        factor = min(MOST_ENLARGED, max(1, (LARGEST_ENLARGED / Box.of(crop.shape).area) ** 0.5)) if enlarged else 1
        large = np.asarray(cv2.resize(crop, None, fx=factor, fy=factor, interpolation=cv2.INTER_CUBIC), np.uint8)
        large = np.pad(large, ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)), "median")
        found = fragments.whole_lines(large, self._detector.detect_in(large, Box.of(large.shape), 1))
        lines = self._details.read(large, found, closely=enlarged)
        return [replace(line, box=line.box.moved(-MARGIN, -MARGIN).scaled(1 / factor)) for line in lines]

    def _patched(
        self, parts: list[Element], pixels: Pixels, patch: patches.Patch, zoom: float, abandoned: Event | None
    ) -> list[Element] | None:
        crop = patch.crop
        found = self._repaired(pixels, self._detector.detect_in(pixels, crop, zoom), zoom)
        if (fit := patches.fitted(parts, found, patch, Box.of(pixels.shape))) is None:
            return None
        kept, new = fit
        near = [part for part in kept if part.box.touches(crop)]
        new = self._details.add_details(pixels, new, near, abandoned)
        groups = [part.box for part in near if part.role == Role.GROUP]
        # What is in a group that stays cannot join another.
        free = [part for part in near + new if not any(box.contains(part.box.centre) for box in groups)]
        touched = Box.around([*patch.regions, *(part.box for part in new)]).grown(*patches.CONTEXT)
        if any(part.role in SYMBOL_ROLES and part.box.touches(touched) for part in free):
            found = self._grouper.group(pixels[crop.slices], [part.moved(-crop.x, -crop.y) for part in free], zoom)
            groups_found = [group.moved(crop.x, crop.y) for group in found]
            new += [group for group in groups_found if any(group.box.contains(part.box.centre) for part in new)]
        return kept + new

    def _repaired(self, pixels: Pixels, found: list[Element], zoom: float) -> list[Element]:
        steps: ElementRepairs = {
            Repair.WHOLE_PICTURES: partial(fragments.whole_pictures, zoom=zoom),
            Repair.WHOLE_LINES: partial(fragments.whole_lines, pixels),
            Repair.SCROLL_BARS: partial(fragments.whole_scrollbars, window=Box.of(pixels.shape)),
            Repair.FOCUS_RINGS: partial(unringed, pixels, zoom=zoom, detect=self._detector.detect_in),
        }
        return repaired(found, steps)


def _with_whole_lists(pixels: Pixels, parts: list[Element]) -> list[Element]:
    return repaired(parts, {Repair.LIST_PIECES: partial(list_boxes.joined, pixels)})


def _after_scrolling(last: Recognition, pixels: Pixels, changed: list[Box]) -> tuple[list[Element], list[Box]]:
    """The last parts, moved along with whatever scrolled, and the changes that this does not explain."""
    areas = pixel_diff.merged(changed, round(SCROLL_REACH * last.zoom))
    scrolls = [scroll for area in areas if (scroll := pixel_diff.scroll_in(last.pixels, pixels, area))]
    if not scrolls:
        return last.parts, changed
    parts, unknown = last.parts, pixel_diff.changed_regions(pixel_diff.scrolled(last.pixels, scrolls), pixels, areas)
    for scroll in scrolls:
        parts, guessed = patches.carried(parts, scroll)
        unknown += guessed
    return parts, unknown
