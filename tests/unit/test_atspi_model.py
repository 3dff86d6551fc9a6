from hypothesis import given, strategies
from screens import any_elements, tree, words

from a11yd.atspi import events
from a11yd.atspi.constants import STATES, state_words
from a11yd.atspi.interfaces import text
from a11yd.atspi.objects import Objects
from a11yd.schema.nodes import Update
from a11yd.tree.tracking.node_ids import carried_over


def published(root, focus=None):
    return Objects(":1.1", Update(root, (0, 0), focus), (), print)


def client_view(objects):
    return {
        own.path: {
            "name": own.node.spoken_name,
            "states": own.states,
            "children": [child.path for child in own.children],
        }
        for own in objects.by_id.values()
    }


def follow(view, signal):
    """What a caching client does with a signal."""
    if signal.member == "RemoveAccessible":
        del view[signal.body[0][1]]
    elif signal.member == "AddAccessible":
        (_, path), _, (_, parent), index, count, _, name, _, _, bits = signal.body[0]
        states = {state for state in STATES if any(a & b for a, b in zip(state_words({state}), bits, strict=True))}
        view[path] = {"name": name, "states": states, "children": view.get(path, {}).get("children", [None] * count)}
        view[parent]["children"][index] = path
    elif signal.member == "ChildrenChanged":
        verb, index, _, child, _ = signal.body
        children = view[signal.path]["children"]
        children.insert(index, child.value[1]) if verb == "add" else children.remove(child.value[1])
    elif signal.member == "StateChanged":
        states = view[signal.path]["states"]
        (states.add if signal.body[1] else states.discard)(signal.body[0])
    elif signal.body[0] == "accessible-name":
        view[signal.path]["name"] = signal.body[3].value


@given(any_elements, any_elements, any_elements)
def test_a_client_that_follows_the_signals_has_the_new_tree(kept, removed, added):
    first = tree(*kept, *removed)
    second = carried_over(first, tree(*kept, *added))
    old, new = published(first, list(first.walk())[-1].id), published(second, list(second.walk())[-1].id)
    view = client_view(old)
    for signal in events.changes(old, new):
        follow(view, signal)
    assert view == client_view(new)


@given(strategies.text("ab .\n", min_size=1, max_size=12), strategies.integers(0, 6))
def test_pieces_of_text_cover_it_exactly(content, boundary):
    root = tree(words(content, 0, 0))
    own = published(root).by_id[root.children[0].id]
    offset, pieces = 0, []
    while offset < len(content):
        piece, start, end = text.piece(text.BOUNDARIES, 0, own, offset, boundary)
        assert start == offset < end
        pieces.append(piece)
        offset = end
    assert "".join(pieces) == content
    assert text.piece(text.BOUNDARIES, 0, own, 99, boundary) == ("", 0, 0)
