import signal
import time
from contextlib import closing

from harness import CONTROLS, FILES, FORM, a11yd
from Xlib.display import Display

from a11yd.demo.sandbox import wait_until


def test_the_app_keeps_its_keys_until_browse_mode_is_on(user):
    app = user.open(CONTROLS, browse=False)
    user.press("x", "Down", "Return")
    assert app.ask("set keys").split()[-3:] == ["x", "Down", "Return"]

    user.press("super+alt+b", hear="Browse mode on")
    app.ask("focus .city; set keys {}")
    user.press("q", "5", "Delete", "BackSpace", "Down", "period", "Escape")
    assert app.ask("set keys") == "Escape"
    assert app.ask(".city get") == "Paris"


def test_choose_from_a_combo_box(user):
    app = user.open(CONTROLS)
    user.press("End", "c", hear="Device.*combo box")
    user.press("Return", hear="Speakers")
    user.press("Down", hear="Headphones")
    user.press("Return", hear="Device.*Headphones")
    assert app.ask("set device") == "Headphones"


def test_escape_closes_a_menu_and_no_modifier_sticks(user):
    app = user.open(FORM)
    user.press("Home", hear="File")
    user.press("Return", hear="Clear form")
    user.press("shift+Tab", hear="Quit")
    user.press("q", "c")  # either would choose an item, if the menu got it
    user.press("Escape", hear="File")
    user.press("e", hear="Name")
    user.press("Return", hear="Editing")
    user.type("lower")
    wait_until(lambda: app.ask("set name") == "lower", "The text did not arrive in lower case.", 5)


def test_a_menu_gets_no_key_after_num_lock_is_pressed_in_it(user):
    app = user.open(FORM)
    user.press("Home", hear="File")
    user.press("Return", hear="Clear form")
    user.press("Num_Lock", "q", "Num_Lock", "q")  # which would choose Quit
    user.press("Down", hear="Quit")
    user.press("Escape", hear="File")
    assert app.process.poll() is None


def test_modifiers_released_early_in_a_menu_do_not_stay_down(user):
    user.open(FORM)
    user.press("Home", hear="File")
    user.press("Return", hear="Clear form")
    chord = ["Super_L", "Alt_L", "b"]
    user.sandbox.xdotool(*(word for verb in ("keydown", "keyup") for key in chord for word in (verb, key)))
    user.orca.hear("Browse mode off")
    with closing(Display(user.sandbox.environment["DISPLAY"])) as display:
        wait_until(lambda: not any(display.query_keymap()), "A key stayed down.", 5)


def test_a_motif_menu_that_takes_the_x_focus_is_followed(user):
    user.start("nedit")
    user.enter()
    user.press("Home", hear="File")
    user.press("Return", hear="New")
    user.press("Escape", hear="File")


def test_arrows_change_a_slider(user):
    app = user.open(CONTROLS)
    assert "40" in user.find("Tab", "slider")
    user.press("Return", hear="arrow keys")
    said = user.press("Right", hear=r"4[3-8]")
    assert app.ask("set volume") in said
    user.press("Return", hear="Browse mode")


def test_typing_goes_to_the_end_of_a_field_even_at_once(user):
    app = user.open(CONTROLS)
    user.press("e", hear="City.*Paris")
    user.press("Return", "i", "a", "n")
    wait_until(lambda: app.ask(".city get") == "Parisian", "The text did not arrive whole.", 5)


def test_a_list_item_says_that_it_is_not_selected_until_it_is_clicked(user):
    app = user.open(CONTROLS)
    user.press("l", hear="Chime")
    user.press("Down", hear="Drum.*not selected")
    assert app.ask(".sounds curselection") == "0"
    user.press("Return", hear="Drum, list item, selected")
    assert app.ask(".sounds curselection") == "1"


def test_a_click_is_not_repeated_and_the_pointer_goes_back(user):
    app = user.open(CONTROLS)
    user.sandbox.xdotool("mousemove", "5", "7")
    user.press("b", hear="Play sound")
    user.press("Return", hear="Nothing changed")
    assert app.ask("set played") == "1"
    assert user.sandbox.xdotool("getmouselocation").startswith("x:5 y:7")


