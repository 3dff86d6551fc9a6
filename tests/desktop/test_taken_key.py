from contextlib import closing

from harness import FORM, TkApp
from Xlib import X
from Xlib.display import Display


def test_a_toggle_that_another_program_has_is_reported_aloud(sandbox, orca, daemon):
    with closing(Display(sandbox.environment["DISPLAY"])) as display:
        code = display.keysym_to_keycode(ord("b"))
        display.screen().root.grab_key(code, X.Mod4Mask | X.Mod1Mask, False, X.GrabModeAsync, X.GrabModeAsync)
        display.sync()
        TkApp(sandbox, FORM)
        assert "a11yd do" in orca.hear("cannot have the key Super Alt B")
