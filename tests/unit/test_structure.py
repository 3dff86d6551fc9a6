"""Groups, sections, tables, paragraphs, panels and values."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, strategies
from screens import any_elements, button, outline, tree, widget, words

from a11yd.schema.geometry import Box
from a11yd.tree.browse.navigation import moved
from a11yd.tree.layout.slider_values import handle_point
from a11yd.tree.speech import descriptions


def tile(name, x, y, icon="folder"):
    parts = replace(widget("icon", x + 10, y, 32, 32), text=icon), words(name, x, y + 36)
    return [*parts, widget("group", *Box.around(part.box for part in parts))]


def grid(*lines, top=30):
    return [
        words(text, 10 + 120 * column, top + 22 * row, "item")
        for row, line in enumerate(lines)
        for column, text in enumerate(line)
        if text
    ]


def headers(*names):
    return [
        part
        for column, name in enumerate(names)
        for part in (widget("header", 4 + 120 * column, 2, 120, 24), words(name, 10 + 120 * column, 6))
    ]


def shape(node):
    return (node.role, node.name, [shape(child) for child in node.children]) if node.children else node.name


def test_a_group_is_one_stop_named_by_its_words_and_described_by_its_icon():
    (group,) = tree(*tile("Letters", 10, 10)).leaves()
    assert descriptions.described(group) == "Letters, folder icon"
    assert group.grip == Box(10, 46, 49, 16)


def test_a_groups_caption_is_marked_as_a_guess():
    picture = replace(widget("image", 10, 10, 90, 60), text="A dog on a beach.")
    (group,) = tree(picture, words("Holiday", 10, 74), widget("group", 10, 10, 90, 80)).leaves()
    assert (group.name, group.description) == ("Holiday", "Guess: A dog on a beach.")


def test_words_on_a_picture_are_read_and_controls_on_it_stay_stops():
    picture = widget("image", 0, 0, 300, 200)
    assert outline(tree(picture, words("Summer sale", 20, 20))) == [("group", "Summer sale")]
    assert outline(tree(*button("Play", 20, 80), picture, words("Title", 20, 20))) == [
        ("image", ""),
        ("text", "Title"),
        ("button", "Play"),
    ]


def test_a_mark_at_the_end_of_a_row_is_joined_to_its_words():
    root = tree(words("Malta", 10, 10), widget("radio", 280, 10, states=["checked"]), widget("group", 10, 10, 286, 16))
    assert [(node.role, node.name, node.grip.x) for node in root.leaves()] == [("radio", "Malta", 280)]


def test_groups_of_one_size_that_line_up_are_a_list():
    tiles = [
        part for index, name in enumerate("ABCD") for part in tile(name * 6, 10 + 80 * (index % 2), 70 * (index // 2))
    ]
    assert shape(tree(*tiles, *tile("Farther", 500, 400)))[2] == [
        ("list", "", ["AAAAAA", "BBBBBB", "CCCCCC", "DDDDDD"]),
        "Farther",
    ]


def test_a_switch_that_ends_a_row_is_read_with_that_row():
    rows = [
        (words(name, 10, 40 * row, "item"), widget("switch", 300, 40 * row, 36, 18)) for row, name in enumerate("AB")
    ]
    root = tree(*(part for row in rows for part in row))
    assert outline(root) == [("item", "A"), ("switch", "A"), ("item", "B"), ("switch", "B")]


def test_cells_get_their_columns_even_where_one_is_empty():
    (table,) = tree(*headers("Name", "Size", "Kind"), *grid(["a.txt", "4 kB", "Text"], ["src", "", "Folder"])).children
    assert [(cell.name, *cell.slot) for cell in table.children] == [
        ("Name", -1, 0), ("Size", -1, 1), ("Kind", -1, 2),
        ("a.txt", 0, 0), ("4 kB", 0, 1), ("Text", 0, 2), ("src", 1, 0), ("Folder", 1, 2),
    ]  # fmt: skip


def test_down_keeps_to_the_column_and_then_leaves_the_table():
    root = tree(*headers("Name", "Size"), *grid(["a", "1"], ["b", "2"]), *button("Close", 10, 90))
    here, path = moved(root, moved(root, None, "next-table"), "right"), []
    while here:
        path.append(here.name)
        here = moved(root, here, "next")
    assert path == ["Size", "1", "2", "Close"]


def test_columns_without_headers_are_a_table_unless_they_are_in_two_panes():
    cells = grid(["Mail", "one"], ["News", "two"], ["Chat", "three"])
    assert [child.role for child in tree(*cells).children] == ["table"]
    panes = widget("panel", 0, 0, 110, 300), widget("panel", 112, 0, 300, 300)
    assert [name for _, name in outline(tree(*cells, *panes))] == ["Mail", "News", "Chat", "one", "two", "three"]


def test_titled_panels_side_by_side_are_named_and_read_one_after_the_other():
    def panel(title, x, *names):
        inside = [part for row, name in enumerate(names) for part in button(name, x + 10, 40 + 40 * row)]
        return [widget("panel", x, 16, 150, 110), words(title, x + 8, 8), *inside]

    assert shape(tree(*panel("Input", 0, "A", "B"), *panel("Output", 170, "C", "D")))[2] == [
        ("panel", "Input", ["Input", "A", "B"]),
        ("panel", "Output", ["Output", "C", "D"]),
    ]


@pytest.mark.parametrize(
    ("lines", "stops"),
    [
        (["The file was changed by another", "program. Do you want to load the", "new version?"], 1),
        (["This is the end of one.", "A second and far longer paragraph starts on this line"], 2),
        (["Version 1.4", "Built on Monday"], 2),
        (["Size on the disk: 12 kB", "Owner: the root user"], 2),
    ],
)
def test_wrapped_lines_are_one_paragraph(lines, stops):
    leaves = tree(*(words(line, 10, 18 * row) for row, line in enumerate(lines))).leaves()
    assert len(leaves) == stops
    assert " ".join(leaf.name for leaf in leaves) == " ".join(lines)


def test_a_placeholder_is_neither_the_contents_nor_lost_behind_a_label():
    hint = words("day/month", 105, 46, states=["placeholder"])
    field = tree(words("Born:", 10, 46), widget("textfield", 100, 40, 200, 28), hint).leaves()[-1]
    assert (field.name, field.value, field.placeholder) == ("Born", "", "day/month")


@given(strategies.integers(0, 100))
def test_a_knob_reads_as_it_was_turned(position):
    dial = widget("slider", 100, 100, 60, 60)
    x, y = handle_point(tree(dial).children[0], position)
    knob, _ = tree(dial, widget("thumb", x - 5, y - 5, 10, 10), words("Cutoff", 109, 164)).leaves()
    assert knob.name == "Cutoff"
    assert math.isclose(knob.position, position, abs_tol=2)


def test_a_knob_that_points_up_is_halfway_and_a_printed_value_wins():
    parts = widget("slider", 100, 100, 60, 60), widget("thumb", 125, 107, 10, 10)
    assert tree(*parts).children[0].value == "about 50%"
    assert tree(*parts, words("440 Hz", 109, 162)).children[0].value == "440 Hz"


def test_the_ends_of_a_scale_are_not_a_sliders_value():
    parts = widget("slider", 40, 40, 220, 20), widget("thumb", 90, 40, 20, 20), words("0", 28, 42), words("10", 264, 42)
    assert [node.value for node in tree(*parts).leaves() if node.role == "slider"] == ["about 25%"]


def test_a_progress_bar_gives_its_printed_value_or_its_fill_or_its_doubt():
    bar = widget("progress", 10, 10, 200, 20)
    assert tree(replace(bar, fill=0.4)).children[0].value == "about 40%"
    assert tree(replace(bar, fill=0.4), words("42%", 100, 12)).children[0].value == "42%"
    assert tree(bar).children[0].description == "value uncertain"


@given(any_elements)
def test_no_line_is_lost_or_read_twice(elements):
    lines = [replace(element, text=f"w{index}w") for index, element in enumerate(elements) if element.text]
    others = [element for element in elements if not element.text and element.role != "textfield"]
    lines = [replace(line, states=line.states - {"placeholder"}) for line in lines]
    said = " ".join(
        f"{node.shortcut} {' '.join(line.text for line in node.lines)}" for node in tree(*lines, *others).leaves()
    )
    assert sorted(said.split()) == sorted(line.text for line in lines)


def test_two_buttons_found_as_one_are_parted_and_each_is_clicked_on_its_words():
    root = tree(widget("button", 0, 0, 300, 24), words("New game", 40, 4), words("Load game", 190, 4))
    assert [(node.name, node.grip.x) for node in root.leaves()] == [("New game", 40), ("Load game", 190)]


def test_a_knobs_name_may_take_two_lines():
    root = tree(widget("slider", 100, 100, 60, 60), words("Master", 109, 156), words("volume", 109, 172))
    assert outline(root) == [("slider", "Master volume"), ("text", "Master volume")]


def test_a_shortcut_makes_its_row_a_menu_item():
    row = widget("checkbox", 4, 4, states=["checked"]), words("History", 26, 4), words("Ctrl+H", 150, 4, "menuitem")
    (item,) = tree(*row).leaves()
    assert (item.role, item.name, item.shortcut, "checked" in item.states) == ("menuitem", "History", "Ctrl+H", True)


def test_a_faint_hint_does_not_disable_its_field():
    (field,) = tree(widget("textfield", 0, 0, 200, 28), words("Search", 5, 6, states=["disabled"])).leaves()
    assert "disabled" not in field.states


@pytest.mark.parametrize(("second_row", "role"), [(24, "item"), (30, "header")])
def test_a_highlighted_first_row_is_told_from_a_header_by_its_spacing(second_row, role):
    rows = [words(name, 10, second_row + 20 * row, "item") for row, name in enumerate(["Drum", "Whistle"])]
    first = tree(widget("header", 6, 2, 200, 20), words("Chime", 10, 4), *rows).leaves()[0]
    assert (first.role, first.name, "selected" in first.states) == (role, "Chime", role == "item")


def test_a_group_whose_words_cannot_be_read_says_so():
    icon, line, box = tile("Letters", 10, 10)
    (group,) = tree(icon, replace(line, text=""), box).leaves()
    assert descriptions.described(group) == "unlabelled, text uncertain, folder icon"


def test_a_password_label_with_an_icon_still_masks_its_field():
    label = widget("icon", 0, 46), words("Password", 20, 46), widget("group", 0, 46, 76, 16)
    assert "password" in tree(*label, widget("textfield", 100, 40, 200, 28)).leaves()[-1].states


def test_the_two_lines_of_one_button_are_one_name():
    root = tree(widget("button", 10, 10, 90, 50), words("Delete", 30, 16), words("Account", 28, 38))
    assert outline(root) == [("button", "Delete Account")]


@pytest.mark.parametrize(("last", "name"), [("9", "Sans 9"), ("B", "Sans B"), (">", "Sans")])
def test_a_digit_or_a_capital_beside_a_buttons_name_is_a_part_of_it(last, name):
    assert outline(tree(widget("button", 10, 10, 110, 28), words("Sans", 20, 16), words(last, 90, 16))) == [
        ("button", name)
    ]
