# A plain Tk form. Tk has no accessibility tree. Each submission is printed as one line.
wm title . "Sign up"
set news 0
set plan Monthly
set units Metric

menu .bar
menu .bar.file -tearoff 0
menu .bar.units -tearoff 0
.bar add cascade -label File -menu .bar.file
.bar add cascade -label Units -menu .bar.units
.bar.file add command -label "Clear form" -command {set name ""; set password ""}
.bar.file add command -label Quit -command exit
foreach choice {Metric Imperial} {
    .bar.units add command -label $choice -command "set units $choice; .status configure -text {Units are $choice}"
}
. configure -menu .bar

grid [label .nameLabel -text "Name:"] [entry .name -textvariable name -width 24] -sticky w -padx 8 -pady 5
grid [label .passwordLabel -text "Password:"] [entry .password -textvariable password -show * -width 24] \
    -sticky w -padx 8 -pady 5
grid [checkbutton .news -text "Send me news" -variable news] - -sticky w -padx 8 -pady 3
foreach choice {Monthly Yearly} {
    grid [radiobutton .plan$choice -text $choice -value $choice -variable plan] - -sticky w -padx 8
}
grid x [button .submit -text Submit -command submit] -sticky e -padx 8 -pady 8
grid [label .status -text "Not sent yet"] - -sticky w -padx 8 -pady 5

proc submit {} {
    global name password news plan units
    puts "name=$name password=$password news=$news plan=$plan units=$units"
    flush stdout
    .status configure -text "Thank you, your form was sent"
}
