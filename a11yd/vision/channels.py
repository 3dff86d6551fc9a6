"""What the element detector's outputs mean. Training and inference both read this.

The detector has two planes, because words lie on top of controls. Each plane gives, for every cell
of a grid, whether the cell is in the core of a box and how far that box's four edges are.
"""

STRIDE = 4
LABEL_STRIDE = 8
SIZE_MULTIPLE = 32
REACH = 64  # edges farther than this many pixels are left to the cells that are nearer to them

# A check box or radio button is its mark alone; the tree joins it to its words.
WIDGETS = ("button", "checkbox", "radio", "switch", "tab", "combobox", "slider", "textfield", "header", "progress",
           "icon", "image", "scrollbar")  # fmt: skip
# Lines of text, by what they are for, and the handle of a slider.
CONTENTS = ("text", "heading", "link", "menuitem", "item", "thumb")
PLANES = (WIDGETS, CONTENTS)
FLAGS = ("checked", "mixed", "selected", "disabled", "focused", "password", "placeholder", "multiline", "editable")
