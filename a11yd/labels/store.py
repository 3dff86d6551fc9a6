"""The file of labels, and the exported files that users share. Both have one format."""

import base64
import contextlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.labels import LONGEST_NAME, PICTURE_SIZE, Fingerprint, Label, Scheme
from ..schema.roles import Role
from ..system import files

VERSION = 1
FIELDS = {"app": str, "name": str, "role": str, "words": str, "picture": str, "beside": str, "rank": int, "count": int,
          "is_unique": bool, "screen": list}  # fmt: skip


def labels_file() -> Path:
    return user_data_path("a11yd") / "labels.json"


def load(file: Path) -> list[Label]:
    if not (text := files.read(file) or "").strip():
        return []
    try:
        return _parsed(json.loads(text))
    except json.JSONDecodeError as error:
        cause = tr("it is not JSON, at line {line}", line=error.lineno)
    except (A11ydError, ValueError, RecursionError) as error:
        cause = str(error)
    raise A11ydError(tr("Cannot read the labels in {file}: {cause}.", file=file, cause=cause))


def as_text(labels: Sequence[Label]) -> str:
    """One label a line."""
    lines = ",\n".join(json.dumps(_row(label), ensure_ascii=False) for label in labels)
    return f'{{"version": {VERSION}, "labels": [\n{lines}\n]}}\n'


def _row(label: Label) -> dict[str, Any]:
    """A label with no `scheme` has the first, so a file from before there were two is saved as it was."""
    row = {"app": label.app, "name": label.name, **asdict(label.fingerprint)}
    row["picture"] = base64.b64encode(label.fingerprint.picture).decode()
    if label.fingerprint.scheme == Scheme.LETTERS_ONLY:
        del row["scheme"]
    return row


@contextlib.contextmanager
def editing() -> Iterator[list[Label]]:
    """The list is on the disk when the block ends. A file that cannot be read is never replaced."""
    with files.locked(file := labels_file()):
        labels = load(file)
        yield labels
        files.write(file, as_text(labels))


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME or any(
        "\x7f" <= c < "\xa0" or c < " " or "\ud800" <= c < "\ue000" for c in name
    ):
        raise A11ydError(tr("a label needs from 1 to {most} printable characters", most=LONGEST_NAME))
    return name


def _parsed(stored: Any) -> list[Label]:
    if not isinstance(stored, dict) or "version" not in stored:
        raise A11ydError(tr("it is not a file of labels"))
    if (found := stored["version"]) not in (VERSION, str(VERSION)):
        raise A11ydError(tr("it has version {found!r}, and this a11yd reads version {own}", found=found, own=VERSION))
    if not isinstance(rows := stored.get("labels"), list):
        raise A11ydError(tr("it is not a file of labels"))
    return [_label(number, row) for number, row in enumerate(rows, 1)]


def _label(number: int, row: Any) -> Label:
    def wrong(key: str) -> A11ydError:
        return A11ydError(tr("label {number} has a wrong or missing {key}", number=number, key=key))

    for key, kind in FIELDS.items():
        if not isinstance(row, dict) or type(row.get(key)) is not kind:
            raise wrong(key)
    try:
        name, picture = clean_name(row["name"]), base64.b64decode(row["picture"])
    except A11ydError as error:
        raise A11ydError(tr("label {number} has a wrong name: {cause}", number=number, cause=error)) from None
    except ValueError:
        raise wrong("picture") from None
    if len(picture) not in (0, PICTURE_SIZE):
        raise wrong("picture")
    if not 0 <= row["rank"] < row["count"]:
        raise wrong("rank")
    if not all(isinstance(word, str) for word in row["screen"]):
        raise wrong("screen")
    if (role := row["role"].strip().lower()) not in list(Role):
        raise wrong("role")
    if (scheme := row.get("scheme", Scheme.LETTERS_ONLY)) not in list(Scheme):
        raise wrong("scheme")
    json.dumps(row, ensure_ascii=False).encode()  # refuses half a character, which could not be saved again
    row = row | {"role": Role(role), "scheme": Scheme(scheme), "picture": picture, "screen": tuple(row["screen"])}
    return Label(row["app"], name, Fingerprint(**{field.name: row[field.name] for field in fields(Fingerprint)}))