def test_the_place_is_kept_when_the_layout_shifts(user):
    app = user.open(FORM)
    user.press("x", hear="Send me news")
    app.ask("grid configure .name -pady 40; update")
    assert user.orca.rest(2) == ""
    user.press("space", hear="checked")
    assert app.ask("set news") == "1"


def test_no_click_when_the_row_has_changed(user):
    app = user.open(FILES)
    user.press("b", hear="Delete")
    app.ask(".name0 configure -text thesis.pdf; .name1 configure -text notes.txt; update")
    user.press("Return", hear="Not clicked. The window changed")
    assert app.ask("set deleted") == ""
    user.press("Return", hear="Nothing changed")
    assert app.ask("set deleted") == "thesis.pdf"


def test_a_second_enter_does_not_delete_the_row_that_moved_up(user):
    app = user.open(FILES)
    app.ask(".delete0 configure -command {lappend deleted [.name0 cget -text]; .name0 configure -text thesis.pdf}")
    user.press("Home", "b", hear="Delete")
    user.press("Return", "Return", hear="Not clicked")
    assert app.ask("set deleted") == "notes.txt"


def test_text_typed_while_a_field_is_slow_to_open_presses_nothing(user):
    app = user.open(FORM)
    user.press("e", hear="Name")
    # The click waits for Shift to go up, and meanwhile comes the key for "previous button".
    user.sandbox.xdotool("keydown", "Return", "keydown", "Shift_L", "keyup", "Return", "key", "b")
    time.sleep(0.6)
    user.sandbox.xdotool("keyup", "Shift_L")
    user.orca.hear("Editing")
    user.type("ok")
    wait_until(lambda: app.ask("set name") == "Bok", "The field was left.", 5)


def test_no_click_through_another_window(user):
    app = user.open(FILES)
    user.press("b", hear="Delete")
    x, y = (int(app.ask(f"winfo root{axis} .delete0")) for axis in "xy")
    cover = user.sandbox.home / "cover.tcl"
    cover.write_text(
        f"wm overrideredirect . 1; wm geometry . 120x40+{x}+{y}; bind . <1> exit; update; close [open up w]"
    )
    other = user.start("wish", cover)
    wait_until((user.sandbox.home / "up").exists, "The cover did not appear.")
    user.press("Return", hear="Not clicked")
    assert app.ask("set deleted") == ""
    assert other.poll() is None


def test_do_works_as_the_keys_do(user):
    app = user.open(FORM, browse=False)
    for action, words in [("browse-on", "Browse mode on"), ("next-checkbox", "Send me news"), ("activate", "checked")]:
        assert a11yd(user.sandbox, "do", action).returncode == 0
        user.orca.hear(words)
    assert app.ask("set news") == "1"
    assert "no action 'dance'" in a11yd(user.sandbox, "do", "dance").stderr


def test_a_blank_window_is_called_blank(user):
    blank = user.sandbox.home / "blank.tcl"
    blank.write_text("wm title . Empty")
    user.open(blank)
    assert "The window is blank" in user.greeting


def test_a_password_prompt_in_a_terminal_gets_the_password_role(user):
    user.start("xterm", "-fa", "DejaVu Sans Mono", "-fs", "11", "-e", "printf 'Connecting\\nPassword: '; read line")
    assert "password text" in user.enter(browse=False)


def test_a_stopped_daemon_gives_the_keyboard_back(user, daemon):
    app = user.open(CONTROLS)
    app.ask("set keys {}")
    daemon.send_signal(signal.SIGSTOP)
    try:
        user.type("abc")
        wait_until(lambda: app.ask("set keys") == "a b c", "The keyboard stayed frozen.", 5)
    finally:
        daemon.send_signal(signal.SIGCONT)
    time.sleep(1)
    user.press("End", hear="Play sound")


def test_a_second_daemon_is_refused(user):
    assert a11yd(user.sandbox, "run").stderr == "Error: a11yd is already running.\n"
