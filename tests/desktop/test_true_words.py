"""Each change of words is spoken, as a change, and none is passed over."""

import re

import pytest

CHANGES = [
    ("Balance: 50", "Balance: -50", "-50"),
    ("Total 1.50", "Total 150", "150"),
    ("Player A wins", "Player B wins", "B wins"),
    ("The disk is now ready", "The disk is not ready", "not ready"),
    ("Running", "Failed", "Failed"),
]
STATUS = """
wm title . Status
pack [label .other -text Failed] [label .line -width 30] [button .go -text Refresh] -padx 30 -pady 12
"""
LICENCE = """
wm title . Licence
pack [button .agree -text Agree] -side bottom
pack [label .title -text "Please read this"] -side top
pack [scrollbar .bar -command {.terms yview}] -side right -fill y
pack [text .terms -width 44 -height 7 -font {Sans -15} -yscrollcommand {.bar set}]
for {set number 1} {$number <= 18} {incr number} {.terms insert end "Rule $number binds each buyer.\\n"}
.terms configure -state disabled
"""


@pytest.mark.parametrize(("before", "after", "words"), CHANGES)
def test_a_small_change_is_spoken_whether_the_app_or_a_click_makes_it(user, before, after, words):
    app = user.open_tk(f"{STATUS}\n.line configure -text {{{before}}}")
    user.press("b", hear="Refresh")
    app.ask(f".line configure -text {{{after}}}")
    user.orca.hear(words, 5)
    app.ask(f".line configure -text {{{before}}}; .go configure -command {{.line configure -text {{{after}}}}}")
    user.orca.rest(1.2)
    assert "Nothing changed" not in user.press("Return", hear=words)


def test_no_line_of_a_long_text_is_scrolled_away_unheard(user):
    user.open_tk(LICENCE)
    said = user.press("Home", hear="Please read")
    while "Agree" not in said and len(said) < 3000:
        said += " " + user.press("Down", hear=r"\S")
    assert list(dict.fromkeys(map(int, re.findall(r"Rule (\d+)", said)))) == list(range(1, 19))


def test_a_label_whose_words_change_is_not_spoken_as_the_focus(user):
    app = user.open_tk(STATUS + ".line configure -text Waiting", browse=False)
    app.ask("bind . <F2> {.line configure -text Waiting. -foreground red}")
    assert "label" not in user.press("F2", hear="Waiting") + user.orca.rest(0.7)


def test_a_label_that_only_takes_another_colour_is_a_doubtful_focus(user):
    app = user.open_tk(STATUS + ".line configure -text Waiting", browse=False)
    app.ask("bind . <F2> {.line configure -foreground red}")
    user.press("F2", hear="Waiting.*focus uncertain")


def open_question(user, size, colours=""):
    terminal = ["env", f"NEWT_COLORS={colours}", "xterm", "-fa", "DejaVu Sans Mono", "-fs", size]
    user.start(*terminal, "-e", "whiptail", "--yesno", "Go on now?", "7", "30", "--no-button", "Cancel")
    user.enter(browse=False)


def test_the_marked_button_is_spoken_though_the_backdrop_has_the_marks_colour(user):
    open_question(user, "11", "root=,red")
    for marked, other in [("Cancel", "Yes"), ("Yes", "Cancel")] * 2:
        assert other not in user.press("Tab", hear=marked)


def test_a_move_of_the_mark_is_never_silent(user):
    open_question(user, "16")
    user.press("Tab", "Tab", hear="Yes")
    assert "Yes" not in user.press("Tab", hear="Cancel|focus uncertain")


@pytest.mark.parametrize("widget", ["button", "ttk::button"])
def test_a_button_of_two_lines_stays_one_once_it_is_pressed(user, widget):
    buttons = f'[{widget} .b -text "Delete\\nAccount"] [{widget} .c -text Close]'
    user.open_tk(f"wm title . Profile; pack {buttons} -padx 60 -pady 20")
    user.press("End", "Home", hear="Delete Account")
    user.press("Return", hear="Nothing changed")
    user.press("Down", hear="Close")
    user.press("Up", hear="Delete Account.* button")


def test_digits_and_dots_are_read_as_they_are(user):
    buttons = '[button .a -text "Sans 9"] [button .b -text "Track 2"] [label .c -text "Type cd.."]'
    user.open_tk(f"wm title . Words; pack {buttons} -padx 60 -pady 12")
    assert re.search(r"Sans 9.*Track 2.*cd\.\.(?!\.)", user.press("a", hear="cd") + user.press("End", hear="cd"))
