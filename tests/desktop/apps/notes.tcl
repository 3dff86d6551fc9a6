wm title . Notes
grid [label .titleLabel -text "Subject:"] [entry .title -width 30] -sticky w -padx 8 -pady 6
.title insert 0 "Hello wurld again"
grid [label .ownerLabel -text "Owner:"] [ttk::entry .owner -width 30] -sticky w -padx 8 -pady 6
.owner insert 0 "Night shift"
grid [button .save -text Save] [checkbutton .urgent -text Urgent] -sticky w -padx 8 -pady 6
grid [text .body -width 44 -height 8] - -padx 8 -pady 6
.body insert end "Dear all,\n\nThe meating is on Monday.\nBring your own lunch."
grid [label .status -text "Ready"] - -sticky w -padx 8
