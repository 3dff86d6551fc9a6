"""Puts a label into the user's file."""

from ...labels import store
from ...live.snapshot import Target
from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.labels import Label
from ...schema.roles import State


def store_label(target: Target, name: str) -> None:
    """It blocks. With no name, the target's label is removed."""
    try:
        _store(target, name and store.clean_name(name))
    except A11ydError as error:
        raise A11ydError(tr("Not saved: {cause}", cause=error)) from None


def _store(target: Target, name: str) -> None:
    snapshot = target.snapshot
    app, matcher, node = snapshot.window.app, snapshot.matcher, snapshot.bare_tree.find(target.node.id)
    is_a_stop = node in snapshot.bare_tree.leaves() and State.PLAIN not in snapshot.tree.states
    if not app or node is None or not is_a_stop or (name and matcher.is_field_content(node)):
        raise A11ydError(tr("only a control of one window can be labelled."))
    with store.editing() as stored:
        others = [label for label in stored if label.app != app or matcher.find(label.fingerprint) is not node]
        if not name and len(others) == len(stored):
            raise A11ydError(tr("this has no label."))
        stored[:] = [*others, Label(app, name, matcher.fingerprint(node))] if name else others
