"""What is new is said once, and what only moves is not said."""

import time
from pathlib import Path

from harness import APPS, PHOTO
from PIL import Image

VIDEO = Path(__file__).parents[2] / "benchmarks/video.tcl"


def test_an_error_is_said_once_beside_a_clock_and_a_blinking_caret(user):
    app = user.open(APPS / "orchard.tcl", browse=False)
    app.ask("tick; .tabs select 1; focus .tabs.account.fieldTown")
    user.orca.hear("New screen")
    user.orca.rest(1)
    assert user.orca.rest(4) == ""
    app.ask(".status configure -text {The disk is full}")
    assert (user.orca.hear("disk is full") + user.orca.rest(2)).count("disk is full") == 1


def test_subtitles_are_said_once_and_a_video_is_not(user):
    film, script = user.sandbox.home / "film.ppm", user.sandbox.home / "player.tcl"
    Image.open(PHOTO).resize((1400, 900)).point(lambda shade: shade * 0.7).save(film)
    script.write_text(f"set picture {{{film}}}; source {{{VIDEO}}}")
    app = user.open(script, browse=False)
    time.sleep(2)
    assert user.orca.rest(3) == ""
    for line in ("Where did you leave the car?", "Behind the old station."):
        app.ask(f".screen itemconfigure subtitle -text {{{line}}}")
        assert (user.orca.hear(line[:-1], 15) + user.orca.rest(2)).count(line[:6]) == 1


def test_browsing_past_the_end_of_a_list_scrolls_it(user):
    app = user.open(APPS / "orchard.tcl")
    user.sandbox.xdotool("mousemove", "5", "7")
    user.press("l", hear="Alder")
    trees = app.ask("join $trees").split()
    for tree in trees[1:]:
        user.press("Down", hear=tree)
    user.press("Down", hear="Ready")
    for tree in trees[:-12:-1]:
        user.press("Up", hear=tree)
    assert app.ask("$list curselection") == "0"
    assert user.sandbox.xdotool("getmouselocation").startswith("x:5 y:7")


def test_browsing_past_the_end_of_a_page_scrolls_it_and_changes_nothing(user):
    app = user.open(APPS / "page.tcl")
    user.press("Home")
    said = " ".join(user.press("Down", hear=r"\S") for _ in range(21))
    meals = ["Brunch", "Lunch", "Snack", "Picnic", "Dinner", "Supper", "Dessert", "Banquet", "Barbecue"]
    assert [said.index(meal) for meal in meals] == sorted(said.index(meal) for meal in meals)
    assert "New screen" not in said
    assert set(app.ask("dict values [array get choice]").split()) == {"Never"}
