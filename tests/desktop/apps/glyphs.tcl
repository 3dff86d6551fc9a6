# Buttons with pictures that mean nothing, each with a tooltip. `zoom` scales the window.
wm title . Workshop
if {![info exists zoom]} {set zoom 1}
font configure TkDefaultFont -size [expr {-13 * $zoom}]
set shapes {
    "Weld joint" {{2 2 8 18} {8 8 18 12} {14 2 18 8}}
    "Bend sheet" {{2 14 18 18} {8 2 12 14} {2 2 5 8}}
    "Drill holes" {{2 2 18 5} {2 9 9 18} {13 12 18 18}}
}
pack [label .title -text "Choose a tool"] -pady 8
pack [frame .bar] -padx 20 -pady 8 -fill x
set index 0
foreach {tip boxes} $shapes {
    set picture [image create photo -width [expr {20 * $zoom}] -height [expr {20 * $zoom}]]
    foreach box $boxes {$picture put #203050 -to {*}[lmap side $box {expr {$side * $zoom}}]}
    set tool [button .bar.tool[incr index] -image $picture -width [expr {30 * $zoom}] -height [expr {28 * $zoom}] \
        -command [list set used $tip]]
    pack $tool -side left -padx 6
    bind $tool <Enter> [list hint $tool $tip]
    bind $tool <Leave> {after cancel $timer; destroy .tip}
}
pack [button .done -text Finish] -pady 8

proc hint {tool tip} {set ::timer [after 300 [list show $tool $tip]]}
proc show {tool tip} {
    wm overrideredirect [toplevel .tip] 1
    pack [label .tip.words -text $tip -background #ffffe0 -relief solid -borderwidth 1 -padx 4]
    wm geometry .tip +[winfo rootx $tool]+[expr {[winfo rooty $tool] + [winfo height $tool] + 4}]
}
