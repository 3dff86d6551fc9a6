# A form that is longer than its window. Its combo boxes would change if the wheel were turned over them.
wm title . Survey
pack [scrollbar .bar -command {.page yview}] -side right -fill y
pack [canvas .page -width 340 -height 200 -yscrollcommand {.bar set} -yscrollincrement 12 -highlightthickness 0]
.page create window 0 0 -anchor nw -window [frame .page.form]
foreach meal {Breakfast Brunch Lunch Snack Picnic Dinner Supper Dessert Banquet Barbecue} {
    set choice($meal) Never
    grid [label .page.form.label$meal -text $meal:] \
        [ttk::combobox .page.form.choice$meal -textvariable choice($meal) -state readonly -values {Always Never Often}] \
        -sticky w -padx 8 -pady 8
}
update
.page configure -scrollregion [.page bbox all]
