wm title . "Library"
set format Paper

pack [label .note -wraplength 330 -justify left -text "Books that are not returned within three weeks are\
    charged to your account at the end of the month."] -anchor w -padx 10 -pady 10
pack [ttk::treeview .books -columns {title author year} -show headings -height 4] -padx 10
foreach column {title author year} {
    .books heading $column -text [string totitle $column] -anchor w
    .books column $column -width 130
}
foreach book {{Emma Austen 1815} {Dracula Stoker 1897} {Ulysses Joyce 1922}} {
    .books insert {} end -id [lindex $book 0] -values $book
}
pack [labelframe .format -text "Delivery" -padx 8 -pady 6] -fill x -padx 10 -pady 10
foreach choice {Paper Audio Braille} {
    pack [radiobutton .format.choice$choice -text $choice -variable format -value $choice] -anchor w
}
