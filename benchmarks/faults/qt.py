"""A Qt 6 window with planted faults."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QFont, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QToolButton,
    QWidget,
)  # fmt: skip

from .plan import PALE, Plan

plan, application = Plan(), QApplication([])
Icon = QStyle.StandardPixmap
ICONS = [Icon.SP_DirIcon, Icon.SP_DialogSaveButton, Icon.SP_TrashIcon, Icon.SP_ComputerIcon, Icon.SP_DirHomeIcon]
tab_order: list[QWidget] = []

W = TypeVar("W", bound=QWidget)


class FalselyChecked(QCheckBox):
    """It is drawn in the state that it does not report."""

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        self.initStyleOption(option := QStyleOptionButton())
        option.state ^= QStyle.StateFlag.State_On | QStyle.StateFlag.State_Off
        QStylePainter(self).drawControl(QStyle.ControlElement.CE_CheckBox, option)


class Ringless(QPushButton):
    """It never shows the focus."""

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        self.initStyleOption(option := QStyleOptionButton())
        option.state &= ~QStyle.StateFlag.State_HasFocus
        QStylePainter(self).drawControl(QStyle.ControlElement.CE_PushButton, option)


class Trap(QPushButton):
    """It keeps the Tab key."""

    def event(self, event: QEvent) -> bool:
        return event.type() == QEvent.Type.KeyPress or super().event(event)


class Canvas(QWidget):
    """It draws what it does not expose."""

    def __init__(self, shown: QWidget) -> None:
        super().__init__()
        self.picture = shown.grab()
        self.setFixedSize(self.picture.size())

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        QStylePainter(self).drawPixmap(0, 0, self.picture)


def box(*children: QWidget, vertical: bool = False, spacing: int = 8) -> QWidget:
    holder = QWidget()
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom if vertical else QBoxLayout.Direction.LeftToRight, holder)
    layout.setSpacing(spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for child in children:
        layout.addWidget(child, alignment=Qt.AlignmentFlag.AlignLeft)
    layout.addStretch()
    return holder


def called(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def button() -> QWidget:
    return QPushButton(plan.words())


def check(kind: type[QCheckBox] = QCheckBox) -> QWidget:
    widget = kind(plan.words())
    widget.setChecked(plan.rng.random() < 0.5)
    return widget


def field(is_tied: bool) -> QWidget:
    label, entry = QLabel(f"{plan.words()}:"), QLineEdit()
    holder = box(label, entry)
    if is_tied:
        label.setBuddy(entry)
    return holder


def icon_button(icon: Icon, name: str, side: int) -> QWidget:
    widget = QToolButton()
    widget.setIcon(application.style().standardIcon(icon))
    widget.setFixedSize(side, side)
    return called(widget, name)


def as_label(shown: Callable[[], QWidget]) -> QWidget:
    label, widget = QLabel(), shown()
    label.setPixmap(widget.grab())
    return called(label, widget.property("text"))


def misplaced() -> QWidget:
    words, label = plan.words(), QLabel()
    label.setFixedWidth(60)
    return box(Canvas(QLabel(words)), called(label, words), spacing=60)


def cards() -> QWidget:
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setHorizontalSpacing(36)
    grid.setVerticalSpacing(2)
    for column, icon in enumerate(plan.rng.sample(ICONS, 3)):
        picture = called(QLabel(), icon.name)
        picture.setPixmap(application.style().standardIcon(icon).pixmap(40))
        for row, part in enumerate((picture, QLabel(plan.words().split()[0]))):
            grid.addWidget(part, row, column, Qt.AlignmentFlag.AlignCenter)
    return holder


def backwards() -> QWidget:
    holder = box(*map(QLabel, reversed(plan.steps())), vertical=True)
    layout = holder.layout()
    assert isinstance(layout, QBoxLayout)
    layout.setDirection(QBoxLayout.Direction.BottomToTop)
    return holder


def unfocusable() -> QWidget:
    widget = button()
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return widget


def pale() -> QWidget:
    label = QLabel(plan.words())
    label.setStyleSheet(f"color: {plan.rng.choice(PALE)}")
    return label


def jumbled() -> QWidget:
    buttons = [button(), button(), button()]
    tab_order.extend(buttons[index] for index in (0, 2, 1))
    return box(*buttons, vertical=True)


ROWS: dict[str, Callable[[], QWidget]] = {
    "button": button,
    "check": check,
    "field": lambda: field(is_tied=True),
    "text": lambda: QLabel(plan.words()),
    "unexposed-control": lambda: Canvas(ROWS[plan.rng.choice(["button", "check"])]()),
    "unexposed-text": lambda: Canvas(QLabel(plan.words())),
    "missing-name": lambda: (
        field(is_tied=False) if plan.rng.random() < 0.5 else icon_button(plan.rng.choice(ICONS), "", 30)
    ),
    "label-mismatch": lambda: called(ROWS[plan.rng.choice(["button", "check"])](), "Widget seven"),
    "role-mismatch": lambda: as_label(ROWS[plan.rng.choice(["button", "check"])]),
    "state-mismatch": lambda: check(FalselyChecked),
    "wrong-bounds": misplaced,
    "ungrouped": cards,
    "reading-order": backwards,
    "not-focusable": unfocusable,
    "low-contrast": pale,
    "small-target": lambda: box(*(icon_button(icon, icon.name, 18) for icon in plan.rng.sample(ICONS, 3)), spacing=0),
    "keyboard-trap": lambda: Trap(plan.words()),
    "focus-order": jumbled,
    "invisible-focus": lambda: Ringless(plan.words()),
}


def main() -> None:
    application.setStyle(plan.rng.choice(["Fusion", "Fusion", "Windows"]))
    application.setFont(QFont(plan.rng.choice(["Sans", "Cantarell", "Noto Sans"]), plan.size))
    rows = [(name, ROWS[name]()) for name in plan.rows()]
    window = box(*(row for _, row in rows), vertical=True, spacing=14)
    window.setContentsMargins(16, 16, 16, 16)
    window.setMinimumWidth(460)
    window.setWindowTitle("Planted faults")
    for first, second in pairwise(tab_order):
        QWidget.setTabOrder(first, second)
    window.show()

    def place(widget: QWidget) -> tuple[int, ...]:
        corner = widget.mapTo(window, QPoint())
        return corner.x(), corner.y(), widget.width(), widget.height()

    QTimer.singleShot(300, lambda: plan.answer((name, place(row)) for name, row in rows))
    application.exec()


main()
