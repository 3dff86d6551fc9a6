"""Following, editing and announcing, on made-up trees."""

import pytest
from hypothesis import given, strategies
from screens import button, tree, widget, words

from a11yd.atspi import events
from a11yd.atspi.objects import Objects
from a11yd.daemon.core.model.change_filter import Cause, ChangeFilter
from a11yd.schema.geometry import Box
from a11yd.schema.highlights import HighlightChange
from a11yd.schema.nodes import Line, Node, Update
from a11yd.schema.text_cursors import TextCursor
from a11yd.tree.browse.scroll_targets import pane_ending_at
from a11yd.tree.tracking.caret import edited
from a11yd.tree.tracking.focus import followed
from a11yd.tree.tracking.node_ids import carried_over
from a11yd.tree.tracking.screen_change import is_new_screen
from a11yd.tree.tracking.text_diff import new_lines

TREES = "Alder Beech Cedar Elder Hazel Holly Larch Maple Olive Rowan".split()


def area(*texts, caret=None):
    lines = tuple(Line(text, Box(10, 10 + 20 * row, 10 * len(text), 18)) for row, text in enumerate(texts) if text)
    return Node("textfield", Box(5, 5, 400, 300), states=frozenset({"multiline"}), value="\n".join(texts), lines=lines,
                caret=caret, id=7)  # fmt: skip


def rows(names, selected=None):
    return [words(name, 10, 20 * row, "item", ["selected"] * (name == selected)) for row, name in enumerate(names)]


def named(root, name):
    return next(node for node in root.leaves() if node.name == name)


def told(*screens, cause=Cause.APP, pause=1):
    """What is announced for each screen after the first."""
    last = tree(*screens[0])
    announcer, said = ChangeFilter(last), []
    for moment, screen in enumerate(screens[1:]):
        last = carried_over(last, tree(*screen))
        said.append(announcer.news(last, cause, None, moment * pause))
    return said


def status(text):
    return [words(text, 10, 200), *button("Close", 10, 100)]


@pytest.mark.parametrize(
    ("caret", "value", "offset"),
    [((29, 10), "one\n\nthree", 2), ((9, 30), "one\n\nthree", 4), ((9, 90), "one\n\nthree\n\n", 12),
     ((79, 50), "one\n\nthree  ", 12)],
)  # fmt: skip
def test_a_caret_reveals_blank_lines_and_last_spaces(caret, value, offset):
    field = area("one", "", "three")
    result = edited(field, TextCursor(field.box, Box(*caret, 2, 18)), None)
    assert (result.value, result.caret) == (value, offset)


def test_a_password_field_tells_nothing_of_its_caret():
    field = Node("textfield", Box(0, 0, 200, 24), states=frozenset({"password"}), value="●")
    assert edited(field, TextCursor(field.box, Box(90, 2, 2, 20)), None) == field


@given(strategies.text("ab \n", max_size=8), strategies.text("ab \n", max_size=8), strategies.integers(0, 8))
def test_a_client_that_follows_the_text_events_has_the_new_text(old, new, caret):
    def published(text):
        root = Node("window", Box(0, 0, 9, 9), children=(area(text, caret=min(caret, len(text))),), id=1)
        return Objects(":1.1", Update(root, (0, 0), 7), (), print)

    text = old
    for signal in events.changes(published(old), published(new)):
        if signal.member == "TextChanged":
            verb, start, length, piece = signal.body[:4]
            assert verb == "insert" or text[start : start + length] == piece.value
            text = text[:start] + (piece.value + text[start:] if verb == "insert" else text[start + length :])
    assert text == new


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["$ ls"], ["$ ls", "notes", "$"], ["notes", "$"]),
        (["$ ls", "notes", "$ l"], ["notes", "$ ls", "notes", "$"], ["notes", "$"]),
        (["one long line"], ["one long", "line"], []),
    ],
)
def test_output_after_enter(old, new, expected):
    assert new_lines(area(*old, caret=len("\n".join(old))), area(*new), was_typed_in=True) == expected


def test_a_message_is_said_once_though_it_blinks():
    error, nothing = status("The disk is full"), button("Close", 10, 100)
    assert told(status("Ready"), error, nothing, error, error) == ["The disk is full", "", "", ""]


def test_a_message_that_the_user_causes_again_is_said_again():
    error = status("Wrong code")
    assert told(status("Ready"), error, status("Ready"), error, cause=Cause.COMMAND)[2] == "Wrong code"


def test_a_clock_is_never_said_and_a_counter_only_once():
    assert told(*(status(f"12:0{minute}") for minute in range(3)), pause=60) == ["", ""]
    assert told(*(status(f"Copied {count} files") for count in range(4))) == ["Copied 1 files", "", ""]


