# A game's menu on a canvas. `style` says how the highlight looks, and `wind` moves the background.
wm title . Quest
set style colour
set choice 0
set entries {"New game" "Continue" "Options" "High scores" "Leave"}
pack [canvas .screen -width 480 -height 360 -background #1c2541 -highlightthickness 0]

proc draw {} {
    .screen delete menu
    set row 0
    foreach entry $::entries {
        set y [expr {80 + 44 * $row}]
        set look [expr {$row == $::choice ? $::style : "plain"}]
        if {$look eq "bar"} {.screen create rectangle 140 [expr {$y - 16}] 340 [expr {$y + 16}] -fill #8a2d3b -width 0 -tags menu}
        if {$look eq "pointer"} {.screen create polygon 146 [expr {$y - 8}] 160 $y 146 [expr {$y + 8}] -fill #ffd23f -tags menu}
        .screen create text 176 $y -anchor w -text $entry -font {Helvetica -20 bold} -tags menu \
            -fill [expr {$look eq "colour" ? "#ffd23f" : "#d0d0d0"}]
        incr row
    }
}
proc wind {} {
    .screen delete sky
    for {set star 0} {$star < 60} {incr star} {
        set x [expr {($star * 83 + [clock milliseconds] / 20) % 480}]
        set y [expr {$star * 6}]
        .screen create oval $x $y [expr {$x + 14}] [expr {$y + 5}] -fill #3a506b -width 0 -tags sky
    }
    .screen lower sky
    after 40 wind
}
bind . <Down> {set choice [expr {($choice + 1) %% 5}]; draw}
bind . <Up> {set choice [expr {($choice + 4) %% 5}]; draw}
draw
