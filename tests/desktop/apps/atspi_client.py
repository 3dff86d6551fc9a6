"""Evaluates an expression with pyatspi, the independent client, and prints the result as JSON."""

import json
import sys
import time

import pyatspi
from gi.repository import GLib

app = next(app for app in pyatspi.Registry.getDesktop(0) if app.name == "a11yd")
frame = next(child for child in app if child.getRoleName() == "frame")
nodes = pyatspi.findAllDescendants(frame, lambda node: True)


def find(role, name):
    return next(node for node in nodes if node.getRoleName().endswith(role) and node.name.startswith(name))


def states(node):
    return [pyatspi.stateToString(state) for state in node.getState().getStates()]


def events_after(action, wanted):
    """The types of the events that follow an action, up to the wanted one."""
    seen, deadline = [], time.monotonic() + 15
    pyatspi.Registry.registerEventListener(lambda e: seen.append(str(e.type)), "object:")
    action()
    while time.monotonic() < deadline and wanted not in seen:
        GLib.MainContext.default().iteration(False) or time.sleep(0.01)
    return seen


print(json.dumps(eval(sys.argv[1])))
