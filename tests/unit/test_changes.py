"""Changes, carets and reading, on drawn pictures."""

import random
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given, strategies
from PIL import Image, ImageDraw, ImageFont
from screens import widget, words

from a11yd.schema.copying import replace
from a11yd.schema.geometry import Box
from a11yd.vision import pixel_diff
from a11yd.vision.colours import grey_of
from a11yd.vision.detection.blank_space import WithoutBlankSpace
from a11yd.vision.element_details import SURE_TEXT
from a11yd.vision.recogniser import Recogniser
from a11yd.vision.text.letter_reader import LetterReader
from a11yd.vision.text.reader import Reader, is_doubtful, reading_of
from a11yd.vision.tracking import caret_finder
from a11yd.vision.tracking.surface_tracker import SurfaceTracker, Trigger

FONT = ImageFont.truetype("DejaVuSans.ttf", 14)
FIELD = Box(10, 10, 280, 28)


def entry(text, caret=None, size=(300, 48)):
    picture = Image.new("RGB", size, "#ddd")
    canvas = ImageDraw.Draw(picture)
    canvas.rectangle((FIELD.x, FIELD.y, FIELD.right - 1, FIELD.bottom - 1), "white", "#666")
    canvas.text((15, 29), text, "black", FONT, anchor="ls")
    if caret is not None:
        x = 14 + round(FONT.getlength(text[:caret]))
        canvas.rectangle((x, 14, x + 1, 33), "black")
    return np.asarray(picture)


def line_of(text):
    return Box(15, 16, round(FONT.getlength(text)), 17)


def cursor_in(text, caret):
    line = replace(words(text, 0, 0), box=line_of(text))
    return caret_finder.text_cursor_in(
        entry(text, caret), widget("textfield", *FIELD), [line], lambda bar, height: bar.height > height
    )


@pytest.mark.parametrize("ring", ["#3584e4", "black"])
@pytest.mark.parametrize("caret", [None, Box(14, 19, 1, 18)])
def test_a_round_ring_is_no_caret_though_the_fields_box_misses_its_far_side(ring, caret):
    picture = Image.new("RGB", (220, 56), "#f6f5f4")
    canvas = ImageDraw.Draw(picture)
    canvas.rounded_rectangle((10, 10, 190, 43), 6, "white", ring)
    if caret:
        canvas.line((caret.x, caret.y, caret.x, caret.bottom - 1), "black")
    cursor = caret_finder.text_cursor_in(np.asarray(picture), widget("textfield", 10, 10, 174, 34), [], lambda *_: True)
    assert (cursor and cursor.caret) == caret


@pytest.mark.parametrize("text", ["will it fill", "Hello world"])
def test_a_caret_is_found_at_every_place_and_what_it_covers_is_restored(text):
    assert cursor_in(text, None) is None
    for caret in range(len(text) + 1):
        cursor = cursor_in(text, caret)
        assert cursor.caret == Box(14 + round(FONT.getlength(text[:caret])), 14, 2, 20)
        assert (caret_finder.covered(entry(text, caret), entry(text), cursor) == entry(text)[cursor.caret.slices]).all()


def test_each_character_is_placed_on_itself():
    text = "Minimum width: 1250"
    (reading,) = Reader(1).read(entry(text), [line_of(text)])
    assert reading.text == text
    for index, place in enumerate(reading.places):
        assert FONT.getlength(text[:index]) - 1 <= place <= FONT.getlength(text[: index + 1]) + 1


@pytest.mark.parametrize(
    "text", ["Открыть файл", "Настройки", "Αποθήκευση", "Wyślij żądanie", "Přihlásit", "שמור קובץ"]
)
def test_the_letter_reader_hands_other_scripts_on(text):
    (spelling,) = LetterReader(1).spell([grey_of(entry(text)[line_of(text).grown(2, 1).slices])])
    assert is_doubtful(spelling)


def test_a_word_that_is_handed_on_is_read_in_its_place():
    text = "Please Přihlásit now"
    assert Reader(1).read(entry(text), [line_of(text)])[0].text == text


@pytest.mark.parametrize("text", ["Открыть файл", "Настройки", "Αποθήκευση", "שמור קובץ"])
def test_another_script_is_read_right_or_with_doubt(text):
    (reading,) = Reader(1).read(entry(text), [line_of(text)])
    assert reading.text == text or reading.confidence < SURE_TEXT


def test_a_line_reads_the_same_whatever_is_read_with_it():
    texts = ["Save as", "0.75 kHz", "recieve the pakage"]
    lines, reader = [grey_of(entry(text)[line_of(text).grown(2, 1).slices]) for text in texts], LetterReader(1)
    together = [reading_of(spelling.letters) for spelling in reader.spell(lines)]
    assert [reading.text for reading in together] == texts
    assert [reading.places for reading in together] == [
        reading_of(reader.spell([line])[0].letters).places for line in lines
    ]


@given(strategies.integers(0, 500), strategies.integers(0, 300))
def test_squeezing_keeps_each_thing_and_its_place(x, y):
    pixels, box = np.zeros((400, 600, 3), np.uint8), Box(x, y, 30, 20)
    pixels[box.slices] = np.random.default_rng(0).integers(1, 255, (20, 30, 3))
    squeezed = WithoutBlankSpace(pixels)
    rows, columns = np.nonzero(squeezed.pixels[..., 0])
    assert squeezed.pixels.size < pixels.size / 2
    assert squeezed.restored(Box.between(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)) == box


@given(strategies.integers(-60, 60).filter(bool))
def test_a_scroll_is_measured(dy):
    page = np.random.default_rng(0).integers(0, 255, (400, 90, 3), np.uint8)
    before, after = page[100:250], page[100 - dy : 250 - dy]
    assert pixel_diff.scroll_in(before, after, Box.of(after.shape)).dy == dy


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def updates(recogniser, frames):
    counting = Mock(wraps=recogniser)
    view = SurfaceTracker(counting, frames[0])
    for frame in frames[1:]:
        view.take([(Box.of(frame.shape), frame)], Trigger.IDLE)
    return counting.update.call_count, view


def test_a_blinking_caret_is_followed_with_no_recognition(recogniser):
    count, view = updates(recogniser, [entry("Hello", 3 if phase % 2 else None) for phase in range(12)])
    assert (count, view.frame.text_cursor.caret.width) == (0, 2)


def test_a_clock_soon_causes_no_recognition_until_it_must_be_right(recogniser):
    count, view = updates(recogniser, [entry(f"12:00:{second:02}") for second in range(30)])
    assert count == 2
    view.take([], Trigger.THOROUGH)
    assert "12:00:29" in [element.text for element in view.frame.elements]


def test_a_video_soon_causes_no_recognition(recogniser):
    rng = random.Random(0)
    film = np.asarray(Image.effect_mandelbrot((600, 400), (-1.5, -1, 0.5, 1), 60).convert("RGB"))
    frames = [
        film[y : y + 240, x : x + 320].copy() for x, y in ((rng.randrange(200), rng.randrange(150)) for _ in range(20))
    ]
    assert updates(recogniser, frames)[0] <= 3
