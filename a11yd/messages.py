"""a11yd's own words, through gettext. Values go in by name, so that a translation can move them."""

import gettext
import os
import sys
from pathlib import Path

DOMAIN = "a11yd"
OWN_DATA = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")  # platformdirs would slow `a11yd do`
FOLDERS = (OWN_DATA / "locale", Path(sys.prefix) / "share/locale", Path("/usr/share/locale"))

_catalogue = gettext.translation(
    DOMAIN, next((folder for folder in FOLDERS if gettext.find(DOMAIN, folder)), None), fallback=True
)


def tr(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue.ngettext(one, many, count).format(count=count, **values)
