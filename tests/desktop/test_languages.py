import subprocess

import pytest
from harness import APPS, SYSTEM_PYTHON

WORDS = APPS / "gtk_words.py"


@pytest.mark.parametrize(
    "words",
    [
        ("Όνομα χρήστη", "Απομνημόνευση", "Αποθήκευση", "Ακύρωση"),
        ("Użytkownik", "Préférences générales", "Größe ändern", "Mở tập tin"),
        ("用户名", "记住设置", "ファイルを開く", "キャンセル"),
    ],
    ids=["Greek", "Latin", "Chinese and Japanese"],
)
def test_read_with_no_setting(user, words):
    user.start(SYSTEM_PYTHON, WORDS, *words)
    assert "unreadable" not in user.orca.hear("Browse mode")
    said = user.do("list-controls", hear="button")
    assert "{}, text field. {}, check box, not checked. {}, button. {}, button".format(*words) in said


def test_another_script_is_called_unreadable_with_the_way_to_fix_that(user):
    user.start(SYSTEM_PYTHON, WORDS, "Имя пользователя", "Запомнить пароль", "Нет", "Cancel")
    user.orca.hear("unreadable Cyrillic text.*such as ru.*make languages")
    user.do("list-controls", hear="unreadable, check box.*unreadable, button, Cyrillic text. Cancel, button")


def test_right_to_left_order(user):
    app = user.start(
        SYSTEM_PYTHON, WORDS, "שם משתמש", "זכור את הסיסמה", "שמור קובץ", "ביטול", "rtl", stdout=subprocess.PIPE
    )
    user.enter()
    user.press("Home", "Tab", hear="unreadable.*entry")
    user.press("Tab", hear="unreadable check box")
    user.press("Tab", hear="button")
    user.press("Return", hear="Nothing changed")
    assert app.stdout.readline() == "0\n"
