"""Follows one surface's caret through its blinks, and keeps it out of the picture that is recognised."""

from ...schema.elements import Element, Pixels
from ...schema.frames import CaretSighting
from ...schema.geometry import Box
from ...schema.text_cursors import TextCursor
from ..pixel_diff import changed_regions
from . import caret_finder

LONGEST_BLINK = 1.3  # seconds
TEXT_AREA = 2.5  # carets in height, from which a field has several lines


class CaretTracker:
    """Knows where the caret was last seen."""

    def __init__(self) -> None:
        self.text_cursor: TextCursor | None = None  # as it was last seen
        self.text_area: Box | None = None  # the last large field or bare pane that had the caret
        self.is_new = False  # in the last capture it had moved, or come back after more than a blink
        self.is_seen = False
        self.sighting: CaretSighting | None = None
        self._seen_at = 0.0

    def is_blink(self, moved: list[Box], now: float) -> bool:
        if self.text_cursor is None or self.text_cursor.is_block or moved != [self.text_cursor.caret]:
            return False
        self._note(self.text_cursor, now)
        return True

    def find(self, pixels: Pixels, elements: list[Element], areas: list[Box], moved: list[Box], now: float) -> None:
        """Looks in the fields that `areas` touch."""
        last = self.text_cursor

        def is_live(bar: Box, line_height: float) -> bool:
            """Amid new text, a bar must be as tall as the last caret or as a line, which the character is not."""
            known = last.caret if last else None
            is_tall = bar.height >= 0.92 * line_height or bool(known and known[2:] == bar[2:])
            around = [region for region in moved if bar.share_in(region) > 0.7]
            return bar == known or any(is_tall or region.width <= bar.width + 2 for region in around)

        places = caret_finder.places_to_type(elements, Box.of(pixels.shape), areas) if areas else []
        found = [
            text_cursor
            for place in places
            if (text_cursor := caret_finder.text_cursor_in(pixels, place, elements, is_live))
        ]
        # Bands in a large field are a selection only if it has had the caret.
        found = [one for one in found if one.caret or not _is_large(one) or (last and last.area.iou(one.area) > 0.5)]
        self.is_seen = self.is_new = False
        if found:  # a field that the focus has just left may still show its selection
            self._note(max(found, key=lambda one: (bool(one.caret), not last or one.area != last.area)), now)
        elif last and last.selection and any(map(last.area.touches, areas)):
            self.text_cursor = last._replace(selection=()) if last.caret else None

    def hide(self, shown: Pixels, recognised: Pixels, moved: list[Box]) -> list[Box]:
        """Takes the caret out of `shown`, or it would be read as a letter. Gives the changes that remain."""
        if not (self.is_seen and self.text_cursor and (caret := self.text_cursor.caret)):
            return moved
        shown[caret.slices] = caret_finder.covered(shown, recognised, self.text_cursor)
        return [region for region in moved if region.share_in(caret) < 1] + changed_regions(recognised, shown, [caret])

    def _note(self, text_cursor: TextCursor, now: float) -> None:
        self.is_seen, self.is_new = True, _is_new(text_cursor, self.text_cursor, now - self._seen_at)
        self.text_cursor = text_cursor
        if text_cursor.caret:
            self._seen_at = now
            self.sighting = CaretSighting(self.sighting.number + 1 if self.sighting else 0, text_cursor.caret)
            if _is_large(text_cursor):
                self.text_area = text_cursor.area


def _is_large(text_cursor: TextCursor) -> bool:
    return text_cursor.area.height > TEXT_AREA * (text_cursor.caret or text_cursor.selection[0]).height


def _is_new(text_cursor: TextCursor, last: TextCursor | None, unseen_for: float) -> bool:
    """A selection alone says little: it may outstay the focus."""
    if last is None or text_cursor.area.iou(last.area) < 0.5:
        return True
    if text_cursor.caret:
        return not (last.caret and last.caret.touches(text_cursor.caret)) or unseen_for > LONGEST_BLINK
    return not last.selection or Box.around(text_cursor.selection).iou(Box.around(last.selection)) < 0.7
