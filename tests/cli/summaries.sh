#!/usr/bin/env bash
# What learn, step and show print.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"
export LC_ALL=C.UTF-8

small='seed 1; generate mixture d=5 n=1000 public=500 test=500'

# The value beside a label in the last output.
fact() {
    sed -n "s/^  $1  *//p" <<<"$out" | tail -n 1
}

test_learn_reports_the_numbers_of_the_run() {
    runs "$small; learn selftrain eps=2; print \"{run.error:.3g} {run.weak:.3g} {data.bayes:.3g}\""
    expect_equal "$(fact 'test error') $(fact 'after the private stage') $(fact 'best possible')" \
        "${out##*$'\n'}"
    expect_equal "$(fact privacy)" 'ε=2 local'
}

test_a_committee_reports_each_member_and_the_vote() {
    runs "$small; learn massart k=3; print \"{run.members[3]:.3g}\", \"{run.weak:.3g}\""
    local members
    read -ra members <<<"$(fact 'the members')"
    expect_equal "${#members[@]} ${members[2]} $(fact 'the private vote')" "3 ${out##*$'\n'}"
}

test_what_was_spent_stands_beside_what_was_asked() {
    runs "$small; learn logistic protocol=paper degree=1"
    expect_contains "$out" 'ε=1.138'
    expect_contains "$(tr -s ' \n' ' ' <<<"$out")" 'where ε=1 was asked for'
}

test_a_run_without_a_guarantee_says_why() {
    runs "$small; learn baseline"
    expect_contains "$(fact privacy)" 'no guarantee: '
}

test_oracle_learners_report_their_calls_and_cover() {
    runs 'generate threshold n=500 public=40; learn ftpl; learn cover'
    expect_contains "$out" 'oracle calls              2'
    expect_equal "$(fact 'cover size')" 41
}

test_step_says_what_it_computed_and_what_is_next() {
    runs "$small; start selftrain; step 3"
    expect_contains "$out" 'Step 3: '
    expect_contains "$out" 'next: logistic (SIGM), step 3 of'
}

test_learn_alone_shows_an_example_that_works() {
    refuses learn 'learn selftrain'
    runs "$(sed -nE 's/^ +(generate|learn) /\1 /p' <<<"$err")"
    expect_contains "$out" 'test error'
}

test_quiet_prints_no_summary() {
    prints "$small; start selftrain; step; next; continue; show run; show data; print run.done" 1
}

test_outside_utf8_the_output_is_ascii() {
    LC_ALL=C runs "$small; start selftrain; step; next; step; continue; show run"
    expect_contains "$out" 'eps=1 local'
    expect_equal "$(LC_ALL=C tr -d '\n -~' <<<"$out")" ''
}

test_tables_line_up_on_the_decimal_point() {
    runs 'append t name="größe" v=1.5; append t name="b" v=120.25; append t name="c"; show t digits=5'
    expect_contains "$out" '  name        v
  größe    1.5
  b      120.25
  c        -'
}

test_show_picks_columns_and_refuses_unknown_ones() {
    runs 'append t a=1 b=2/3 c=3; show t columns=c,b digits=2'
    expect_contains "$out" $'  c     b\n  3  0.67'
    refuses 'append t alpha=1; show t columns=alpah' "did you mean 'alpha'"
    refuses "$small; show data digits=2" 'digits= is for tables'
}

test_a_long_table_is_shown_by_its_head() {
    local table='for i in seq(1,100,1); append t i=i; end'
    runs "$table; show t"
    expect_contains "$out" 'the first 20 of 100 rows'
    expect_lacks "$out" ' 21'
    runs "$table; show t rows=100"
    expect_contains "$out" $'   99\n  100'
}

test_control_characters_never_reach_the_terminal() {
    runs $'append t word=\'a\033[2Jb\'; show t'
    expect_contains "$out" 'a^[[2Jb'
}

test_an_error_below_the_best_possible_is_explained() {
    # Each run errs on none of its 10 test rows with a chance of about 0.98.
    runs 'for i in seq(1, 8); generate mixture d=2 n=500 public=50 test=10; learn baseline; end'
    expect_contains "$out" 'lower by luck: it is measured on just 10 rows'
    runs 'generate sphere d=2 n=500 public=50 test=100; learn baseline'
    expect_lacks "$out" 'by luck'
}

test_a_public_stage_that_made_things_worse_is_explained() {
    # From beyond a right angle, self-training swaps the two clusters.
    local data='generate mixture d=5 n=10 public=2k test=1k'
    runs "$data; learn stwn angle=1.75"
    expect_contains "$out" 'Self-training hurt: '
    runs "$data; learn stwn angle=1.3"
    expect_lacks "$out" hurt
}

run_tests
