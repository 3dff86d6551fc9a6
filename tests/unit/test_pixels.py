"""What is measured from pixels with no model."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies
from PIL import Image, ImageDraw, ImageFont
from screens import widget, words

from a11yd.schema.geometry import Box
from a11yd.vision.detection.edges import inked, snapped
from a11yd.vision.detection.ruled_boxes import panels, rules_of
from a11yd.vision.repairs import fragments
from a11yd.vision.repairs.false_positives import without_false_positives
from a11yd.vision.repairs.focus_rings import without_dots
from a11yd.vision.repairs.list_boxes import with_highlights
from a11yd.vision.repairs.states import fill_of, strength_of, with_faint_disabled, with_true_toggles
from a11yd.vision.text.ellipsis import has_lost_a_dot
from a11yd.vision.tracking.inner_menus import framed_change

SLIP = strategies.integers(-3, 3)


def drawn(*rectangles):
    picture = Image.new("RGB", (400, 200), "#ddd")
    for box, fill, outline in rectangles:
        ImageDraw.Draw(picture).rectangle((box.x, box.y, box.right - 1, box.bottom - 1), fill, outline)
    return np.asarray(picture)


@given(SLIP, SLIP, SLIP, SLIP)
def test_a_box_that_is_a_little_off_snaps_to_the_edges(left, top, right, bottom):
    box = Box(50, 40, 120, 30)
    guess = Box.between(box.x + left, box.y + top, box.right + right, box.bottom + bottom)
    assert snapped(drawn((box, "#36c", None)), guess, 3) == box


def test_a_box_with_no_edges_stays():
    assert snapped(drawn(), Box(50, 40, 120, 30), 3) == inked(drawn(), Box(50, 40, 120, 30)) == Box(50, 40, 120, 30)


def test_a_frame_is_found_though_its_title_interrupts_it():
    frame, title = Box(20, 20, 200, 120), words("Output", 32, 12)
    pixels = drawn((frame, None, "#888"), (title.box.grown(3, 0), "#ddd", None))
    assert [panel.box.iou(frame) > 0.9 for panel in panels(rules_of(pixels), [title])] == [True]


def test_a_shaded_pane_is_a_panel_and_a_button_is_not():
    pane, button = Box(0, 0, 120, 200), widget("button", 200, 50, 120, 40)
    found = panels(rules_of(drawn((pane, "#eee", None), (button.box, "#ccc", "#888"))), [button])
    assert sorted((round(panel.box.x, -1), round(panel.box.right, -1)) for panel in found) == [(0, 120), (120, 400)]


@pytest.mark.parametrize("share", [0.1, 0.5, 0.85])
def test_a_progress_bars_fill(share):
    bar = Box(20, 20, 300, 18)
    pixels = drawn((bar, "#fff", "#888"), (Box(21, 21, round(300 * share), 16), "#36c", None))
    assert fill_of(pixels, bar) == pytest.approx(share, abs=0.02)


def test_a_bar_of_one_colour_has_no_known_fill():
    assert fill_of(drawn((Box(20, 20, 300, 18), "#36c", "#888")), Box(20, 20, 300, 18)) is None


def test_only_what_is_both_suspect_and_faint_is_disabled():
    cases = [("#000", 0), ("#000", 0), ("#000", 0.3), ("#aaa", 0), ("#aaa", 0.05)]
    lines = [replace(words("Save", 10, 30 * row), disabled_chance=chance) for row, (_, chance) in enumerate(cases)]
    pixels = drawn(*((line.box.grown(-4, -4), ink, None) for line, (ink, _) in zip(lines, cases, strict=True)))
    lines = [replace(line, strength=strength_of(pixels, line)) for line in lines]
    assert [set(line.states) for line in with_faint_disabled(lines)] == [set()] * 4 + [{"disabled"}]


@pytest.mark.parametrize(
    ("shape", "points", "expected"),
    [
        ("line", [(24, 28), (32, 28)], ("checkbox", {"mixed"})),
        ("line", [(23, 28), (27, 32), (33, 23)], ("checkbox", {"checked"})),
        ("polygon", [(23, 25), (33, 25), (28, 31)], ("icon", set())),
    ],
    ids=["dash", "tick", "triangle"],
)
def test_only_a_tick_in_a_box_is_checked(shape, points, expected):
    mark = widget("checkbox", 20, 20, states=["checked"])
    picture = Image.fromarray(drawn(*[(mark.box, "#fff", "#555")] * (shape == "line")))
    getattr(ImageDraw.Draw(picture), shape)(points, "#000", width=2)
    (settled,) = with_true_toggles(np.asarray(picture), [mark])
    assert (settled.role, settled.states) == expected


def test_two_pieces_of_an_empty_field_become_its_frame_and_an_empty_pane_is_no_field():
    frame = Box(10, 40, 380, 28)
    pieces = [widget("textfield", 10, 40, 150, 28), widget("textfield", 240, 40, 150, 28)]
    assert [field.box for field in fragments.whole_fields(drawn(), pieces, [frame])] == [frame]
    pane, area = Box(10, 60, 380, 130), widget("textfield", 10, 60, 200, 130, ["multiline"])
    assert fragments.whole_fields(drawn((pane, None, "#888")), [area], [pane]) == []
    assert [field.box for field in fragments.whole_fields(drawn((pane, "#fff", "#888")), [area], [pane])] == [pane]


def test_pieces_of_a_picture_are_joined_and_neighbours_are_not():
    pieces = [widget("image", x, 0, 100, 100) for x in (0, 60, 162)]
    assert {picture.box.width for picture in fragments.whole_pictures(pieces, 1)} == {160, 100}


@pytest.mark.parametrize("gap", [0, 1])
def test_a_dashed_ring_is_no_field_and_a_solid_one_is(gap):
    pixels = np.full((60, 300, 3), 245, np.uint8)
    pixels[[20, 43], 20:280] = np.where(np.arange(260) % 3 < gap, 245, 180)[:, None]
    field = replace(widget("textfield", 40, 20, 240, 24), confidence=0.85)
    assert without_false_positives(pixels, [field]) == ([] if gap else [field])


def test_doubtful_things_on_blank_space_or_across_a_line_are_dropped():
    line = words("A long message in the status bar", 0, 150)
    doubtful = [widget("button", 10, 10, 150, 30), widget("image", 200, 10, 100, 80), widget("button", 0, 144, 120, 28)]
    sure = widget("textfield", 10, 60, 150, 30)
    elements = [line, sure, *(replace(element, confidence=0.7) for element in doubtful)]
    assert without_false_positives(drawn(), elements) == [line, sure]
    part_of_a_focus_ring = replace(widget("textfield", 96, 146, 179, 24), confidence=0.93)
    assert without_false_positives(drawn(), [line, part_of_a_focus_ring]) == [line]


def test_overlapping_lines_are_joined_or_parted_at_the_gap():
    pieces = [words("x" * 20, 10, 10), words("x" * 20, 100, 10)]
    assert [line.box for line in fragments.whole_lines(drawn(), pieces)] == [Box(10, 10, 230, 16)]
    pixels = drawn((Box(10, 14, 60, 8), "#000", None), (Box(75, 14, 60, 8), "#000", None))
    left, right = fragments.whole_lines(pixels, [words("x" * 10, 10, 10), words("x" * 10, 65, 10)])
    assert 70 <= left.box.right == right.box.x <= 75


@pytest.mark.parametrize(
    ("band", "is_selected"),
    [(Box(10, 40, 200, 18), True), (Box(0, 40, 400, 18), False), (Box(10, 10, 200, 48), False)],
    ids=["a row", "a bar across the window", "a label's ground"],
)
def test_a_line_at_the_end_of_a_list_is_its_highlight_only_on_a_band_like_its_rows(band, is_selected):
    pixels = drawn((Box(10, 58, 200, 90), "white", None), (band, "#aaa", None))
    rows = [replace(words("Row", 12, y, "item"), shade=255) for y in (59, 77)]
    first, *_ = with_highlights(pixels, [replace(words("First", 12, 41), shade=0xAA), *rows])
    assert ("selected" in first.states) == is_selected


def test_a_dotted_ring_is_not_read_with_the_words():
    picture = Image.new("L", (60, 20), 200)
    ImageDraw.Draw(picture).text((6, 4), "Ash", 0)
    plain, ringed = np.asarray(picture), np.array(picture)
    ringed[1, 2::2] = ringed[18, 2::2] = ringed[1:19:2, 2] = 0
    assert np.array_equal(without_dots(ringed), plain)
    assert without_dots(plain) is plain


@pytest.mark.parametrize(("label_strength", "is_disabled"), [(230, False), (90, True)])
def test_a_soft_mark_is_disabled_only_with_a_faint_label(label_strength, is_disabled):
    mark = replace(widget("checkbox", 10, 10, states={"checked"}), strength=100, disabled_chance=0.01)
    lines = [replace(words("Words", 30, y), strength=255) for y in (40, 60, 80)]
    found, *_ = with_faint_disabled([mark, replace(words("Keep", 30, 10), strength=label_strength), *lines])
    assert ("disabled" in found.states) == is_disabled


@pytest.mark.parametrize("size", [13, 16, 22])
@pytest.mark.parametrize(("shown", "has_a_third"), [("Type cd..", False), ("Type cd...", True)])
def test_a_third_dot_is_added_only_where_one_is_drawn(shown, has_a_third, size):
    picture, font = Image.new("RGB", (200, 60), "#ddd"), ImageFont.truetype("DejaVuSans.ttf", size)
    ImageDraw.Draw(picture).text((10, 10), shown, "black", font)
    line = Box(9, 10, round(font.getlength(shown)) + 2, round(1.25 * size))
    assert has_lost_a_dot("Type cd..", np.asarray(picture), line) == has_a_third


def test_a_menu_inside_the_window_is_found_without_the_title_that_opened_it():
    menu = Box(60, 30, 150, 120)
    assert framed_change(drawn(), drawn((Box(60, 10, 50, 20), "#8af", None), (menu, "#eee", "#468"))) == menu


def test_a_change_with_no_frame_is_no_menu():
    noise = np.random.default_rng(1).integers(0, 255, (120, 150, 3), np.uint8)
    after = drawn().copy()
    after[30:150, 60:210] = noise
    assert framed_change(drawn(), after) is None
