"""What the element detector's outputs mean. Training and inference both read this.

The detector has two planes, because words lie on top of controls. Each plane gives, for every cell
of a grid, whether the cell is in the core of a box and how far that box's four edges are.
"""

from ...schema.roles import Role, State

STRIDE = 4
LABEL_STRIDE = 8
SIZE_MULTIPLE = 32
REACH = 64  # edges farther than this many pixels are left to the cells that are nearer to them

# A check box or radio button is its mark alone; the tree joins it to its words.
WIDGETS = (
    Role.BUTTON,
    Role.CHECKBOX,
    Role.RADIO,
    Role.SWITCH,
    Role.TAB,
    Role.COMBOBOX,
    Role.SLIDER,
    Role.TEXTFIELD,
    Role.HEADER,
    Role.PROGRESS,
    Role.ICON,
    Role.IMAGE,
    Role.SCROLLBAR,
)
# Lines of text, by what they are for, and the handle of a slider.
CONTENTS = (Role.TEXT, Role.HEADING, Role.LINK, Role.MENUITEM, Role.ITEM, Role.THUMB)
PLANES = (WIDGETS, CONTENTS)
FLAGS = (
    State.CHECKED,
    State.MIXED,
    State.SELECTED,
    State.DISABLED,
    State.FOCUSED,
    State.PASSWORD,
    State.PLACEHOLDER,
    State.MULTILINE,
    State.EDITABLE,
)
