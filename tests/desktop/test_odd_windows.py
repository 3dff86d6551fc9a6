"""Windows that are not wholly in view, or are of an odd size. stress/windows.py has one of 8K."""

from contextlib import closing
from functools import partial

from harness import CONTROLS, TkApp, run
from Xlib.display import Display

from a11yd.demo.sandbox import Sandbox, wait_until

DESKTOP = partial(Sandbox, "2000x800")


def click_play(user, app):
    user.do("find", "Play sound", hear="Play sound")
    user.press("Return")
    wait_until(lambda: app.ask("set played") == "1", "The button was not clicked.", 15)


def move_frame(sandbox, x):
    """Past the window manager, which keeps a part of each window on the screen."""
    with closing(Display(sandbox.environment["DISPLAY"])) as display:
        window = display.create_resource_object("window", int(sandbox.xdotool("getactivewindow")))
        (frame := window.query_tree().parent).change_attributes(override_redirect=True)
        frame.configure(x=x, y=100)
        display.sync()


def enter_again(user, app):
    app.ask("toplevel .other; wm title .other Other; pack [label .other.l -text Elsewhere]; update")
    user.orca.hear("Other.*Browse mode")
    app.ask("destroy .other")
    return user.orca.hear("Sound settings.*Browse mode|off the screen")


def test_a_window_that_is_partly_or_wholly_off_the_screen_is_explained(user):
    app = user.open(CONTROLS)
    assert "off the screen" not in user.greeting
    user.sandbox.xdotool("getactivewindow", "windowmove", "--sync", "--", "100", "-130")
    assert "Part of this window is off the screen" in enter_again(user, app)
    click_play(user, app)
    move_frame(user.sandbox, 2500)
    assert "The window is off the screen" in enter_again(user, app)
    move_frame(user.sandbox, 100)
    user.orca.hear("3 list items.*Browse mode on")


def test_a_covered_part_is_explained_and_the_cover_is_not_read(user):
    script = user.sandbox.home / "cover.tcl"
    script.write_text("wm title . Cover; pack [button .b -text {Secret words}] -fill both -expand 1")
    cover = TkApp(user.sandbox, script)
    user.processes.append(cover.process)
    user.enter()
    app = user.open(CONTROLS)
    x, y = app.ask("list [winfo rootx .] [expr [winfo rooty .test] - 20]").split()
    cover.ask(f"wm geometry . 400x80+{x}+{y}; wm attributes . -topmost 1; update")
    user.orca.rest(1)
    assert "Another window covers part of this one" in enter_again(user, app)
    everything = user.press("a", hear="Device")
    assert "Secret" not in everything
    assert "Play sound" not in everything
    cover.process.kill()
    user.orca.hear("Play sound")
    click_play(user, app)


def test_a_window_of_one_pixel_is_called_blank(user):
    script = user.sandbox.home / "dot.tcl"
    script.write_text("wm title . Dot; wm minsize . 1 1; wm geometry . 1x1")
    user.open(script)
    assert "The window is blank" in user.greeting
    user.press("Return", hear="Not clicked")


def test_a_window_on_a_second_monitor_is_read_and_clicked(user):
    run(user.sandbox, "xrandr", "--setmonitor", "left", "1000/260x800/210+0+0", "screen")
    run(user.sandbox, "xrandr", "--setmonitor", "right", "1000/260x800/210+1000+0", "none")
    app = user.open(CONTROLS, setup="wm geometry . +1400+200")
    assert int(app.ask("winfo rootx .")) > 1000
    click_play(user, app)
