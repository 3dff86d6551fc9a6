"""Reads, names and measures what the detector found."""

from difflib import SequenceMatcher
from functools import partial
from statistics import mean
from threading import Event

from ..messages import tr
from ..schema.copying import replace
from ..schema.elements import LINE_ROLES, Element, Pixels
from ..schema.repairs import Repair, repaired
from ..schema.roles import Doubt, Role
from ..schema.spatial_index import SpatialIndex
from .colours import grey_of, middle
from .icons import IconNamer
from .repairs import fragments
from .repairs.false_positives import without_false_positives
from .repairs.knob_pointers import with_pointers
from .repairs.states import fill_of, strength_of, with_true_toggles
from .text.ellipsis import has_lost_a_dot
from .text.reader import Reader, Reading

SURE_TEXT = 0.85
UNREADABLE = 0.5
ICON_LOOKALIKES = {"", "x", "X", "×", "✕", "□", "口", "_", "三", "≡"}


class DetailReader:
    """Has the text reader and the icon namer."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._icons = reader, IconNamer()

    def add_details(
        self, pixels: Pixels, found: list[Element], neighbours: list[Element], abandoned: Event | None
    ) -> list[Element]:
        """`neighbours` have been examined before."""
        found = repaired(
            found,
            {
                Repair.TOGGLE_SHAPES: partial(with_true_toggles, pixels),
                Repair.KNOB_POINTERS: partial(with_pointers, pixels),
            },
        )
        lines = self.read(pixels, found, abandoned)
        all_lines, widgets, misread = SpatialIndex(lines + neighbours, LINE_ROLES), [], set[int]()
        for widget in (element for element in found if element.role not in LINE_ROLES):
            widget, words = replace(widget, strength=strength_of(pixels, widget)), all_lines.centred_in(widget.box)
            if widget.role == Role.PROGRESS:
                widget = replace(widget, fill=fill_of(pixels, widget.box))
            elif widget.role in (Role.BUTTON, Role.ICON) and (
                name := self._icon_name(pixels, widget, words, all_lines)
            ):
                misread.update(map(id, words))
                widget, words = replace(widget, text=name), []
            is_button = widget.role == Role.BUTTON and Repair.FLAT_BUTTONS.is_on
            widgets.append(fragments.hugging(pixels, widget, [word.box for word in words]) if is_button else widget)
        elements = widgets + [line for line in lines if id(line) not in misread]
        return repaired(
            elements, {Repair.FALSE_POSITIVES: partial(without_false_positives, pixels, neighbours=neighbours)}
        )

    def read(
        self, pixels: Pixels, found: list[Element], abandoned: Event | None = None, closely: bool = False
    ) -> list[Element]:
        lines = [element for element in found if element.role in LINE_ROLES]
        readings = self._reader.read(pixels, [line.box for line in lines], abandoned, closely)
        return [_read(line, reading, pixels) for line, reading in zip(lines, readings, strict=True)]

    def share_still_read(self, pixels: Pixels, lines: list[Element]) -> float:
        readings = self._reader.read(pixels, [line.box for line in lines])
        pairs = zip(lines, readings, strict=True)
        return mean(SequenceMatcher(None, line.text, reading.text).ratio() > 0.8 for line, reading in pairs)

    def _icon_name(self, pixels: Pixels, widget: Element, words: list[Element], lines: SpatialIndex[Element]) -> str:
        """A cross or a square can be read as a character. Among digits, it is one."""
        if words:
            is_glyph = words[0].text in ICON_LOOKALIKES and words[0].box.width < 1.5 * words[0].box.height
            if len(words) > 1 or not is_glyph:
                return ""
            around = widget.box.grown(2 * widget.box.width, 2 * widget.box.height)
            if sum(len(line.text) == 1 for line in lines.centred_in(around)) > 3:
                return ""
        box = widget.box.grown(4, 4) if widget.role == Role.ICON else widget.box
        return self._icons.name(pixels[box.slices])


def _read(line: Element, reading: Reading, pixels: Pixels) -> Element:
    text, places = (reading.text, reading.places) if reading.confidence >= UNREADABLE else ("", ())
    if has_lost_a_dot(text, pixels, line.box):
        text, places = f"{text}.", (*places, line.box.width)
    doubts = frozenset({Doubt.TEXT} if text and reading.confidence < SURE_TEXT else ())
    if reading.unread_script:
        text, doubts = tr("unreadable"), frozenset({Doubt.SCRIPT})
    shade = int(middle(grey_of(pixels[line.box.slices]).ravel()))
    line = replace(line, text=text, places=places, doubts=doubts, unread_script=reading.unread_script)
    return replace(line, shade=shade, strength=strength_of(pixels, line))
