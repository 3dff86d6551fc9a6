from dataclasses import replace

import pytest
from hypothesis import given, strategies
from screens import any_elements, button, outline, tree, widget, words

from a11yd.daemon.core.model.browse_cursor import BrowseCursor
from a11yd.schema.actions import Kind
from a11yd.schema.geometry import Box
from a11yd.schema.windows import Surface, Window
from a11yd.tree.browse.navigation import moved
from a11yd.tree.layout.builder import build_window
from a11yd.tree.speech import descriptions
from a11yd.tree.tracking.node_ids import carried_over


def is_as_heard(cursor):
    return cursor.heard.expected.find_in(cursor.tree) is not None


def test_a_control_and_its_words_are_one_node():
    root = tree(*button("Save", 10, 10), widget("checkbox", 10, 50, states=["checked"]), words("Wrap lines", 32, 50))
    assert outline(root) == [("button", "Save"), ("checkbox", "Wrap lines")]
    assert root.children[1].states == {"checked"}


@pytest.mark.parametrize("label_at", [(10, 46), (100, 20)], ids=["left", "above"])
def test_a_field_is_named_by_its_label_and_keeps_its_contents_apart(label_at):
    label, field = tree(
        words("City:", *label_at), widget("textfield", 100, 40, 200, 28), words("Paris", 105, 46)
    ).children
    assert (field.name, field.value, field.label) == ("City", "Paris", label.id)


def test_a_label_does_not_name_a_field_beyond_another_control():
    root = tree(words("City:", 10, 46), *button("Clear", 60, 46), widget("textfield", 140, 40, 200, 28))
    assert root.children[-1].name == ""
    assert root.children[-1].spoken_name == "unlabelled"


@pytest.mark.parametrize(
    ("label", "contents", "states"),
    [("Password:", "hunter2", []), ("Kennwort", "", []), ("Key", "*****", []), ("Key", "oooo", ["password"])],
)
def test_password_fields_never_carry_their_text(label, contents, states):
    inside = [words(contents, 105, 46, states=states)] if contents else []
    field = tree(words(label, 10, 46), widget("textfield", 100, 40, 200, 28), *inside).children[-1]
    assert "password" in field.states
    assert {field.value, *(line.text for line in field.lines)} <= {"", "●"}


@pytest.mark.parametrize(
    ("labels", "secret"),
    [(["Password:", "Confirm:"], 2), (["PIN:", "Type it again:", "Hint:"], 2), (["Email:", "Confirm:"], 0)],
)
def test_a_field_that_asks_for_a_password_again_is_one_too(labels, secret):
    rows = [
        (words(label, 10, 40 * row + 6), widget("textfield", 120, 40 * row, 200, 28))
        for row, label in enumerate(labels)
    ]
    fields = [node for node in tree(*(part for row in rows for part in row)).leaves() if node.role == "textfield"]
    assert ["password" in field.states for field in fields] == [row < secret for row in range(len(labels))]


def test_a_frames_rule_is_no_dash_in_a_title_that_names_a_field():
    root = tree(widget("panel", 10, 18, 300, 56), words("-Server-", 16, 10), widget("textfield", 22, 36, 270, 24),
                words("-5", 16, 120))  # fmt: skip
    assert [node.name for node in root.leaves()] == ["Server", "Server", "-5"]


def test_only_a_last_line_is_a_password_prompt():
    prompt = words("[sudo] password for robin:", 4, 30)
    assert {"password", "focused"} <= tree(words("$ sudo ls", 4, 10), prompt).leaves()[-1].states
    assert [node.role for node in tree(prompt, words("$", 4, 50)).leaves()] == ["text", "text"]


def test_a_prompt_beside_a_text_area_is_a_password_prompt_too():
    root = tree(widget("textfield", 70, 0, 600, 400, ["multiline"]), words("Password:", 2, 20))
    assert any("password" in node.states for node in root.leaves())


@pytest.mark.parametrize(("count", "highlighted"), [(2, []), (3, ["Entry 1"])])
def test_a_menus_highlight_is_trusted_only_where_it_stands_out(count, highlighted):
    entries = [words(f"Entry {row}", 5, 25 * row, "menuitem", ["selected"] * (row == 1)) for row in range(count)]
    entries[1] = replace(entries[1], shade=40)
    entries += [words("- - - - -", 5, 75, "menuitem")]
    window = Window(Surface(1, Box(0, 0, 300, 200)), "", "", None, (Surface(2, Box(10, 20, 90, 80), is_menu=True),))
    assert [item.name for item in build_window(window, [[], entries]).leaves() if item.states] == highlighted


