#!/usr/bin/python3
"""The app that labels.json belongs to. Run: /usr/bin/python3 sketch.py [X Y]"""

import sys
import tkinter as tk

root = tk.Tk(className="Sketchpad")
root.title("Sketchpad")
root.geometry("440x240+{}+{}".format(*sys.argv[1:3] or (100, 100)))
root.option_add("*Font", ("DejaVu Sans", -14))


def icon(colour, inside):
    image = tk.PhotoImage(width=24, height=24)
    for x in range(24):
        for y in range(24):
            if inside(x - 12, y - 12):
                image.put(colour, (x, y))
    return image


ICONS = {
    "ring": icon("#b02020", lambda x, y: 36 < x * x + y * y < 110 or abs(x - y) < 2),
    "steps": icon("#2040b0", lambda x, y: abs(x) < 10 and abs(y) < 10 and (x + 10) // 5 + (y + 10) // 5 >= 3),
}
bar = tk.Frame(root)
bar.pack(anchor="w", padx=16, pady=12)
for name, image in ICONS.items():
    tk.Button(bar, image=image, width=32, height=32, command=lambda n=name: print("clicked", n, flush=True)).pack(
        side="left", padx=6
    )
tk.Label(root, text="Drawing of the garden").pack(anchor="w", padx=22, pady=10)
row = tk.Frame(root)
row.pack(anchor="w", padx=16, pady=12)
for name in ("Proc", "Export", "Close"):
    tk.Button(row, text=name, command=lambda n=name: print("clicked", n, flush=True)).pack(side="left", padx=6)
root.mainloop()
