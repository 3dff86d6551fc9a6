"""What the training lines say: interface words, messages in many languages, code, and strings that are no words."""

import gettext
import random
import re
import string
import sysconfig
from functools import cache
from pathlib import Path

from a11yd.vision.text.model_input import ALPHABET

from ..data import words

CATALOGUES = """kxmlgui5 kconfigwidgets5 mate-desktop mate-system-monitor libxfce4ui xfce4-terminal shared-mime-info
    iso_3166-1 gsettings-desktop-schemas glib20 coreutils apt bash""".split()
WESTERN = "de fr es it pt nl sv da".split()
OTHERS = "pl cs tr hu ro vi lt ru ru uk bg el zh_CN zh_TW ja ko ar he hi th ta".split()
SYMBOLS = "←→↑↓↔⇧⌘⏎▲▼▶◀▸▾✓✔✕✗☐★☆♥≡□■○◆∞√π∑≤≥≠≈½¼²³µ§¶¥™†‰☰⋮⚙♪"
UNITS = "B kB KB KiB MB MiB GB bytes px pt mm % ms s Hz kHz dB °C ° € items".split()


@cache
def _catalogues(language: str) -> list[dict[str, str]]:
    found = []
    for name in CATALOGUES:
        entries = vars(gettext.translation(name, "/usr/share/locale", [language], fallback=True)).get("_catalog", {})
        if pairs := {key.rpartition("\x04")[2]: text for key, text in entries.items() if key and isinstance(key, str)}:
            found.append(pairs)
    return found


@cache
def _messages(language: str) -> list[list[str]]:
    if language == "en":
        return [list(catalogue) for catalogue in _catalogues("de")]
    return [list(catalogue.values()) for catalogue in _catalogues(language)]


@cache
def _code() -> list[str]:
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    return [line for file in files for line in file.read_text().splitlines() if line.strip()]


def message(rng: random.Random, language: str) -> str:
    text = rng.choice(rng.choice(_messages(language)))
    return re.sub(r"%[\d$.l]*[sdu\d]|<[^>]*>|[_&]", lambda found: words.word(rng) * found[0].startswith("%"), text)


def _figure(rng: random.Random) -> str:
    n = rng.randint
    return rng.choice([
        words.number(rng), str(n(0, 10 ** n(1, 7))), f"{rng.uniform(-20, 999):.{n(0, 3)}f} {rng.choice(UNITS)}",
        f"{n(0, 10**7):,}", ".".join(str(n(0, 255)) for _ in range(n(2, 4))), f"{n(1, 12)}/{n(1, 31)}/{n(0, 99):02}",
        f"{n(0, 1 << 32):x}", f"#{n(0, 1 << 24):06X}", f"{n(1, 4000)} {rng.choice('x×')} {n(1, 4000)}", f"{n(0, 100)}%",
        f"{rng.choice('$£€+-±')}{n(0, 999)},{n(0, 99):02}", f"F{n(1, 12)}", f"Ctrl+{rng.choice(words.KEYS)}",
        f"{words.title(rng, 1)} {n(0, 20)}", f"{n(0, 23):02}:{n(0, 59):02}:{n(0, 59):02}",
    ])  # fmt: skip


def _nonsense(rng: random.Random) -> str:
    """So that the reader reads what is there, and does not mend typos."""
    letters = rng.choice([ALPHABET[1:], string.ascii_letters + string.digits, string.ascii_lowercase + "  "])
    typo = list(words.sentence(rng, 2))
    typo.insert(rng.randrange(1, len(typo)), rng.choice([typo.pop(rng.randrange(1, len(typo))), "", *letters]))
    return rng.choice(["".join(rng.choices(letters, k=rng.randint(1, 12))), "".join(typo)])


def text(rng: random.Random) -> str:
    makers = {
        lambda: message(rng, "en"): 26,
        lambda: message(rng, rng.choice(WESTERN)): 6,
        lambda: message(rng, rng.choice(OTHERS)): 6,
        lambda: words.action(rng) + rng.choice(["", "", "", "...", "…"]): 8,
        lambda: words.title(rng, 3) + rng.choice(["", "", ":", "…"]): 12,
        lambda: words.content(rng): 4,
        lambda: rng.choice([*words.prose(rng, 1), rng.choice(_code()), rng.choice(_code())]): 9,
        lambda: _figure(rng): 12,
        lambda: _nonsense(rng): 9,
        lambda: rng.choice([words.shortcut(rng), rng.choice(words.MENUS)]): 3,
        lambda: rng.choice([rng.choice(words.KEYS), rng.choice(ALPHABET[2:])]): 7,
        lambda: rng.choice("•●*") * rng.randint(1, 12): 1,
        lambda: rng.choice(SYMBOLS) + rng.choice(["", " " + words.title(rng)]): 2,
    }
    return excerpt(rng.choices(list(makers), list(makers.values()))[0](), rng) or text(rng)


def excerpt(whole: str, rng: random.Random) -> str:
    parts = whole.split()
    first = rng.randrange(len(parts)) if len(parts) > 6 and rng.random() < 0.6 else 0
    line = " ".join(parts[first : first + rng.randint(2, 6)])[:40].strip()
    return line.upper() if rng.random() < 0.03 else line
