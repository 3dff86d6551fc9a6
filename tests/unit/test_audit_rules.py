import numpy as np
import pytest
from hypothesis import given
from PIL import Image, ImageDraw, ImageFont
from screens import any_elements, button, tree, widget, words

import a11yd
from a11yd.auditor import baseline
from a11yd.auditor.reports import data, page, text
from a11yd.auditor.rules.contrast import contrast_of
from a11yd.auditor.runner import Report
from a11yd.auditor.screen import Screen
from a11yd.html.semantic import as_html
from a11yd.schema.app_tree import AppNode
from a11yd.schema.contrast import ratio
from a11yd.schema.errors import A11ydError
from a11yd.schema.geometry import Box

WHOLE = Box(0, 0, 800, 600)
PIXELS = np.random.default_rng(0).integers(0, 255, (600, 800, 3), np.uint8)
ON = frozenset({"enabled", "focusable"})


def node(role, name, *box, states=ON, children=()):
    return AppNode(("", f"{role}{box}"), role, Box(*box), states, name, children=children)


def judged(root, *nodes, pixels=PIXELS):
    report = Report()
    report.judge(Screen("Title", "app", pixels, WHOLE, root, node("frame", "", *WHOLE, children=nodes), True))
    return report


def rules(report):
    return [finding.rule for finding in report.violations]


def test_the_contrast_ratio_is_wcags():
    assert ratio(np.array([0, 0, 0]), np.array([255, 255, 255])) == pytest.approx(21)
    assert ratio(np.array([0x76] * 3), np.array([255] * 3)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("size", [10, 12, 14, 18, 30])
@pytest.mark.parametrize(("ink", "ground"), [(0x76, 255), (0x99, 255), (0x90, 0x20), (0, 0xDD)])
def test_the_true_contrast_lies_between_the_measured_and_its_bound(size, ink, ground):
    font = ImageFont.truetype("DejaVuSans.ttf", size)
    picture = Image.new("RGB", (round(font.getlength("Print preview")) + 2, round(1.25 * size)), (ground,) * 3)
    ImageDraw.Draw(picture).text((1, 0), "Print preview", (ink,) * 3, font)
    contrast = contrast_of(np.asarray(picture))
    assert contrast.measured - 0.01 <= ratio(np.array([ink] * 3), np.array([ground] * 3)) <= contrast.at_most


@pytest.mark.parametrize(("states", "found"), [(ON, ["low-contrast"]), (frozenset(), [])])
def test_a_disabled_control_may_be_faint(states, found):
    picture = Image.new("RGB", (800, 600), "white")
    ImageDraw.Draw(picture).text((30, 20), "Publish", "#bbbbbb", font_size=14)
    exposed = node("push button", "Publish", 20, 14, 70, 28, states=states)
    assert rules(judged(tree(*button("Publish", 20, 20)), exposed, pixels=np.asarray(picture))) == found


@pytest.mark.parametrize(("pitch", "count"), [(18, 2), (23, 2), (24, 0)])
def test_a_small_target_with_room_around_it_passes(pitch, count):
    buttons = [node("push button", name, 10 + pitch * index, 10, 18, 18) for index, name in enumerate("ab")]
    assert rules(judged(tree(), *buttons)) == ["small-target"] * count


def test_a_name_may_add_to_the_printed_words_and_a_doubtful_reading_is_no_violation():
    root = tree(*button("Publish", 20, 20))
    for name, found in [("Publish the page", []), ("Pubiish", []), ("Send", ["label-mismatch"])]:
        assert rules(judged(root, node("push button", name, 20, 14, 70, 28))) == found
    unsure = tree(widget("button", 20, 14, 70, 28))
    assert [finding.rule for finding in judged(unsure, node("label", "x", 300, 300, 9, 9)).incomplete] == [
        "unexposed-control"
    ]


def test_a_match_leaves_out_a_node_at_an_unusual_depth():
    deep = node("label", "stray", 12, 12, 20, 10)
    for _ in range(4):
        deep = node("filler", "", 0, 0, 300, 300, children=(deep,))
    parts = node("icon", "Home", 10, 10, 30, 30), node("label", "Home", 10, 42, 30, 14), deep
    screen = Screen("", "", PIXELS, WHOLE, tree(), node("frame", "", *WHOLE, children=parts))
    assert [entry.role for entry in screen.matches(Box(8, 8, 36, 50))] == ["icon", "label"]


def test_a_fingerprint_outlasts_a_move_and_tells_twins_apart():
    def fingerprints(x):
        report = judged(tree(), node("entry", "", x, 10, 90, 30), node("entry", "", x, 90, 90, 30))
        return [finding.fingerprint for finding in report.violations]

    assert fingerprints(10) == fingerprints(300)
    assert len(set(fingerprints(10))) == 2


def test_a_version_1_baseline_opens_and_no_other_file_is_replaced_by_one(tmp_path):
    (file := tmp_path / "known.json").write_bytes(b'\xef\xbb\xbf{"version": 1,\r\n"known": {"0f": "missing-name"}}')
    assert baseline.load(file) == {"0f"}
    file.write_text('{"name": "my package"}')
    with pytest.raises(A11ydError, match="not a baseline"):
        baseline.save(file, Report())
    assert file.read_text() == '{"name": "my package"}'


@given(any_elements)
def test_any_screen_can_be_judged_and_written_in_every_format(elements):
    root, small = tree(*elements), PIXELS[:260, :440]
    report = judged(root, node("push button", "Open", 20, 20, 60, 30), node("label", "Save as", 90, 9, 60, 16))
    assert report.exit_code() == bool(report.violations)
    assert all(write(report) for write in (text.as_text, data.as_json, data.as_sarif))
    report.screens = [(Screen("", "", small[:9, :9], WHOLE, root), findings) for _, findings in report.screens]
    assert page.as_html(report).count("<tr>") >= len(report.violations)
    assert as_html("", root, small // 255).count("<button") == sum(node.role == "button" for node in root.walk())


def test_find_refuses_to_guess():
    root = tree(
        words("Name:", 10, 60), widget("textfield", 90, 56, 150, 24), *button("Go", 20, 120), *button("Go", 20, 220)
    )
    assert a11yd.find(root, "name").role == "textfield"
    with pytest.raises(a11yd.A11ydError, match="Several"):
        a11yd.find(root, "Go")
    with pytest.raises(a11yd.A11ydError, match=r"No node.*There are"):
        a11yd.find(root, "Stop")
