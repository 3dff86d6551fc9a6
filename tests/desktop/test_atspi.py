"""The published tree, as pyatspi sees it. The window has the focus before the daemon starts."""

import json
import subprocess

import pytest
from harness import APPS, CONTROLS, SYSTEM_PYTHON, TkApp

from a11yd.demo.sandbox import wait_until


@pytest.fixture(scope="module")
def app(sandbox):
    app = TkApp(sandbox, CONTROLS)
    sandbox.start_daemon()
    return app


@pytest.fixture(scope="module")
def ask(sandbox, app):
    def run(expression):
        command = [SYSTEM_PYTHON, APPS / "atspi_client.py", expression]
        return subprocess.run(command, env=sandbox.environment, capture_output=True, text=True, timeout=60)

    def ask(expression):
        done = run(expression)
        assert done.stderr == ""
        return json.loads(done.stdout)

    wait_until(lambda: run("0").returncode == 0, "No frame was published.")
    return ask


def test_the_frame_is_active_and_has_the_title(ask):
    name, states, toolkit = ask("frame.name, states(frame), app.toolkitName")
    assert (name, toolkit) == ("Sound settings", "a11yd")
    assert {"active", "showing"} <= set(states)


def test_parents_and_children_agree(ask):
    checks = ask("[node.parent[node.getIndexInParent()] == node for node in nodes]")
    assert len(checks) > 8
    assert all(checks)


def test_extents_are_on_the_real_widget(ask, app):
    x, y, width, height = ask("list(find('button', 'Play').queryComponent().getExtents(pyatspi.DESKTOP_COORDS))")
    centre = x + width // 2, y + height // 2
    assert app.ask(f"winfo containing {centre[0]} {centre[1]}") == ".test"
    assert ask(f"frame.queryComponent().getAccessibleAtPoint(*{centre}, pyatspi.DESKTOP_COORDS).name") == "Play sound"
    inside = ask("list(find('button', 'Play').queryComponent().getPosition(pyatspi.WINDOW_COORDS))")
    assert inside == [x - int(app.ask("winfo rootx .")), y - int(app.ask("winfo rooty ."))]


def test_a_field_has_its_text_and_its_label(ask):
    assert ask("find('entry', 'City').queryText().getText(0, -1)") == "Paris"
    assert ask("find('entry', 'City').queryText().getStringAtOffset(1, pyatspi.TEXT_GRANULARITY_CHAR)") == ["a", 1, 2]
    relations = "[(r.getRelationType().value_nick, r.getTarget(0).getRoleName()) for r in {}.getRelationSet()]"
    assert ask(relations.format("find('entry', 'City')")) == [["labelled-by", "label"]]
    assert ask(relations.format("find('label', 'City')")) == [["label-for", "entry"]]


def test_the_click_action_clicks(ask, app):
    assert ask("[(a.getName(0), a.doAction(0)) for a in [find('button', 'Play').queryAction()]]") == [["click", True]]
    wait_until(lambda: app.ask("set played") == "1", "The button was not clicked.", 10)


def test_selection_is_read_set_and_signalled(ask, app):
    selection = "find('list box', '').querySelection()"
    assert ask(f"{selection}.getSelectedChild(0).name") == "Chime"
    events = ask(f"events_after(lambda: {selection}.selectChild(2), 'object:selection-changed')")
    assert "object:selection-changed" in events
    assert app.ask(".sounds curselection") == "2"


def test_a_value_is_read_and_set(ask, app):
    assert ask("find('slider', 'Volume').queryValue().currentValue") == pytest.approx(40, abs=6)
    ask("setattr(find('slider', 'Volume').queryValue(), 'currentValue', 75)")
    wait_until(lambda: 65 <= int(app.ask("set volume")) <= 85, "The slider did not move.", 10)
