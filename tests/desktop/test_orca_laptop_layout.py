from harness import FORM

from a11yd.demo.sandbox import wait_until

LAPTOP_LAYOUT = True


def test_where_am_i_does_not_click(user):
    app = user.open(FORM)
    user.press("b", hear="Submit")
    user.press("Caps_Lock+Return", hear="Submit.*button")
    user.orca.rest(1)
    app.ask("update")
    assert app.printed == []


def test_review_keys_do_not_type_into_a_field(user):
    app = user.open(FORM)
    user.press("e", hear="Name")
    user.press("Return", hear="Editing")
    user.press("Caps_Lock+i", hear="Name")
    user.press("Caps_Lock+o", hear="Password")
    user.type("ok")
    wait_until(lambda: app.ask("set name") == "ok", "The field did not get just the typed text.", 5)


def test_where_am_i_in_an_open_menu_chooses_nothing(user):
    app = user.open(FORM)
    user.press("Home", "Right", hear="Units")
    user.press("Return", hear="Metric")
    user.press("Caps_Lock+Return", hear="Metric")
    assert app.ask(".status cget -text") == "Not sent yet"
    user.press("Down", hear="Imperial")


def test_orcas_click_opens_a_menu(user):
    user.open(FORM)
    user.press("Home", hear="File")
    user.press("Caps_Lock+7", hear="Clear form")
