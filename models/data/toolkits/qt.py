"""Screens in Qt 5, whose styles also imitate Windows, Motif and CDE."""

import os
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from PyQt5 import QtGui, QtWidgets
from PyQt5.QtCore import QPoint, QSize, Qt

from .. import words
from ..recipes import Widget
from .base import ICON_THEMES, LARGEST, MONO_FACES, NativeToolkit, Palette, Rect, Region, pointer_tip, serve

STYLES = {"Fusion": 9, "Breeze": 3, "kvantum": 6, "Windows": 2, "cleanlooks": 1, "plastique": 1, "motif": 1, "cde": 0.5}
FOCUS_STATES = {"focused", "selected"}


class QtScreens(NativeToolkit):
    """Builds recipes in Qt."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        kvantum = Path(os.environ["XDG_CONFIG_HOME"], "Kvantum/kvantum.kvconfig")
        kvantum.parent.mkdir(parents=True, exist_ok=True)
        kvantum.write_text(f"theme={rng.choice(sorted(os.listdir('/usr/share/Kvantum')))}\n")
        self.app = QtWidgets.QApplication(["screens", "-platform", "offscreen"])
        self.style_name = rng.choices(list(STYLES), list(STYLES.values()))[0]
        self.app.setStyle(self.style_name)
        self.app.setCursorFlashTime(0)
        self.own_palette = self.app.style().standardPalette()
        QtGui.QIcon.setThemeSearchPaths(["/usr/share/icons"])
        self.icon_theme = rng.choice(ICON_THEMES)

    def recolour(self) -> None:
        palette, icons = self.own_palette, self.icon_theme
        if self.style_name != "kvantum" and self.rng.random() < 0.5:
            colours = Palette.drawn(self.rng)
            palette = QtGui.QPalette(QtGui.QColor(colours.button), QtGui.QColor(colours.window))
            palette.setColor(palette.Base, QtGui.QColor(colours.field))
            palette.setColor(palette.Highlight, QtGui.QColor(colours.accent))
            palette.setColor(palette.Link, QtGui.QColor(colours.accent).lighter(130))
            for role in (palette.WindowText, palette.Text, palette.ButtonText):
                palette.setColor(role, QtGui.QColor(colours.text))
                palette.setColor(palette.Disabled, role, QtGui.QColor(colours.faint))
        self.app.setPalette(palette)
        if palette.window().color().lightness() < 110 and icons in ("Adwaita", "breeze", "Papirus"):
            icons = "breeze-dark"
        QtGui.QIcon.setThemeName(icons)

    def show(self, recipe: Widget) -> None:
        font = QtGui.QFont(self.face)
        font.setPixelSize(self.font_size)
        self.app.setFont(font)
        self.recolour()
        self.focused: list[Any] = []
        self.window = self.build(recipe)
        if recipe.kind != "menu":
            size = self.window.sizeHint() + QSize(self.rng.choice([0, 0, 40, 160]), self.rng.choice([0, 30]))
            self.window.setFixedSize(size)
            self.window.setFocusPolicy(Qt.StrongFocus)
        self.window.show()
        self.app.setActiveWindow(self.window)
        [*self.focused, self.window][0].setFocus(Qt.TabFocusReason)
        self.app.processEvents()

    def box(self, widget: Any, part: Any = None) -> Rect:
        part = widget.rect() if part is None else part & widget.rect()
        corner = widget.mapTo(self.window, QPoint(part.x(), part.y()))
        return (corner.x(), corner.y(), part.width(), part.height()) if widget.isVisible() else (0, 0, 0, 0)

    def grab(self) -> Image.Image:
        image = self.window.grab().toImage().convertToFormat(QtGui.QImage.Format_RGB32)
        size = image.width(), image.height()
        whole = Image.frombytes("RGB", size, image.bits().asstring(image.byteCount()), "raw", "BGRX")
        return whole.crop((0, 0, min(size[0], LARGEST[0]), min(size[1], LARGEST[1])))

    def strike(self) -> None:
        for widget in [self.window, *self.window.findChildren(QtWidgets.QWidget)]:
            font = widget.font()
            font.setStrikeOut(True)
            widget.setFont(font)

    def close(self) -> None:
        self.window.close()

    def build(self, recipe: Widget) -> Any:
        widget = getattr(self, recipe.kind)(recipe)
        widget.setEnabled("disabled" not in recipe.states)
        if "focused" in recipe.states:
            self.focused.append(widget)
        return widget

    def noted(self, role: str, widget: Any, recipe: Widget) -> Any:
        states = list(recipe.states - FOCUS_STATES)
        self.notes.append(lambda: [Region(role, self.box(widget), states + ["focused"] * widget.hasFocus())])
        return widget

    def icon(self, name: str) -> Any:
        if not name:
            return QtGui.QIcon()
        return QtGui.QIcon.fromTheme(next(filter(QtGui.QIcon.hasThemeIcon, [name, f"{name}-symbolic"]), "folder"))

    def holder(self, layout: Any, recipe: Widget, margin: int = 0) -> Any:
        widget = QtWidgets.QWidget()
        widget.setLayout(layout)
        layout.setSpacing(self.spacing(recipe))
        layout.setContentsMargins(*[0 if "tight" in recipe.states else margin] * 4)
        return widget

    def row(self, recipe: Widget) -> Any:
        layout = QtWidgets.QHBoxLayout()
        for child in recipe.children:
            layout.addWidget(self.build(child), child.grows)
        if not any(child.grows for child in recipe.children):
            layout.addStretch()
        return self.holder(layout, recipe)

    def column(self, recipe: Widget) -> Any:
        layout = QtWidgets.QVBoxLayout()
        for child in recipe.children:
            layout.addWidget(self.build(child), child.grows)
        layout.addStretch()
        return self.holder(layout, recipe, self.gap)

    def grid(self, recipe: Widget) -> Any:
        layout = QtWidgets.QGridLayout()
        for index, child in enumerate(recipe.children):
            widget = self.build(child)
            if recipe.width > 2:
                widget.setFixedSize(30 + 3 * self.gap, 22 + 2 * self.gap)
            layout.addWidget(widget, *divmod(index, recipe.width))
        return self.holder(layout, recipe)

    def frame(self, recipe: Widget) -> Any:
        frame = QtWidgets.QGroupBox(recipe.text)
        QtWidgets.QVBoxLayout(frame).addWidget(self.build(recipe.children[0]))
        return frame

    def space(self, recipe: Widget) -> Any:
        return QtWidgets.QWidget()

    def label(self, recipe: Widget) -> Any:
        return self.noted("text", QtWidgets.QLabel(recipe.text), recipe)

    def heading(self, recipe: Widget) -> Any:
        label, font = QtWidgets.QLabel(recipe.text), self.app.font()
        font.setPixelSize(round(self.font_size * recipe.value))
        font.setBold(True)
        label.setFont(font)
        self.note("heading", label, font_size=font.pixelSize())
        return label

    def link(self, recipe: Widget) -> Any:
        return self.noted("link", QtWidgets.QLabel(f"<a href='#'>{recipe.text}</a>"), recipe)

    def picture(self, recipe: Widget) -> Any:
        label = QtWidgets.QLabel()
        label.setPixmap(self.icon(recipe.icon).pixmap(recipe.width))
        return self.noted("icon", label, recipe)

    def button(self, recipe: Widget) -> Any:
        button = QtWidgets.QPushButton(self.icon(recipe.icon), recipe.text.replace("&", "&&"))
        button.setFlat("flat" in recipe.states)
        button.setDefault("default" in recipe.states)
        button.setCheckable(True)
        button.setChecked("toggled" in recipe.states)
        if "menu" in recipe.states:
            button.setMenu(QtWidgets.QMenu(button))
        return self.noted("button", button, recipe)

    def checkbox(self, recipe: Widget) -> Any:
        box = QtWidgets.QCheckBox(self.rng.choice(["", "&"]) + recipe.text if recipe.text else "")
        box.setCheckState(1 if "mixed" in recipe.states else 2 * ("checked" in recipe.states))
        return self.noted("checkbox", box, recipe)

    def switch(self, recipe: Widget) -> Any:
        return self.checkbox(recipe)

    def radio(self, recipe: Widget) -> Any:
        recipe.states.discard("mixed")
        radio = QtWidgets.QRadioButton(recipe.text, autoExclusive=False, checked="checked" in recipe.states)
        return self.noted("radio", radio, recipe)

    def entry(self, recipe: Widget) -> Any:
        entry = QtWidgets.QLineEdit(minimumWidth=8 * recipe.width)
        (entry.setPlaceholderText if "placeholder" in recipe.states else entry.setText)(recipe.text)
        if "password" in recipe.states:
            entry.setEchoMode(entry.Password)
        if recipe.icon:
            entry.addAction(self.icon(recipe.icon), self.rng.randint(0, 1))
        return self.noted("textfield", entry, recipe)

    def spin(self, recipe: Widget) -> Any:
        spin = QtWidgets.QSpinBox(maximum=999, value=int(recipe.value**3 * 999))
        spin.setSuffix(
            self.rng.choice(["", "", " px", " %", " sec", f" {words.word(self.rng)} {words.word(self.rng)}"])
        )
        return self.noted("textfield", spin, recipe)

    def combobox(self, recipe: Widget) -> Any:
        combo = QtWidgets.QComboBox(editable="editable" in recipe.states)
        combo.addItem(recipe.text)
        return self.noted("combobox", combo, recipe)

    def slider(self, recipe: Widget) -> Any:
        slider = QtWidgets.QSlider(Qt.Vertical if "vertical" in recipe.states else Qt.Horizontal)
        slider.setValue(int(recipe.value * 99))
        slider.setTickPosition(self.rng.choice([slider.NoTicks, slider.NoTicks, slider.TicksBelow]))
        (slider.setFixedHeight if "vertical" in recipe.states else slider.setMinimumWidth)(70 + 4 * recipe.width)

        def thumb() -> list[Region]:
            option, style = QtWidgets.QStyleOptionSlider(), slider.style()
            slider.initStyleOption(option)
            handle = style.subControlRect(style.CC_Slider, option, style.SC_SliderHandle, slider)
            return [Region("thumb", self.box(slider, handle), [])]

        self.notes.append(thumb)
        return self.noted("slider", slider, recipe)

    def knob(self, recipe: Widget) -> Any:
        dial = QtWidgets.QDial(value=int(recipe.value * 99), notchesVisible=self.gap > 4)
        dial.setFixedSize(recipe.width + 8, recipe.width + 8)
        self.notes.append(lambda: [pointer_tip(self.box(dial), 300 * recipe.value - 150)])
        return self.noted("slider", dial, recipe)

    def progress(self, recipe: Widget) -> Any:
        return self.noted("progress", QtWidgets.QProgressBar(value=int(recipe.value * 100)), recipe)

    def scrolled(self, view: Any, recipe: Widget, size: tuple[float, float]) -> Any:
        view.setMinimumSize(*map(int, size))
        if "scrolls" in recipe.states:
            view.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOn)
        self.note("scrollbar", view.verticalScrollBar())
        self.note("scrollbar", view.horizontalScrollBar())
        return view

    def textarea(self, recipe: Widget) -> Any:
        view = QtWidgets.QPlainTextEdit(recipe.text)
        if "mono" in recipe.states:
            font = self.app.font()
            font.setFamily(self.rng.choice(MONO_FACES))
            view.setFont(font)
        self.note("textfield", view.viewport(), ["multiline"])
        return self.scrolled(view, recipe, (recipe.width * 8, recipe.value * 20))

    def listing(self, recipe: Widget) -> Any:
        view = QtWidgets.QTreeWidget(rootIsDecorated="tree" in recipe.states)
        view.setHeaderLabels(recipe.rows[0])
        view.setHeaderHidden("header" not in recipe.states)
        view.setAlternatingRowColors(self.rng.random() < 0.3)
        items: list[Any] = []
        for row in recipe.rows["header" in recipe.states :]:
            item = QtWidgets.QTreeWidgetItem(
                self.rng.choice([view, *items[-1:]]) if "tree" in recipe.states else view, row
            )
            if "checks" in recipe.states:
                item.setCheckState(0, self.rng.choice([Qt.Checked, Qt.Unchecked]))
            elif "icons" in recipe.states:
                item.setIcon(0, self.icon(self.rng.choice(words.ICONS)))
            item.setSelected(len(items) == recipe.value)
            items.append(item)
        view.expandAll()
        header = view.header()
        header.setDefaultSectionSize(140)

        def regions() -> Iterator[Region]:
            for column in range(header.count()):
                section = header.rect()
                section.setLeft(header.sectionViewportPosition(column))
                section.setWidth(header.sectionSize(column))
                yield Region("header", self.box(header, section), [])
                for item in items:
                    box = self.box(view.viewport(), view.visualRect(view.indexFromItem(item, column)))
                    yield Region("item", box, ["selected"] * item.isSelected())
                    if column == 0 and "checks" in recipe.states:
                        yield Region("checkbox", box, ["checked"] * bool(item.checkState(0)))
                    elif column == 0 and "icons" in recipe.states:
                        yield Region("icon", box, [])

        self.notes.append(regions)
        return self.scrolled(view, recipe, (40 + 140 * header.count(), min(280, 50 + 22 * len(items))))

    def tabs(self, recipe: Widget) -> Any:
        tabs = QtWidgets.QTabWidget(tabsClosable="closable" in recipe.states, usesScrollButtons=False)
        tabs.setTabPosition(tabs.South if recipe.text == "bottom" else tabs.North)
        tabs.setDocumentMode("stretched" in recipe.states)
        for tab in recipe.children:
            page = self.build(tab.children[0]) if tab.children else QtWidgets.QWidget()
            index = tabs.addTab(page, self.icon(tab.icon), tab.text)
            if tab.children:
                tabs.setCurrentIndex(index)
        bar = tabs.tabBar()
        for close in bar.findChildren(QtWidgets.QAbstractButton):
            self.note("button", close)
        self.notes.append(lambda: [
            Region("tab", self.box(bar, bar.tabRect(index)), list(tab.states))
            for index, tab in enumerate(recipe.children)
        ])  # fmt: skip
        return tabs

    def menubar(self, recipe: Widget) -> Any:
        bar = QtWidgets.QMenuBar()
        bar.setSizePolicy(QtWidgets.QSizePolicy.Minimum, QtWidgets.QSizePolicy.Fixed)
        return self.fill_menu(bar, recipe)

    def menu(self, recipe: Widget) -> Any:
        return self.fill_menu(QtWidgets.QMenu(), recipe)

    def fill_menu(self, menu: Any, recipe: Widget) -> Any:
        for item in recipe.children:
            if item.kind == "separator":
                menu.addSeparator()
                continue
            action = menu.addAction("&" * ("keys" in recipe.states) + item.text.replace("&", "&&"))
            action.setIcon(self.icon(item.icon))
            action.setShortcut(item.shortcut)
            action.setEnabled("disabled" not in item.states)
            action.setCheckable(item.kind in ("checkbox", "radio"))
            action.setChecked("checked" in item.states)
            if item.kind == "radio":
                QtWidgets.QActionGroup(menu).addAction(action)
            if "selected" in item.states:
                menu.setActiveAction(action)
            if item.kind == "submenu":
                action.setMenu(QtWidgets.QMenu(menu))
            roles = ["menuitem", *[item.kind] * action.isCheckable(), *["icon"] * bool(item.icon)]

            def regions(action: Any = action, roles: list[str] = roles, item: Widget = item) -> list[Region]:
                return [Region(role, self.box(menu, menu.actionGeometry(action)), list(item.states)) for role in roles]

            self.notes.append(regions)
        return menu

    def toolbar(self, recipe: Widget) -> Any:
        bar = QtWidgets.QToolBar(iconSize=QSize(recipe.width, recipe.width))
        styles = {"icons": Qt.ToolButtonIconOnly, "beside": Qt.ToolButtonTextBesideIcon}
        bar.setToolButtonStyle(styles.get(recipe.text, Qt.ToolButtonTextUnderIcon))
        for tool in recipe.children:
            if tool.kind == "separator":
                bar.addSeparator()
            elif tool.kind == "button" and tool.icon:
                action = bar.addAction(self.icon(tool.icon), tool.text)
                action.setCheckable(True)
                action.setChecked("toggled" in tool.states)
                action.setEnabled("disabled" not in tool.states)
                if self.rng.random() < 0.07:
                    action.setMenu(QtWidgets.QMenu(bar))
                self.noted("button", bar.widgetForAction(action), tool)
            else:
                bar.addWidget(self.build(tool)).setEnabled("disabled" not in tool.states)
        return bar


if __name__ == "__main__":
    serve(QtScreens)
