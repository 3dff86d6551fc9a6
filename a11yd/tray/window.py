"""The settings window. It is made from the list of options, so it has them all."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QSpinBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from .. import settings
from ..messages import tr
from ..schema.commands import COMMANDS
from ..schema.errors import A11ydError
from ..settings import chords
from ..settings.options import OPTIONS, PER_APP

CHOICES: dict[object, str] = {
    None: tr("As for all apps"), True: tr("Yes"), False: tr("No"), "auto": tr("Auto"), "always": tr("Always"),
    "never": tr("Never"), "brief": tr("Brief"), "normal": tr("Normal"), "verbose": tr("Verbose"),
}  # fmt: skip

MOST_ROWS = 8

Show = Callable[[Any], None]


def complain(parent: QWidget | None, error: A11ydError) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, tr("Not saved"), str(error), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


class SettingsWindow(QDialog):
    """It has a page for all apps, one for a single app, and one for the keys."""

    def __init__(self, apps: Sequence[str]) -> None:
        """`apps` are offered first."""
        super().__init__()
        self.setWindowTitle(tr("a11yd settings"))
        self._stored = settings.load()
        self._changes: dict[tuple[str, ...], object] = {}
        tabs, layout = QTabWidget(), QVBoxLayout(self)
        for title, fill in ((tr("All apps"), self._general), (tr("One app"), partial(self._one_app, apps)),
                            (tr("Keys"), self._keys)):  # fmt: skip
            tabs.addTab(page := QWidget(), title)
            fill(QFormLayout(page))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        layout.addWidget(tabs)
        layout.addWidget(buttons)
        self.setMinimumWidth(520)
        tabs.setFocus()

    def _general(self, form: QFormLayout) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self._stored, name)
            _row(form, name, value, option.choices, partial(self._changes.__setitem__, (name,)))(value)

    def _one_app(self, apps: Sequence[str], form: QFormLayout) -> None:
        names = list(filter(None, dict.fromkeys([*map(self._stored.profile_name, apps), *self._stored.apps])))
        chooser, typed = _list(names), QLineEdit()
        form.addRow(tr("Known app"), chooser)
        form.addRow(tr("App name"), typed)
        shows: dict[str, Show] = {}

        def change(name: str, value: object) -> None:
            if app := self._stored.profile_name(typed.text().strip()):
                self._changes["apps", app, name] = None if value == "" else value

        def show(written: str) -> None:
            app = self._stored.profile_name(written.strip())
            for name, show_value in shows.items():
                stored = self._stored.apps.get(app, {}).get(name)
                show_value(self._changes.get(("apps", app, name), stored))

        for name in PER_APP:
            example = getattr(self._stored, name)
            own = (True, False) if isinstance(example, bool) else OPTIONS[name].choices
            shows[name] = _row(form, name, example, (None, *own) if own else (), partial(change, name))
        chooser.currentTextChanged.connect(typed.setText)
        typed.textChanged.connect(show)
        typed.setText("".join(names[:1]))

    def _keys(self, form: QFormLayout) -> None:
        chooser, keys, actions = (
            _list([command.help for command in COMMANDS.values()]),
            QLineEdit(),
            list(COMMANDS),
        )
        keys.setAccessibleDescription(tr("Written like Super+Alt+B. Put a space between several."))
        form.addRow(tr("Command"), chooser)
        form.addRow(tr("Its keys"), keys)

        def show(index: int) -> None:
            stored = list(map(chords.written, self._stored.keys_of(actions[index])))
            own: Any = self._changes.get(("keys", actions[index]), stored)
            keys.setText(" ".join(own))

        def change(text: str) -> None:
            self._changes["keys", actions[chooser.currentRow()]] = re.sub(r"\s*\+\s*", "+", text).split()

        chooser.currentRowChanged.connect(show)
        keys.textEdited.connect(change)
        show(0)

    def _save(self) -> None:
        try:
            settings.change(self._changes)
        except A11ydError as error:
            complain(self, error)
        else:
            self.accept()


def _list(entries: list[str]) -> QListWidget:
    """Not a combo box, since Orca 43 does not speak a change in Qt's."""
    rows = QListWidget()
    rows.addItems(entries)
    rows.setCurrentRow(0)
    rows.setFixedHeight(min(max(1, len(entries)), MOST_ROWS) * max(16, rows.sizeHintForRow(0)) + 2 * rows.frameWidth())
    return rows


def _row(form: QFormLayout, name: str, example: object, choices: Sequence[object], on_change: Show) -> Show:
    """Adds the widget that suits an option, and returns the way to show a value in it."""
    option, widget = OPTIONS[name], QWidget()
    show: Show
    if isinstance(choices, range):
        widget = spin = QSpinBox(minimum=choices[0], maximum=choices[-1], singleStep=10)
        spin.valueChanged.connect(on_change)
        show = spin.setValue
    elif choices:
        widget = rows = _list([CHOICES[choice] for choice in choices])
        rows.currentRowChanged.connect(lambda index: on_change(choices[index]))
        show = lambda value: rows.setCurrentRow(choices.index(value))  # noqa: E731
    elif isinstance(example, bool):
        widget = box = QCheckBox(option.label)
        box.toggled.connect(on_change)
        show = box.setChecked
    else:
        widget = line = QLineEdit()
        line.textChanged.connect(on_change)
        show = line.setText
    widget.setAccessibleDescription(option.help)
    form.addRow("" if isinstance(widget, QCheckBox) else option.label, widget)

    def show_quietly(value: Any) -> None:
        with QSignalBlocker(widget):
            show(value)

    return show_quietly
