# Buttons that keep moving, and swapping their places and their names. It notes when each one runs.
wm title . Restless
wm geometry . 640x360+200+200
expr {srand(8)}
set slots {0 1 2 3 4 5 6 7 8 9 10 11}
set changes 0
set commands {}
proc now {} {expr {[clock microseconds] / 1e6}}
proc pick {count} {expr {int(rand() * $count)}}

proc lay_out {} {
    foreach index {0 1 2 3 4 5} {
        set slot [lindex $::slots $index]
        place .b$index -x [expr {40 + $slot % 3 * 200}] -y [expr {30 + $slot / 3 * 80}] -width 140 -height 36
    }
}
proc note {button} {lappend ::commands [now] [$button cget -text]}

foreach index {0 1 2 3 4 5} name {Archive Delete Forward Print Reply Save} {
    button .b$index -text $name -command [list note .b$index]
}
lay_out

proc change {} {
    set one [pick 6]
    switch [pick 5] {
        0 {wm geometry . +[expr {100 + [pick 400]}]+[expr {100 + [pick 300]}]}
        1 - 2 {
            set other [expr {($one + 1 + [pick 5]) % 6}]
            set name [.b$one cget -text]
            .b$one configure -text [.b$other cget -text]
            .b$other configure -text $name
        }
        default {
            set other [expr {($one + 1 + [pick 11]) % 12}]
            set slot [lindex $::slots $one]
            lset ::slots $one [lindex $::slots $other]
            lset ::slots $other $slot
            lay_out
        }
    }
    update idletasks
    incr ::changes
    after [expr {30 + [pick 700]}] change
}
