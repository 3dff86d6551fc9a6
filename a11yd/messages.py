"""a11yd's own words, through gettext. Values go in by name, so that a translation can move them."""

import gettext
import sys
from pathlib import Path

from platformdirs import user_data_path

DOMAIN = "a11yd"
FOLDERS = (user_data_path() / "locale", Path(sys.prefix) / "share/locale", Path("/usr/share/locale"))

_catalogue = gettext.translation(
    DOMAIN, next((folder for folder in FOLDERS if gettext.find(DOMAIN, folder)), None), fallback=True
)


def tr(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue.ngettext(one, many, count).format(count=count, **values)
