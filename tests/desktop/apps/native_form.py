"""The sign-up form in GTK, as a native Wayland app with its bridge off. Each submission is printed."""

import os

import gi

os.environ |= {"NO_AT_BRIDGE": "1", "GDK_BACKEND": "wayland"}
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402


def submit(_):
    print(f"name={name.get_text()} password={password.get_text()} news={news.get_active():d}", flush=True)
    status.set_text("Thank you, your form was sent")


name, password, news = Gtk.Entry(), Gtk.Entry(visibility=False), Gtk.CheckButton(label="Send me news")
button, status = Gtk.Button(label="Submit"), Gtk.Label(label="Not sent yet", xalign=0)
button.connect("clicked", submit)
grid = Gtk.Grid(margin=20, row_spacing=12, column_spacing=12)
for row, (words, field) in enumerate((("Name:", name), ("Password:", password))):
    grid.attach(Gtk.Label(label=words, xalign=0), 0, row, 1, 1)
    grid.attach(field, 1, row, 1, 1)
for widget, place in ((news, (0, 2, 2, 1)), (button, (1, 3, 1, 1)), (status, (0, 4, 2, 1))):
    grid.attach(widget, *place)
Gtk.Window(title="Sign up", child=grid).show_all()
Gtk.main()
