"""`a11yd scan --format html`, as Chromium presents it."""

import json
from collections import Counter

import numpy as np
import pytest
from browser import accessible_nodes, axe_violations, opened
from harness import APPS, CONTROLS, FORM, TkApp, a11yd, screenshot

from a11yd.demo.sandbox import stop
from a11yd.html.semantic import as_html
from a11yd.schema.geometry import Box
from a11yd.schema.nodes import Node

ROLES = {"textfield": "textbox", "text": "StaticText", "item": "StaticText", "header": "columnheader",
         "progress": "progressbar"}  # fmt: skip
UNNAMED = {"panel", "group", "icon", "image", "window"}


def walk(node):
    inner = node.get("children", []) if node["role"] != "textfield" else []
    return [node, *(own for child in inner for own in walk(child))]


@pytest.mark.parametrize(
    "script", [FORM, CONTROLS, APPS / "library.tcl", APPS / "orchard.tcl"], ids=lambda file: file.stem
)
def test_the_page_has_the_scanned_roles_names_and_places(sandbox, tmp_path, script):
    app = TkApp(sandbox, script)
    app.ask("after 300; update")
    screenshot(sandbox).save(picture := tmp_path / "shot.png")
    stop(app.process)
    scanned = walk(json.loads(a11yd(sandbox, "scan", picture, "--format", "json", "--no-captions").stdout)["root"])
    (file := tmp_path / "page.html").write_text(
        a11yd(sandbox, "scan", picture, "--format", "html", "--no-captions").stdout
    )
    wanted = Counter(
        (ROLES.get(node["role"], node["role"]), node["name"])
        for node in scanned
        if node["name"] and node["role"] not in UNNAMED
    )
    assert len(wanted) > 5
    with opened(file) as page:
        assert wanted - Counter(accessible_nodes(page)) == Counter()
        assert axe_violations(page) == []
        origin = page.locator("#screen").bounding_box()
        for node in (node for node in scanned if node["role"] == "button" and node["name"]):
            box = page.get_by_role("button", name=node["name"], exact=True).first.bounding_box()
            assert [box["x"] - origin["x"], box["y"] - origin["y"], box["width"], box["height"]] == pytest.approx(
                node["box"], abs=1
            )


def test_markup_on_the_screen_stays_text_in_every_kind_of_node(tmp_path):
    words = "\"'></textarea></select><img src=x onerror=\"document.title='run'\">"
    roles = (
        "button checkbox radio switch tab link menuitem combobox slider textfield text heading icon image item progress"
    )
    nodes = [
        Node(role, Box(0, 20 * row, 90, 18), words, value=words, placeholder=words)
        for row, role in enumerate(roles.split())
    ]
    nodes.append(Node("textfield", Box(99, 0, 90, 90), words, frozenset({"multiline"}), words))
    tree = Node("window", Box(0, 0, 400, 400), children=tuple(nodes))
    (file := tmp_path / "page.html").write_text(as_html(words, tree, np.zeros((400, 400, 3), np.uint8)))
    with opened(file) as page:
        assert page.title() == words
        assert page.locator("img[onerror]").count() == 0
        assert page.locator("textarea").input_value() == words
        assert axe_violations(page) == []
