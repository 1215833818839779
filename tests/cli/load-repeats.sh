#!/usr/bin/env bash
# Public or test rows that are copies of private ones are told from rows that repeat by chance.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# draw SEED ROWS LEVELS: a header, and rows of three columns with so many values each.
draw() {
    awk -v state="$1" -v rows="$2" -v levels="$3" '
        function next_value() { state = state * 48271 % 2147483647; return state % levels }
        BEGIN { print "a,b,c,y"
            for (i = 0; i < rows; i++) print next_value() / 8 "," next_value() "," next_value() "," i % 2 }'
}

exposed() {
    prints "load $1; learn moment eps=1; print run.eps" inf
    expect_contains "$err" "private rows are public, and there is no guarantee"
}

guaranteed() {
    prints "load $1; learn moment eps=1; print run.eps" 1
    expect_equal "$err" ""
}

test_public_copies_leave_no_guarantee_anywhere() {
    draw 1 300 1000000 >f.csv
    exposed 'f.csv public=f.csv'
    runs 'load f.csv public=f.csv; budget'
    expect_contains "$out" "the public rows repeat the private ones"
    prints 'load f.csv public=f.csv; learn moment; save run m.json; t = budget; print t.eps[t.rows]' inf
    expect_contains "$(<m.json)" '"trust": "none"'
    refuses 'load f.csv public=f.csv; budget limit=5; learn moment eps=1' "past the budget's limit"
    refuses 'load f.csv public=f.csv; budget limit=5; randomize laplace eps=1' "past the budget's limit"
    runs 'load f.csv public=f.csv; sweep moment,ftrl trials=2'
    expect_contains "$out" "the public rows repeat the private ones"
    prints 'load f.csv public=f.csv; learn stwn w=[1,0,0,0]; print run.eps' inf
}

test_a_copy_is_known_in_any_order_shape_or_share() {
    draw 1 300 1000000 >f.csv
    tail -n 40 f.csv | sort | cut -d, -f1-3 | tr , ';' >part.csv
    exposed 'f.csv public=part.csv'
    { draw 2 300 1000000 && tail -n 1 f.csv; } >one.csv
    exposed 'f.csv public=one.csv'
    awk '{ print (NR > 1 ? NR : "id") "," $0 }' f.csv >numbered.csv
    sed 2d f.csv | awk '{ print (NR > 1 ? NR : "id") "," $0 }' >renumbered.csv
    exposed 'numbered.csv public=renumbered.csv'
}

test_rows_that_repeat_by_chance_keep_their_guarantee() {
    local levels
    for levels in 2 5 12 40 1000000; do
        draw 1 2000 $levels >f.csv
        draw 2 500 $levels >other.csv
        guaranteed 'f.csv public=other.csv test=other.csv'
        exposed 'f.csv public=f.csv'
    done
    draw 1 2000 12 >f.csv
    head -n 500 f.csv >part.csv
    exposed 'f.csv public=part.csv'
}

test_adult_in_two_halves_keeps_its_guarantee() {
    gzip -dc "$NLDP_SOURCE/data/adult.csv.gz" >all.csv
    head -n 16000 all.csv >f.csv
    tail -n +16001 all.csv >other.csv
    guaranteed 'f.csv public=other.csv missing=""' # the 99999 in Adult is real
}

test_rows_without_a_label_may_be_the_public_file() {
    draw 1 300 1000000 | sed '200,$s/[01]$//' >f.csv
    tail -n +200 f.csv | cut -d, -f1-3 >unlabelled.csv
    guaranteed 'f.csv public=unlabelled.csv'
}

test_copies_among_test_rows_or_within_the_file_draw_a_warning() {
    draw 1 300 1000000 >f.csv
    prints 'load f.csv test=f.csv; learn moment eps=1; print run.eps' 1
    expect_contains "$err" "300 of its rows (100%) repeat rows of 'f.csv', so the test error"
    { cat f.csv && tail -n +2 f.csv; } >twice.csv
    runs 'load twice.csv'
    expect_contains "$err" "50% of the rows repeat others"
}

test_the_share_of_positives_is_among_rows_with_a_label() {
    draw 1 100 1000 >f.csv
    draw 2 900 1000 >other.csv
    runs 'load f.csv public=other.csv; print "of", data.labelled'
    expect_contains "$out" "50% positive"
    expect_contains "$out" "of 100"
}

run_tests
