wm title . "Sound settings"
set volume 40
set device Speakers
set keys {}
bind all <KeyPress> {lappend keys %K}

grid [label .deviceLabel -text "Device:"] \
    [ttk::combobox .device -textvariable device -state readonly -values {Speakers Headphones Monitor}] \
    -sticky w -padx 8 -pady 6
grid [label .volumeLabel -text "Volume:"] [scale .volume -variable volume -orient horizontal -length 200] \
    -sticky sw -padx 8 -pady 6
grid [label .cityLabel -text "City:"] [entry .city] -sticky w -padx 8 -pady 6
.city insert 0 Paris
grid [listbox .sounds -height 4 -exportselection 0] - -sticky ew -padx 8 -pady 6
.sounds insert end Chime Drum Whistle
.sounds selection set 0
grid [button .test -text "Play sound" -command {incr played}] - -padx 8 -pady 6
set played 0
