wm title . "Bitmap font"
foreach font {TkDefaultFont TkTextFont} {font configure $font -family Terminus -size -14}
set remember 1

grid [label .label -text "Server name:"] [entry .server] -padx 6 -pady 6
.server insert 0 example.org
grid [checkbutton .remember -text "Remember me" -variable remember] - -sticky w -padx 6
grid [checkbutton .proxy -text "Use a proxy"] - -sticky w -padx 6
grid [frame .keys] - -sticky w -padx 6 -pady 6
foreach key {7 B + % ?} {pack [button .keys.key[incr count] -text $key] -side left -padx 2}
grid [button .connect -text Connect] [button .disconnect -text Disconnect -state disabled] -sticky w -padx 6 -pady 6
