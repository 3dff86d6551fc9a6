# A tree, and words that can be clicked though nothing shows it. Clicks are kept in `clicks`.
wm title . Archive
set clicks {}
pack [ttk::treeview .tree -show tree -height 6] -padx 10 -pady 10 -fill x
foreach {folder files} {Letters {Invoice Résumé} Photos {Harbour}} {
    .tree insert {} end -id $folder -text $folder
    foreach file $files {.tree insert $folder end -text $file}
}
pack [button .target -text "Target"] -pady 6
foreach event {Button-1 Double-1 Button-3 Control-1 Shift-1} {bind .target <$event> [list lappend clicks $event]}
pack [canvas .words -width 300 -height 40 -highlightthickness 0]
set x 20
foreach word {Choose north or south today} {
    set item [.words create text $x 20 -anchor w -text $word]
    .words bind $item <1> [list lappend clicks $word]
    incr x [font measure TkDefaultFont "$word "]
}
