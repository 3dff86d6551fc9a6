"""Words and icon names for generated screens."""

import random
from functools import cache
from pathlib import Path


def _listed(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()]


MENUS = _listed("""File Edit View Go Search Insert Format Tools Options Settings Window Help Project Image Layer
    Bookmarks Run Debug Build Play Media Audio Session Actions Game Commands Datei Bearbeiten Fichier Aide""")
ACTIONS = _listed("""OK Cancel Apply Close Save Open Help Yes No Add Remove Delete Edit Next Back Finish Browse...
    Reset Submit Send Start Stop Quit Exit Retry Continue Import Export Print Refresh Connect Sign_in Log_in New Copy
    Paste Cut Undo Redo Find Clear Select_all Save_as... Defaults Properties Preferences About Update Install Rename
    Choose... Up Down Run Done Skip Accept Preview Abbrechen Annuler Guardar Öffnen""")
NOUNS = _listed("""name file folder size type date colour font user address email server port path title language
    theme width height volume speed quality format mode level location status account network display sound text
    general advanced appearance history keyboard mouse window toolbar page line image layout options privacy plugins
    device output input editor backup cache delay interval margin filter profile message comment value city phone
    country notes author version encoding spacing cursor background password project branch track channel scale""")
VERBS = _listed("""show hide use enable disable allow remember keep open save check ask include ignore always
    automatically start highlight sort display confirm play send load wrap select""")
JOINERS = _listed("the a of on in to for with when and at is not all this from by before after")
KEYS = _listed("""0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 + - * / = . , % ( ) < > << >> ... ? x X A B C D E F I U Q W
    ± × ÷ √ π sin cos tan log ln exp Del Esc CE 00 x² 1/x mod # @ ^ & !""")
ICONS = _listed("""document-new document-open document-save document-save-as document-print document-properties
    document-print-preview edit-copy edit-cut edit-paste edit-undo edit-redo edit-find edit-find-replace edit-delete
    edit-clear edit-select-all go-next go-previous go-up go-down go-home go-first go-last go-jump view-refresh
    view-fullscreen zoom-in zoom-out zoom-original zoom-fit-best list-add list-remove process-stop window-close
    media-playback-start media-playback-pause media-playback-stop media-record media-skip-forward media-seek-backward
    format-text-bold format-text-italic format-text-underline format-justify-left format-justify-center
    format-justify-right format-indent-more folder folder-new user-trash user-home help-browser preferences-system
    dialog-information dialog-warning dialog-error dialog-password mail-message-new mail-forward bookmark-new
    system-search system-lock-screen system-run computer printer drive-harddisk network-server audio-volume-high
    text-x-generic image-x-generic x-office-calendar utilities-terminal open-menu view-more view-list view-grid
    insert-image insert-link object-rotate-left application-exit contact-new emblem-favorite tab-new pan-down""")


@cache
def _dictionary() -> list[str]:
    return [word for word in Path("/usr/share/dict/words").read_text().split() if "'" not in word and len(word) < 11]


def word(rng: random.Random) -> str:
    return rng.choice(NOUNS if rng.random() < 0.6 else _dictionary())


def title(rng: random.Random, most: int = 2) -> str:
    text = " ".join(word(rng) for _ in range(rng.randint(1, most)))
    return rng.choices([text.capitalize(), text.title(), text, text.upper()], [12, 4, 2, 1])[0]


def action(rng: random.Random) -> str:
    verb = rng.choice(ACTIONS)
    return rng.choices([verb, f"{verb.rstrip('.')} {word(rng)}", title(rng, 3), rng.choice(KEYS)], [9, 3, 3, 1])[0]


def sentence(rng: random.Random, length: int) -> str:
    rest = [rng.choice(JOINERS) if rng.random() < 0.35 else word(rng) for _ in range(length)]
    return " ".join([rng.choice(VERBS).capitalize(), *rest])


def number(rng: random.Random) -> str:
    n = rng.randint
    return rng.choice([
        f"{n(0, 9)}", f"{n(0, 200)}", f"{n(0, 99)}.{n(0, 99)}", f"{n(1, 999)} {rng.choice(['kB', 'px', 'ms', '%'])}",
        f"{n(1990, 2030)}-{n(1, 12):02}-{n(1, 28):02}", f"{n(0, 23)}:{n(0, 59):02}",
    ])  # fmt: skip


def content(rng: random.Random) -> str:
    """What a field or a cell might hold."""
    a, b = word(rng), word(rng)
    return rng.choice([title(rng), title(rng, 3), a, number(rng), f"/{a}/{b}", f"{a}@{b}.org", f"{a}.txt"])


def prose(rng: random.Random, lines: int) -> list[str]:
    """Lines of a document or of a program."""
    if rng.random() < 0.6:
        return [sentence(rng, rng.randint(1, 12)) + "." if rng.random() < 0.85 else "" for _ in range(lines)]
    forms = ["{} = {}({})", "if ({} > {}) {{ {} }}", "# {} {} {}", "$ {} --{} {}", "}}", "", "+{}: {}, {};",
             "------- {}/__{}__ -------", ">>> {}_{}[{}]", "-rw-r--r-- 1 {} {} {}",
             '"{}": "<{}>", {}', "{}@{}:~$"]  # fmt: skip
    return [rng.choice(forms).format(word(rng), word(rng), number(rng)) for _ in range(lines)]


def shortcut(rng: random.Random) -> str:
    return rng.choice(["Ctrl+", "Ctrl+", "Ctrl+Shift+", "Alt+"]) + rng.choice("ABCDEFGHLNOPQRSTVWXZ")
