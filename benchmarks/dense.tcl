# A window that fills a 1920 by 1080 screen: a list, a table, a form and a text area. The argument enlarges it.
set zoom [expr {[llength $argv] ? [lindex $argv 0] : 1}]
foreach name [font names] {font configure $name -size [expr {-13 * $zoom}]}
expr {srand(1)}
set nouns {account archive balance branch budget channel client colour contract delivery device folder invoice journal
    language margin network order payment printer profile project receipt region report schedule server stock supplier}
proc noun {} {lindex $::nouns [expr {int(rand() * [llength $::nouns])}]}
proc title {} {string totitle "[noun] [noun]"}
proc number {most} {expr {int(rand() * $most)}}

wm title . Dense
wm attributes . -fullscreen 1
pack [ttk::frame .tools] -fill x
foreach name {New Open Save Print Import Export Refresh Search Filter Merge Split Archive Settings Help} {
    pack [ttk::button .tools.b$name -text $name] -side left -padx 4 -pady 4
}
pack [ttk::label .status -text "Ready"] -side bottom -fill x

pack [listbox .list -width 26 -exportselection 0] -side left -fill y
for {set row 1} {$row <= 200} {incr row} {.list insert end "[title] $row"}

ttk::style configure Treeview -rowheight [expr {22 * $zoom}]
pack [ttk::treeview .table -columns {Name Kind Date Amount} -show headings] -side left -fill y -padx 8
foreach column {Name Kind Date Amount} {
    .table heading $column -text $column
    .table column $column -width [expr {150 * $zoom}]
}
for {set row 0} {$row < 80} {incr row} {
    .table insert {} end -values [list [title] [noun] 2026-0[expr {1 + [number 9]}]-[expr {10 + [number 19]}] [number 9999].[number 9]0]
}

pack [ttk::frame .form] -side left -fill y -padx 8
for {set row 0} {$row < 28} {incr row} {
    ttk::label .form.label$row -text [title]:
    ttk::entry .form.entry$row -width 18
    .form.entry$row insert 0 "[noun] [number 500]"
    set ticked$row [number 2]
    ttk::checkbutton .form.check$row -text "Keep [noun]" -variable ticked$row
    grid .form.label$row .form.entry$row .form.check$row -sticky w -padx 4 -pady [expr {6 * $zoom}]
}

pack [text .text -wrap word] -side left -fill both -expand 1
for {set row 0} {$row < 50} {incr row} {
    .text insert end "The [noun] of [noun] [number 90] goes to the [noun] [noun].\n"
}
.list selection set 0
focus .list
