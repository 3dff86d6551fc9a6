wm title . Files
set deleted {}
foreach {row file} {0 notes.txt 1 thesis.pdf} {
    grid [label .name$row -text $file -width 14 -anchor w] \
        [button .delete$row -text Delete -command "lappend deleted \[.name$row cget -text\]"] -padx 12 -pady 8
}
