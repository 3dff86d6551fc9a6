"""A GTK form. Its argument is a style sheet."""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

style = Gtk.CssProvider()
style.load_from_data(sys.argv[1].encode())
Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), style, 800)

top = Gtk.Grid(row_spacing=6, column_spacing=8, border_width=8)
top.attach(Gtk.Label(label="Server name:"), 0, 0, 1, 1)
top.attach(Gtk.Entry(text="example.org", can_focus=False), 1, 0, 1, 1)
top.attach(Gtk.CheckButton(label="Remember me", active=True, can_focus=False), 0, 1, 2, 1)
top.attach(Gtk.CheckButton(label="Use a proxy", can_focus=False), 0, 2, 2, 1)
keys = Gtk.Box(spacing=4, border_width=8)
for key in "7B+%?":
    keys.add(Gtk.Button(label=key, can_focus=False))
actions = Gtk.Box(spacing=8, border_width=8)
actions.add(Gtk.Button(label="Connect", can_focus=False))
actions.add(Gtk.Button(label="Disconnect", sensitive=False))
rows = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for row in (top, keys, Gtk.EventBox(child=actions, name="actions")):
    rows.add(row)
Gtk.Window(title="Hard screen", child=rows).show_all()
Gtk.main()
