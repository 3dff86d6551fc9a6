from harness import FORM

from a11yd.demo.sandbox import wait_until

# By key code: xdotool would add Num Lock to reach some keypad names.
CURRENT_LINE, NEXT_LINE, CURRENT_WORD, CLICK, WHERE_AM_I = "80", "81", "84", "106", "104"


def test_where_am_i_and_braille(user):
    app = user.open(FORM)
    user.press("x", hear="Send me news")
    assert any("Send me news" in line and "check box" in line for line in user.orca.braille[-4:])
    user.press(WHERE_AM_I, hear="Send me news.*check box.*not checked")
    assert app.ask("set news") == "0"


def test_flat_review_and_orcas_click_with_browse_mode_off(user):
    app = user.open(FORM, browse=False)
    user.press(CURRENT_LINE, hear="File.*Units")
    user.find(NEXT_LINE, "Send me news")
    user.press(CLICK)
    wait_until(lambda: app.ask("set news") == "1", "Orca's click missed.", 5)


def test_learn_mode_neither_clicks_nor_types(user):
    app = user.open(FORM)
    user.press("x", hear="Send me news")
    user.press("Insert+h", hear="learn mode")
    user.press("Return", "space")
    user.press("Escape", hear="Exiting learn mode")
    assert app.ask("set news") == "0"


def test_where_am_i_in_an_open_menu_chooses_nothing(user):
    app = user.open(FORM)
    app.ask("bind Menu <KP_Enter> [bind Menu <Return>]")
    user.press("Home", "Right", hear="Units")
    user.press("Return", hear="Metric")
    user.press(WHERE_AM_I, hear="Metric")
    assert app.ask(".status cget -text") == "Not sent yet"
