"""Tables, paragraphs, panels, groups and captions, as Orca speaks them."""

import json

from harness import APPS, CONTROLS, a11yd, screenshot

from a11yd.demo.sandbox import wait_until

LIBRARY, ALBUM = APPS / "library.tcl", APPS / "album.tcl"
CAPTIONS = True


def test_a_paragraph_is_one_stop(user):
    user.open(LIBRARY)
    user.press("End", "Home", hear="Books that are .* end of the month")


def test_a_table_is_read_by_row_with_its_headers(user):
    app = user.open(LIBRARY)
    user.press("t", hear="Title")
    user.press("Down", hear="Emma.*Austen.*1815")
    user.press("Right", hear="Author.*Austen")
    user.press("Down", hear="Dracula.*Stoker.*1897")
    assert "Title" not in user.press("Return", hear="Dracula, cell, selected"), "Orca left the browse cursor."
    assert app.ask(".books selection") == "Dracula"


def test_a_titled_panel_is_named_on_entering(user):
    user.open(LIBRARY)
    user.press("Home", hear="Books")
    user.press("r", hear="(?<!-)Delivery panel.*Paper")
    user.press("Down", hear="Audio")
    user.press("KP_Enter", hear="2 of 3")


def test_where_am_i_counts_a_lists_items(user):
    user.open(CONTROLS)
    user.press("l", "Down", hear="Drum")
    user.press("KP_Enter", hear="2 of 3")


def test_a_picture_and_its_words_are_one_stop_whose_caption_comes_later(user):
    app = user.open(ALBUM)
    assert "Guess" not in user.press("g", hear="Garden visitor")
    user.orca.hear(r"Guess: [A-Z]\w* \w+", 180)
    user.press("Down", hear="Share")
    user.press("Up", hear="Garden visitor.*Guess: ")
    user.press("Return")
    wait_until(lambda: app.ask("set opened") == "1", "The words were not clicked.", 10)


def test_a_scan_captions_pictures_and_works_without_the_model(user, sandbox):
    user.open(ALBUM, browse=False)
    file = sandbox.home / "album.png"
    screenshot(sandbox).save(file)

    def scan(*options):
        done = a11yd(sandbox, "scan", file, "--format", "json", *options)
        assert done.returncode == 0
        group = json.loads(done.stdout)["root"]["children"][0]
        assert (group["name"], group["children"][0]["role"]) == ("Garden visitor", "image")
        return group["children"][0].get("description", ""), done.stderr

    user.close_apps()
    caption, complaint = scan()
    assert (caption[:7], caption[-1], complaint) == ("Guess: ", ".", "")
    assert scan("--no-captions") == ("", "")
    (sandbox.home / ".config/a11yd").mkdir(exist_ok=True)
    (sandbox.home / ".config/a11yd/settings.toml").write_text('caption_model = "nobody/nothing"')
    caption, complaint = scan()
    assert caption == ""
    assert "nobody/nothing is not fetched" in complaint