def test_a_column_agrees_on_its_role():
    roles = ["item", "menuitem", "menuitem", "menuitem"]
    root = tree(*(words("Open", 20, 25 * row, role) for row, role in enumerate(roles)))
    assert outline(root) == [("menuitem", "Open")] * 4


def test_a_shortcut_is_not_part_of_a_menu_items_name():
    items = [
        words("Open", 20, 5, "menuitem"),
        words("Ctrl+O", 150, 5, "menuitem"),
        words("Quit F4", 20, 30, "menuitem"),
    ]
    assert [(item.name, item.shortcut) for item in tree(*items).leaves()] == [("Open", "Ctrl+O"), ("Quit", "F4")]


def test_a_form_is_read_across_and_a_sidebar_before_it():
    sidebar = [words(name, 10, 10 + 20 * row, "item") for row, name in enumerate(["Mail", "News", "Chat", "Notes"])]
    form = [words("Name", 250, 15), widget("textfield", 320, 10, 150, 26)]
    form += [words("City", 250, 55), widget("textfield", 320, 50, 150, 26)]
    names = [name for _, name in outline(tree(*form, *sidebar))]
    assert names == ["Mail", "News", "Chat", "Notes", "Name", "Name", "City", "City"]


def test_a_slider_gives_its_printed_value_or_says_about():
    parts = widget("slider", 10, 40, 220, 20), widget("thumb", 60, 40, 20, 20)
    assert tree(*parts).children[0].value == "about 25%"
    assert [node.value for node in tree(*parts, words("-12", 60, 24)).children] == ["-12"]


def test_moves():
    root = tree(words("Title", 10, 10), *button("One", 10, 50), *button("Two", 100, 50), words("Footer", 10, 90))
    title, one, two, footer = root.leaves()
    assert moved(root, two, "next-control") is one
    assert moved(root, title, "previous-control") is two
    assert moved(root, two, "next") is footer
    assert moved(root, footer, "next") is None
    assert moved(root, one, "right") is two
    assert moved(root, two, "right") is None
    assert moved(root, one, "next-checkbox") is None
    assert moved(root, title, "page-down") is footer


def test_a_control_that_moved_keeps_the_cursor_but_a_new_row_is_not_as_heard():
    place = BrowseCursor(tree(words("a.txt", 10, 50), *button("Delete", 100, 50)))
    place.go_to(place.tree.leaves()[1])
    place.update(carried_over(place.tree, tree(words("a.txt", 10, 90), *button("Delete", 100, 90))))
    assert is_as_heard(place)
    place.update(carried_over(place.tree, tree(words("b.txt", 10, 90), *button("Delete", 100, 90))))
    assert place.node.name == "Delete"
    assert not is_as_heard(place)


def test_news_tells_what_changed():
    old = tree(words("Not sent", 10, 10), *button("Send", 10, 50))
    assert descriptions.news(old, carried_over(old, tree(words("Not sent", 10, 10), *button("Send", 10, 50)))) == ""
    assert descriptions.news(old, carried_over(old, tree(words("Sent", 10, 10), *button("Send", 10, 50)))) == "Sent"
    assert descriptions.news(old, carried_over(old, tree(words("Not sent", 10, 10)))) == "Send is gone."


@given(any_elements)
def test_no_word_is_invented(elements):
    seen = {word for element in elements for word in element.text.replace(":", "").split()}
    assert {word for node in tree(*elements).leaves() for word in node.name.replace(":", "").split()} <= seen


@given(any_elements, any_elements)
def test_ids_stay_unique_and_an_unchanged_window_keeps_them(first, second):
    old = tree(*first)
    new = carried_over(old, tree(*second))
    ids = [node.id for node in new.walk()]
    assert len(ids) == len(set(ids))
    assert {node.label for node in new.walk()} <= {None, *ids}
    assert {node.id for node in carried_over(old, tree(*first)).walk()} == {node.id for node in old.walk()}


MOVES = (
    "next", "previous", "left", "right", "first", "last", "page-down", "page-up",
    *(f"{direction}-{kind}" for kind in Kind for direction in ("next", "previous")),
)  # fmt: skip


@given(any_elements, strategies.lists(strategies.sampled_from(MOVES), max_size=10))
def test_moves_stay_on_the_windows_stops(elements, moves):
    root, here = tree(*elements), None
    for move in moves:
        here = moved(root, here, move) or here
        assert here is None or here in root.leaves()
