# The test puts photo.png in the working folder.
wm title . "Album"
. configure -background white
pack [label .photo -image [image create photo -file photo.png] -borderwidth 0] -padx 24 -pady {24 6} -anchor w
pack [label .words -text "Garden visitor" -background white] -padx 22 -anchor w
pack [button .share -text Share] -pady 40
bind .words <Button-1> {set opened 1}
set opened 0
