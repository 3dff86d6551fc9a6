"""After any edits, what is recognised piece by piece agrees with a full scan."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from harness import TkApp, screenshot

from a11yd.schema.geometry import Box
from a11yd.tree.layout.builder import build
from a11yd.tree.tracking.node_ids import carried_over
from a11yd.vision.pixel_diff import changed_regions
from a11yd.vision.recogniser import Recogniser
from a11yd.vision.tracking.surface_tracker import SurfaceTracker, Trigger

DENSE = Path(__file__).parents[2] / "benchmarks/dense.tcl"
EDITS = [
    ".list selection clear 0 end; .list selection set [expr {[.list nearest 0] + [number 30]}]",
    ".list yview scroll [expr {[number 9] - 3}] units",
    ".list insert [expr {[.list nearest 0] + [number 30]}] [title]",
    ".table yview scroll [expr {1 + [number 4]}] units",
    ".table selection set [.table identify item 40 [expr {60 + [number 600]}]]",
    ".table set [.table identify item 40 [expr {60 + [number 600]}]] Kind [noun]",
    ".form.check[number 20] invoke",
    ".form.entry[number 20] insert end [number 99]",
    ".form.entry[number 20] delete 0 end",
    ".form.label[number 20] configure -text [string totitle [noun]]:",
    ".tools.bSave state [lindex {disabled !disabled} [number 2]]",
    ".status configure -text [title]",
]


@pytest.fixture
def app(sandbox):
    app = TkApp(sandbox, DENSE)
    app.ask("destroy .text; focus .")
    yield app
    app.process.kill()


def captured(sandbox, app):
    app.ask("after 60 {set drawn 1}; vwait drawn; update; winfo pointerx .")
    return np.asarray(screenshot(sandbox))


def stops(tree, regions=None):
    nodes = [node for node in tree.leaves() if not node.children]
    if regions is None:
        return Counter((node.role, node.name, node.value, node.states - {"focused"}) for node in nodes)
    touched = [node for node in nodes if any(map(node.box.touches, regions))]
    return Counter(
        (node.name.replace(" ", ""), node.value.replace(" ", ""), "checked" in node.states) for node in touched
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits(sandbox, app, seed, monkeypatch):
    """The detector's scores are not exactly local, so a thing on a threshold may fall either way."""
    recogniser, fresh, rng = Recogniser(), Recogniser(), random.Random(seed)
    app.ask(f"expr {{srand({seed})}}")
    view = SurfaceTracker(recogniser, pixels := captured(sandbox, app))
    whole, full_scans = Box.of(pixels.shape), []
    monkeypatch.setattr(recogniser, "recognise", lambda *given: full_scans.append(1) or fresh.recognise(*given))
    for edit in rng.sample(EDITS, len(EDITS)):
        app.ask(edit)
        earlier, pixels = pixels, captured(sandbox, app)
        view.take([(whole, pixels)], Trigger.THOROUGH)
        trees = build(view.frame.elements, whole), build(fresh.recognise(pixels).elements, whole)
        # Where a few things have changed, they must all agree.
        for regions, share in ((None, 0.03), (changed_regions(earlier, pixels, [whole]), 0.08)):
            patched, full = (stops(tree, regions) for tree in trees)
            differing = max(patched - full, full - patched, key=Counter.total)
            assert differing.total() <= share * full.total(), (edit, patched - full, full - patched)
    assert len(full_scans) <= 2


def test_rows_keep_their_identity_through_a_scroll(sandbox, app):
    view = SurfaceTracker(Recogniser(), pixels := captured(sandbox, app))
    whole = Box.of(pixels.shape)
    old = build(view.frame.elements, whole)
    app.ask(".list yview scroll 3 units")
    view.take([(whole, captured(sandbox, app))], Trigger.THOROUGH)
    new = carried_over(old, build(view.frame.elements, whole))
    before, after = (
        {node.id: node.name for node in tree.leaves() if node.box.x < 20 < node.box.y - 20} for tree in (old, new)
    )
    kept = before.keys() & after.keys()
    assert len(before) - 5 <= len(kept) <= len(before) - 3
    assert sum(before[node] != after[node] for node in kept) <= 1  # the last row was cut off
    assert {node.id for node in old.leaves() if node.box.x > 200} == {
        node.id for node in new.leaves() if node.box.x > 200
    }
