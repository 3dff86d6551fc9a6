import re
from functools import partial
from itertools import pairwise

from ...schema.geometry import Box
from ..objects import Published
from .shape import Interface, refused

CHARACTER, WORD_START, SENTENCE_START, LINE_START = r"(?s)(?=.)", r"(?<!\S)\S", r"(?<=[.!?]\s)\S", r"(?<=\n)"
BOUNDARIES = [CHARACTER, WORD_START, r"(?<=\S)(?!\S)", SENTENCE_START, r"(?<=[.!?])\s", LINE_START, r"\n"]
GRANULARITIES = [CHARACTER, WORD_START, SENTENCE_START, LINE_START, LINE_START]


def piece(patterns: list[str], step: int, own: Published, offset: int, kind: int) -> tuple[str, int, int]:
    """The piece of text at an offset, or `step` pieces from it."""
    text = own.text
    if kind >= len(patterns) or not 0 <= offset <= len(text):
        return "", 0, 0
    wrapped = "\n".join(line.text for line in own.node.lines)  # a paragraph has spaces where its lines end
    shown = wrapped if len(wrapped) == len(text) else text
    cuts = sorted({0, len(text), *(match.start() for match in re.finditer(patterns[kind], shown))})
    spans = list(pairwise(cuts))
    if patterns[kind] == LINE_START and text.endswith("\n"):
        spans.append((len(text), len(text)))
    past_the_end = len(spans) - (patterns[kind] != CHARACTER)
    index = next((i for i, (_, end) in enumerate(spans) if offset < end), past_the_end) + step
    start, end = spans[index] if 0 <= index < len(spans) else (0, 0) if index < 0 else (len(text), len(text))
    return text[start:end], start, end


def character_boxes(own: Published, coordinates: int) -> list[Box]:
    boxes = []
    for line in own.node.lines:
        box = line.box
        edges = [box.x, *((a + b) / 2 for a, b in pairwise(line.points)), box.right][: len(line.text) + 1]
        boxes += [Box.between(left, box.y, right, box.bottom) for left, right in pairwise([*edges, box.right])]
    return [box.moved(*own.offset(coordinates)) for box in boxes[: len(own.text)]]


def range_extents(own: Published, start: int, end: int, coordinates: int) -> Box:
    boxes = character_boxes(own, coordinates)[max(0, start) : None if end < 0 else end]
    return Box.around(boxes) if boxes else own.extents(coordinates)


def offset_at_point(own: Published, x: int, y: int, coordinates: int) -> int:
    return next((index for index, box in enumerate(character_boxes(own, coordinates)) if box.contains((x, y))), -1)


def no_attributes(own: Published, *_: int) -> tuple[dict[str, str], int, int]:
    return {}, 0, len(own.text)


INTERFACE = Interface(
    methods={
        "GetText": ("ii", "s", lambda own, start, end: own.text[max(0, start) : None if end < 0 else end]),
        "GetStringAtOffset": ("iu", "sii", partial(piece, GRANULARITIES, 0)),
        "GetTextAtOffset": ("iu", "sii", partial(piece, BOUNDARIES, 0)),
        "GetTextBeforeOffset": ("iu", "sii", partial(piece, BOUNDARIES, -1)),
        "GetTextAfterOffset": ("iu", "sii", partial(piece, BOUNDARIES, 1)),
        "GetCharacterAtOffset": ("i", "i", lambda own, at: ord(own.text[at]) if 0 <= at < len(own.text) else 0),
        "GetCharacterExtents": ("iu", "iiii", lambda own, at, coordinates: range_extents(own, at, at + 1, coordinates)),
        "GetRangeExtents": ("iiu", "iiii", range_extents),
        "GetOffsetAtPoint": ("iiu", "i", offset_at_point),
        "GetAttributes": ("i", "a{ss}ii", no_attributes),
        "GetAttributeRun": ("ib", "a{ss}ii", no_attributes),
        "GetAttributeValue": ("is", "s", lambda own, at, name: ""),
        "GetDefaultAttributes": ("", "a{ss}", lambda own: {}),
        "GetDefaultAttributeSet": ("", "a{ss}", lambda own: {}),
        "GetNSelections": ("", "i", lambda own: int(own.node.selection is not None and not own.node.children)),
        "GetSelection": ("i", "ii", lambda own, index: (index == 0 and own.node.selection) or (0, 0)),
        "SetCaretOffset": ("i", "b", refused),
        "AddSelection": ("ii", "b", refused),
        "RemoveSelection": ("i", "b", refused),
        "SetSelection": ("iii", "b", refused),
        "ScrollSubstringTo": ("iiu", "b", refused),
        "ScrollSubstringToPoint": ("iiuii", "b", refused),
    },
    properties={
        "CharacterCount": ("i", lambda own: len(own.text)),
        "CaretOffset": ("i", lambda own: own.caret),
    },
)
