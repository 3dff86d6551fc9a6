"""The rules of Accerciser's basic validator, on random trees."""

from hypothesis import given, strategies
from screens import any_elements, button, tree, widget, words

from a11yd.atspi import vocabulary
from a11yd.atspi.interfaces import accessible, table
from a11yd.atspi.objects import Objects
from a11yd.schema.copying import replace
from a11yd.schema.geometry import Box
from a11yd.schema.nodes import Node, Update

WITH_ACTION = {"push button", "menu", "menu item", "check menu item", "radio button"}
WITH_TEXT = {"table column header", "password text", "entry", "list item", "heading"}
WITH_NAME = WITH_ACTION | WITH_TEXT | {"slider", "page tab", "link", "label", "check box"}
ANSWERS = {vocabulary.LABEL_FOR: vocabulary.LABELLED_BY, vocabulary.MEMBER_OF: vocabulary.MEMBER_OF}


def broken_rules(own):
    role, states, has = vocabulary.role_of(own.node)[1], own.states, own.interfaces
    relations, by_path = dict(accessible.relations(own)), own.objects.by_path
    labels = [by_path[path] for _, path in relations.get(vocabulary.LABELLED_BY, ())]
    rules = {
        "what has an action can be reached": "Action" not in has or states & {"focusable", "selectable"},
        "a widget has an action": role not in WITH_ACTION or "Action" in has,
        "a widget has text": role not in WITH_TEXT or "Text" in has,
        "a widget has a name": role not in WITH_NAME or any(node.node.spoken_name.strip() for node in (own, *labels)),
        "a picture has a name": role not in ("icon", "image") or own.node.spoken_name.strip(),
        "its index leads to it": not own.parent or accessible.child_at(own.parent, own.index) == own.reference,
        "a table has a selection": "Table" not in has or "Selection" in has,
        "a state has its ability": all(able in states for state, able in
                                       (("focused", "focusable"), ("selected", "selectable")) if state in states),
        "a radio button is in a set": role != "radio button" or vocabulary.MEMBER_OF in relations,
        "a relation is answered": all(own.reference in dict(accessible.relations(by_path[path])).get(answer, ())
                                      for kind, answer in ANSWERS.items() for _, path in relations.get(kind, ())),
        "a table's indices agree": "Table" not in has or indices_agree(own),
    }  # fmt: skip
    return {(role, rule) for rule, holds in rules.items() if not holds}


def indices_agree(own):
    rows, columns = (table.INTERFACE.properties[name][1](own) for name in ("NRows", "NColumns"))
    for place in ((row, column) for row in range(rows) for column in range(columns)):
        index, cell = table.cell_index_at(own, *place), own.objects.by_path.get(table.reference_at(own, *place)[1])
        if table.slot_at(own, index) != place or cell.index != index:
            return False
    return True


def assert_valid(root, focus):
    objects = Objects(":1.1", Update(root, (0, 0), focus), (), print)
    assert not set().union(*map(broken_rules, objects.by_id.values()))
    assert sum("focused" in own.states for own in objects.by_id.values()) <= 1


@given(any_elements, strategies.data())
def test_any_tree_is_valid(elements, data):
    root = tree(*elements)
    assert_valid(root, data.draw(strategies.sampled_from([None, *(node.id for node in root.walk())])))


def test_an_open_menu_and_a_text_area_are_valid():
    area = widget("textfield", 0, 0, 200, 100, "multiline")
    root = tree(area, words("First line", 4, 4), words("Second line", 4, 24))
    menu = Node("menu", Box(0, 0, 90, 20), "File", frozenset({"popup"}), children=(Node("menuitem", area.box, "Open"),))
    assert root.children[0].children
    assert_valid(replace(root, children=(*root.children, menu)), menu.id)


@given(strategies.sets(strategies.tuples(strategies.integers(1, 4), strategies.integers(1, 2)), max_size=2))
def test_a_table_with_empty_cells_is_valid(holes):
    elements = [widget("radio", 400, 400), words("Alone", 420, 400), *button("Go", 400, 500)]
    for row, column in ((row, column) for row in range(6) for column in range(3)):
        if row == 0:
            elements.append(widget("header", 100 * column, 0, 98, 20))
        if (row, column) not in holes:
            elements.append(words(f"Word{row}{column}", 100 * column + 4, 22 * row + 2))
    root = tree(*elements)
    assert any(node.role == "table" for node in root.walk())
    assert_valid(root, None)
