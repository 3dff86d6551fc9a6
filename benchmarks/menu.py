"""A GTK list with its bridge off. GDK_BACKEND makes it an X11 or a Wayland app. It runs on the system's Python."""

import os

import gi

os.environ["NO_AT_BRIDGE"] = "1"
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

rows = Gtk.ListBox()
for words in ("Northern harbour", "Old orchard", "Market square", "River crossing", "Stone bridge", "Windmill hill"):
    rows.add(Gtk.Label(label=words, xalign=0, margin=8))
Gtk.Window(title="Places", child=rows, default_width=800, default_height=600).show_all()
Gtk.main()
