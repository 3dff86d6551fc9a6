"""The whole way from pixels to elements with their text, for a whole capture or for what has changed in one."""

from dataclasses import dataclass
from functools import cached_property
from threading import Event

import cv2
import numpy as np

from ..schema.elements import SYMBOL_ROLES, Element, Pixels, is_legible
from ..schema.geometry import Box
from . import changes, lists, mending, patching, runtime
from .detect import Detector
from .examining import Examiner
from .groups import Grouper
from .panels import mended_rules, panels, rules_of
from .phantoms import without_false_letters
from .read import Reader
from .rings import unringed
from .shades import Grey
from .states import with_faint_disabled

MOST_PATCHED = 0.6  # of a capture; past that, a full scan costs little more
MOST_ENLARGED, LARGEST_ENLARGED, MARGIN = 1.7, 4e6, 32  # times, pixels in all, and pixels around
MOST_WORDS = 0.75
SCROLL_REACH = 24  # pixels between changed regions that may have scrolled together


def is_blank(pixels: Pixels) -> bool:
    return bool((pixels[len(pixels) // 2] == pixels[0, 0]).all() and (pixels == pixels[0]).all())


@dataclass(frozen=True)
class Recognition:
    pixels: Pixels
    zoom: float
    parts: list[Element]  # what was decided from nearby pixels alone, and so outlasts a change elsewhere
    rules: Grey

    @cached_property
    def elements(self) -> list[Element]:
        boxes = panels(self.rules, self.parts, self.zoom)
        frames = [Box.of(self.pixels.shape), *(panel.box for panel in boxes)]
        elements = mending.whole_fields(self.pixels, with_faint_disabled(without_false_letters(self.parts)), frames)
        return lists.as_lists(self.pixels, elements) + boxes


class Recogniser:
    """Its methods raise CancelledError soon after `abandoned` is set."""

    def __init__(self, threads: int | None = None) -> None:
        threads = threads or runtime.cores()
        self.reader = Reader(threads)
        self._detector, self._examiner, self._grouper = Detector(threads), Examiner(self.reader), Grouper(threads)

    def recognise(self, pixels: Pixels, abandoned: Event | None = None) -> Recognition:
        found, zoom = ([], 1.0) if is_blank(pixels) else self._detector.detect(pixels)
        parts = self._examiner.examine(pixels, self._mended(pixels, found, zoom), [], abandoned)
        parts = lists.joined(pixels, parts + self._grouper.group(pixels, parts, zoom))
        return Recognition(pixels, zoom, parts, rules_of(pixels, zoom))

    def update(
        self, last: Recognition, pixels: Pixels, changed: list[Box], abandoned: Event | None = None
    ) -> Recognition:
        """`pixels` differ from the last ones within `changed` only."""
        whole, zoom = Box.of(pixels.shape), last.zoom
        parts, unknown = _after_scrolling(last, pixels, changed)
        patches = patching.patches(parts, unknown, whole, zoom)
        if not parts or sum(patch.crop.area for patch in patches) > MOST_PATCHED * whole.area:
            return self.recognise(pixels, abandoned)
        for patch in patches:
            if (patched := self._patched(parts, pixels, patch, zoom, abandoned)) is None:
                return self.recognise(pixels, abandoned)
            parts = patched
        return Recognition(pixels, zoom, lists.joined(pixels, parts), mended_rules(last.rules, pixels, changed, zoom))

    def with_same_words(self, last: Recognition, pixels: Pixels, area: Box) -> Recognition | None:
        """If the lines in an area still read the same, the last result with their new look.

        A moving background would give other phantoms in each new scan.
        """
        lines = [part for part in last.parts if is_legible(part) and area.contains(part.box.centre)]
        if len(lines) < 2 or self._examiner.share_still_read(pixels, lines) < MOST_WORDS:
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
        found = mending.whole_lines(large, self._detector.detect_in(large, Box.of(large.shape), 1))
        return self._examiner.read(large, found, closely=enlarged)

    def _patched(
        self, parts: list[Element], pixels: Pixels, patch: patching.Patch, zoom: float, abandoned: Event | None
    ) -> list[Element] | None:
        crop = patch.crop
        found = self._mended(pixels, self._detector.detect_in(pixels, crop, zoom), zoom)
        if (fit := patching.fitted(parts, found, patch, Box.of(pixels.shape))) is None:
            return None
        kept, new = fit
        near = [part for part in kept if part.box.touches(crop)]
        new = self._examiner.examine(pixels, new, near, abandoned)
        groups = [part.box for part in near if part.role == "group"]
        # What is in a group that stays cannot join another.
        free = [part for part in near + new if not any(box.contains(part.box.centre) for box in groups)]
        touched = Box.around([*patch.regions, *(part.box for part in new)]).grown(*patching.CONTEXT)
        if any(part.role in SYMBOL_ROLES and part.box.touches(touched) for part in free):
            found = self._grouper.group(pixels[crop.slices], [part.moved(-crop.x, -crop.y) for part in free], zoom)
            groups_found = [group.moved(crop.x, crop.y) for group in found]
            new += [group for group in groups_found if any(group.box.contains(part.box.centre) for part in new)]
        return kept + new

    def _mended(self, pixels: Pixels, found: list[Element], zoom: float) -> list[Element]:
        found = mending.whole_lines(pixels, mending.whole_pictures(found, zoom))
        return unringed(pixels, mending.whole_scrollbars(found, Box.of(pixels.shape)), zoom, self._detector.detect_in)


def _after_scrolling(last: Recognition, pixels: Pixels, changed: list[Box]) -> tuple[list[Element], list[Box]]:
    """The last parts, moved along with whatever scrolled, and the changes that this does not explain."""
    areas = changes.merged(changed, round(SCROLL_REACH * last.zoom))
    scrolls = [scroll for area in areas if (scroll := changes.scroll_in(last.pixels, pixels, area))]
    if not scrolls:
        return last.parts, changed
    parts, unknown = last.parts, changes.changed_regions(changes.scrolled(last.pixels, scrolls), pixels, areas)
    for scroll in scrolls:
        parts, guessed = patching.carried(parts, scroll)
        unknown += guessed
    return parts, unknown
