# Plays a picture as a panning video at 25 frames a second. Set `picture` to a PPM file of at least 1400 by 900 first.
wm title . Player
pack [canvas .screen -width 854 -height 480 -highlightthickness 0]
pack [ttk::button .pause -text Pause] [ttk::label .time] -side left -padx 8 -pady 4
.screen create image 0 0 -anchor nw -image [image create photo -file $picture] -tags film
foreach {x y colour} {-1 -1 black 1 -1 black -1 1 black 1 1 black 0 0 white} {
    .screen create text [expr {427 + $x}] [expr {440 + $y}] -font {Helvetica -22 bold} -fill $colour -tags subtitle
}
proc play {} {
    set time [expr {[clock milliseconds] / 1000.0}]
    .screen coords film [expr {-270 + 260 * sin($time / 2)}] [expr {-200 + 190 * cos($time / 2)}]
    .time configure -text [clock format [clock seconds] -format %M:%S]
    after 40 play
}
play
