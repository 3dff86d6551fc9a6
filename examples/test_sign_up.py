"""Drives a Tk form, which has no accessibility tree, on a private desktop. Run it with pytest."""

from importlib.resources import files

import pytest

import a11yd


@pytest.fixture
def app():
    with a11yd.launch(["wish", files("a11yd.demo") / "form.tcl"], private=True) as app:
        yield app


def test_signing_up(app):
    app.click("Name")
    app.type("Robin")
    app.click("Send me news")
    app.click("Submit")

    app.find("Thank you, your form was sent")
    assert app.find("Name").value == "Robin"
    assert "checked" in app.find("Send me news").states


def test_the_audit_finds_that_it_has_no_tree(app):
    assert [finding.rule for finding in app.audit().violations] == ["no-tree"]
