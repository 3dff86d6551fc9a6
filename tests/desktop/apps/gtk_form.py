"""A GTK window that prints each key it gets. With --canvas, it draws its words and exposes nothing."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window = Gtk.Window(title="Native form", default_width=300, default_height=120)
if "--canvas" in sys.argv:
    canvas = Gtk.DrawingArea()
    words = canvas.create_pango_layout("Drawn on a canvas")
    canvas.connect("draw", lambda _, cairo: Gtk.render_layout(canvas.get_style_context(), cairo, 40, 40, words))
    window.add(canvas)
else:
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    box.add(Gtk.Entry())
    box.add(Gtk.Button(label="Continue"))
    window.add(box)
window.connect("key-press-event", lambda _, event: print(event.string or event.keyval, flush=True))
window.show_all()
Gtk.main()
