#!/usr/bin/env bash
# plot z=: the cells, the colour bar and the contours, in text and for gnuplot.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# The rows are out of order, and v is 0 and 10 in the lower row of cells, and 20 and 40 above.
square='t = table("a", [8, 1, 1, 8], "b", [5, 5, 3, 3], "v", [40, 20, 0, 10])'

test_text_has_the_values_in_order_and_a_colour_bar() {
    LC_ALL=C runs "$square; plot t x=a y=b z=v"
    [[ $out =~ 5\ \++\ 20\ \++#+\ 40\ #+.*3\ \+\.+\ 0\ \.+:+\ 10\ :+ ]] || fail "$out"
    expect_contains "$out" 'v  0 ... 8 ::: 16 +++ 24 *** 32 ### 40'
}

test_a_contour_is_interpolated_between_the_middles_of_cells() {
    runs "$square; plot t x=a y=b z=v contour=15 to=a.gp"
    # 15 is 3/4 of the way from 0 up to 20, and 1/6 of the way from 10 up to 40.
    awk '/^\$series1/ { on = 1; next } /^EOD/ { on = 0 }
        on && $1 == 0 && ($2 - 0.75)^2 < 1e-8 { left = 1 }
        on && $1 == 1 && ($2 - 1 / 6)^2 < 1e-8 { right = 1 }
        END { exit !(left && right) }' a.gp || fail "$(<a.gp)"
    runs "$square; plot t x=a y=b z=v contour=99"
    expect_contains "$err" 'no contour at 99'
}

test_panels_share_their_colours_and_trials_are_averaged() {
    printf 'k,a,b,trial,error\np,1,1,1,0\np,1,1,2,2\np,2,2,1,0\nq,1,1,1,4\n' >t.csv
    runs 'read t.csv; plot z=error to=a.gp'
    expect_contains "$(<a.gp)" $'$cells1 << EOD\n0 0 0.5 0.2500 "1"\n1 0 0 0.0000 ""'
    expect_contains "$(<a.gp)" $'$cells2 << EOD\n0 0 0.5 1.0000 "4"'
}

test_gnuplot_draws_it() {
    command -v gnuplot >/dev/null || skip 'no gnuplot'
    runs "$square; t.k = 'x', 'x', 'y', 'y'; t.v[1] = inf
        plot t x=a y=b z=v contour=5 zlabel='it\"s' to=a.svg; plot t x=a y=b z=v panel=k to=b.svg"
    expect_contains "$err" 'left 1 cell blank'
    expect_contains "$(<a.svg)" 's = 5'
    expect_contains "$(<b.svg)" '>20<'
}

test_what_is_no_heat_map_is_refused() {
    refuses "$square; t.a = 1; t.b = 1; plot t x=a y=b z=v" 'only trials are averaged'
    refuses 't = table("k", [1, 2], "a", 1, "b", 1, "j", [1, 2], "error", [1, 2]); plot t x=a y=b z=error panel=b' 'another place'
    refuses 't = table("k", [1, 2], "a", 1, "b", 1, "j", 1, "error", [1, 2]); plot t x=a y=b z=error panel=j' "differ in 'k'"
    refuses "$square; plot t x=a y=b z=v log=z" 'above 0'
    refuses "$square; plot t x=a y=b z=v log=x" 'only log=z'
    refuses "$square; plot t x=a y=b contour=1" 'which z= draws'
    refuses "$square; plot t.a z=v" 'one table'
    refuses 't = table("a", seq(1, 300), "b", 1, "v", 1); plot t x=a y=b z=v' 'at most 200'
    refuses "$square; t.v = nan; plot t x=a y=b z=v" 'nothing to draw'
}

run_tests
