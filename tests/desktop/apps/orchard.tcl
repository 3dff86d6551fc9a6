wm title . Orchard
set trees {Alder Almond Apple Ash Aspen Beech Birch Cedar Cherry Chestnut Cypress Elder Hazel Holly Juniper Larch Lemon
    Maple Olive Orange Peach Pear Pine Plum Poplar Rowan Spruce Walnut Willow}
pack [ttk::notebook .tabs] -fill both -padx 6 -pady 6
.tabs add [ttk::frame .tabs.trees] -text Trees
.tabs add [ttk::frame .tabs.account] -text Account
ttk::notebook::enableTraversal .tabs

set list [listbox .tabs.trees.list -listvariable trees -height 8 -width 30 -exportselection 0 -yscroll {.tabs.trees.bar set}]
grid $list [ttk::scrollbar .tabs.trees.bar -command "$list yview"] -sticky ns -pady 8
$list selection set 0

foreach name {Street Town Country} {
    grid [ttk::label .tabs.account.label$name -text $name:] [ttk::entry .tabs.account.field$name] -padx 8 -pady 6 -sticky w
}
grid x [ttk::button .tabs.account.apply -text Apply] -pady 6

pack [ttk::label .status -text "Ready"] -side left -padx 8 -pady 4
pack [ttk::label .clock] -side right -padx 8
proc tick {} {
    .clock configure -text [clock format [clock seconds] -format %T]
    after 500 tick
}
focus $list
