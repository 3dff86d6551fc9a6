# Two clear fields, a masked one that has no telling label, and a button.
wm title . Account
set erased 0
foreach {name words} {user Name: place Place: secret Number:} {
    grid [label .${name}Label -text $words] [entry .$name -textvariable $name -width 24] -sticky w -padx 8 -pady 6
}
.secret configure -show *
grid x [button .erase -text Erase -command {incr erased}] -sticky e -padx 8 -pady 8