def test_scrolled_rows_are_no_news():
    assert told(rows(TREES[:6]), rows(TREES[2:8]), rows(TREES[:3:-1]), cause=Cause.MOVING) == ["", ""]


def test_other_controls_are_a_new_screen_and_other_rows_are_not():
    bar = button("Back", 300, 0)
    listing = tree(*bar, *rows(TREES[:5]))
    form = [part for row, name in enumerate(TREES[:3]) for part in button(name + " now", 10, 40 * row)]
    assert is_new_screen(listing, tree(*bar, *form))
    assert not is_new_screen(listing, tree(*bar, *rows(TREES[5:])))


def test_a_rows_button_keeps_its_identity_through_a_scroll():
    def screen(names):
        pairs = [[words(name, 10, 40 * row + 6), *button("Delete", 200, 40 * row)] for row, name in enumerate(names)]
        return tree(*(part for pair in pairs for part in pair))

    def buttons(root):
        stops = root.leaves()
        return {name.name: press.id for name, press in zip(stops[::2], stops[1::2], strict=True)}

    old = screen(TREES[:5])
    before, after = buttons(old), buttons(carried_over(old, screen(TREES[1:6])))
    assert [after[name] == before.get(name) for name in TREES[1:6]] == [True] * 4 + [False]
    assert after["Holly"] not in before.values()


def test_the_focus_follows_the_selection():
    old = tree(*rows(TREES, "Alder"))
    new = carried_over(old, tree(*rows(TREES, "Beech")))
    assert followed(old, new, named(old, "Alder").id, [Box(0, 0, 100, 40)], []) == named(new, "Beech").id


@pytest.mark.parametrize(
    ("amounts", "expected"), [((-400, 400, 0), "Save"), ((-400, 400, 350), None), ((0, 0, 0), "Open")]
)
def test_the_focus_goes_to_the_one_thing_that_stands_out_or_nowhere(amounts, expected):
    names = ("Open", "Save", "Quit")
    root = tree(*(part for row, name in enumerate(names) for part in button(name, 10, 50 * row)))
    highlight_changes = [
        HighlightChange(named(root, name).box, amount) for name, amount in zip(names, amounts, strict=True)
    ]
    focus = root.find(followed(root, root, named(root, "Open").id, [root.box], highlight_changes))
    assert (focus and focus.name) == expected


def test_the_wheel_is_never_turned_over_a_control():
    root = tree(words("Size:", 10, 104), widget("combobox", 80, 100, 120, 26))
    combo, bar = root.leaves()[-1], Box(300, 0, 14, 200)
    assert pane_ending_at(root, combo, None, [], []) is None
    assert bar.contains(pane_ending_at(root, combo, None, [bar], []).wheel_at)


def test_a_list_that_fits_its_frame_is_not_scrolled():
    root = tree(*rows(TREES[:4]))
    last = root.leaves()[-1]
    assert pane_ending_at(root, last, None, [], [Box(0, 0, 200, 90)])
    assert pane_ending_at(root, last, None, [], [Box(0, 0, 200, 200)]) is None


def test_a_line_and_column_display_is_quiet_while_the_user_edits():
    def editor(*parts):
        field = widget("textfield", 10, 10, 200, 26)
        return tree(field, *(words(text, x, 200) for text, x in parts))

    old = editor(("Ln: 3 Col: 9", 100))
    announcer = ChangeFilter(old)
    for cause, parts in [(Cause.MOVING, [("Ln: 3", 100), ("Col: 8", 150)]), (Cause.COMMAND, [("Ln: 4 Col: 0", 100)])]:
        old = carried_over(old, editor(*parts))
        assert announcer.news(old, cause, old.leaves()[0].id, 0) == ""


def test_leaving_a_form_does_not_scroll_the_list_beside_it():
    root = tree(*button("Save", 10, 40), *(words(name, 200, 20 * row, "item") for row, name in enumerate(TREES)))
    assert pane_ending_at(root, named(root, "Save"), None, [Box(390, 0, 10, 200)], []) is None


def test_a_menu_item_that_is_raised_stays_one():
    old = tree(words("File", 10, 6, "menuitem"))
    (raised,) = carried_over(old, tree(words("File", 10, 6), widget("tab", 4, 0, 44, 28))).leaves()
    assert (raised.role, raised.id) == ("menuitem", old.leaves()[0].id)


def test_a_menu_on_a_patterned_ground_is_not_one_button():
    entries = [words(name, 20, 10 + 44 * row) for row, name in enumerate(TREES[:4])]
    root = tree(widget("button", 10, 0, 200, 180), *entries, words("--", 90, 32))
    assert [node.name for node in root.leaves()] == TREES[:4]
