"""A form with its bridge off. The arguments are a field's label, a check box, two buttons, and perhaps "rtl"."""

import os
import sys

import gi

os.environ["NO_AT_BRIDGE"] = "1"
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

label, option, first, second, *flags = sys.argv[1:]
Gtk.Widget.set_default_direction(Gtk.TextDirection.RTL if flags else Gtk.TextDirection.LTR)
grid = Gtk.Grid(margin=16, row_spacing=12, column_spacing=12)
grid.attach(Gtk.Label(label=label), 0, 0, 1, 1)
grid.attach(Gtk.Entry(), 1, 0, 1, 1)
grid.attach(Gtk.CheckButton(label=option), 0, 1, 2, 1)
for column, words in enumerate((first, second)):
    button = Gtk.Button(label=words)
    button.connect("clicked", lambda _, own=column: print(own, flush=True))
    grid.attach(button, column, 2, 1, 1)
window = Gtk.Window(title="Words", child=grid)
window.show_all()
Gtk.main()
