"""A GTK window with a tree, but also a canvas and nameless controls. It prints what is pressed."""

import gi

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

DRAWN = {"Launch probe": 30, "Open hatch": 190}


def draw(canvas, cairo):
    cairo.set_source_rgb(0.93, 0.93, 0.9)
    cairo.paint()
    cairo.set_font_size(15)
    for words, x in DRAWN.items():
        cairo.rectangle(x + 0.5, 60.5, 135, 32)
        cairo.set_source_rgb(0.85, 0.85, 0.85)
        cairo.fill_preserve()
        cairo.set_source_rgb(0.2, 0.2, 0.2)
        cairo.set_line_width(1)
        cairo.stroke()
        cairo.move_to(x + 20, 82)
        cairo.show_text(words)
    cairo.move_to(30, 35)
    cairo.show_text("Fuel is low")


def press(canvas, event):
    print(*(words for words, x in DRAWN.items() if 0 < event.x - x < 135 and 60 < event.y < 92), flush=True)


window = Gtk.Window(title="Flight deck")
column, row = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=10, margin=10), Gtk.Box(spacing=8)
for widget in (
    Gtk.Button(label="Continue"),
    Gtk.Button.new_from_icon_name("edit-cut-symbolic", Gtk.IconSize.BUTTON),
    Gtk.Label(label="Callsign:"),
    Gtk.Entry(),
    Gtk.Button(label="Abort"),
):
    row.add(widget)
    if isinstance(widget, Gtk.Button):
        widget.get_accessible().set_name(widget.get_label() or "")
        widget.connect("clicked", lambda button: print(button.get_label(), flush=True))
row.get_children()[1].get_image().get_accessible().set_name("")
canvas = Gtk.DrawingArea(width_request=360, height_request=130, events=Gdk.EventMask.BUTTON_PRESS_MASK)
canvas.connect("draw", draw)
canvas.connect("button-press-event", press)
column.add(row)
column.add(canvas)
window.add(column)
window.show_all()
Gtk.main()
