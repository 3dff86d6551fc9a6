# One button that stands for something else after each press, and a question that can pop up.
wm title . Installer
set pressed {}
pack [label .step -text "Welcome to the installer"] -padx 40 -pady 20
pack [button .go -text Next -width 14 -command go] -pady 20

proc go {} {
    lappend ::pressed [.go cget -text]
    .go configure -text "Erase disk"
}

proc question {} {
    toplevel .question
    wm title .question Question
    pack [label .question.text -text "Remove every file?"] -padx 40 -pady 20
    pack [button .question.yes -text Yes -command {lappend pressed Yes}] -pady 10
    bind .question <Return> {.question.yes invoke}
    update
    focus -force .question.yes
}

proc hang {seconds} {
    after idle [list apply {seconds {
        after [expr {1000 * $seconds}]
        .go configure -text "Delete all"
    }} $seconds]
}
