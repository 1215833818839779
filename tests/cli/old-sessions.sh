#!/usr/bin/env bash
# A session that another release saved opens as far as is right, and says what differs.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate sphere d=3 n=200 m=200 test=100'

# old LINE...: writes old.nldp as releases 1.0.0 and 1.1.0 saved a session.
old() {
    printf '%s\n' 'seed 3727158583655554' "$@" >old.nldp
}

test_a_session_is_marked_and_this_release_opens_it_silently() {
    runs 'x = 1; save session s.nldp'
    expect_equal "$(head -n 1 s.nldp)" "# nldp session, format 2, saved by $("$NLDP" --version | cut -d' ' -f2)"
    prints 'source s.nldp; print x' 1
    expect_equal "$err" ''
}

# The stored session had a sweep stopped by Ctrl-C, and a loop that failed in its last round.
test_a_stored_session_of_format_2_opens_whole() {
    nldp -q "$NLDP_SOURCE/tests/release/formats-1.2/session.nldp" \
        -e 'print t.method, t.eps, t.trials, i, total, kept, after; set quiet=no; compare moment baseline'
    expect_status 0
    expect_contains "$out" "$(<"$NLDP_SOURCE/tests/release/formats-1.2/session.txt")"
}

test_a_later_format_is_refused_before_anything_runs() {
    printf '%s\n' '# nldp session, format 3, saved by 9.0.0' 'print 1' >s.nldp
    refuses 'source s.nldp' 'open it with a later release'
    expect_equal "$out" ''
}

test_the_user_is_told_that_numbers_may_differ() {
    old 'x = 1'
    prints 'source old.nldp; print x' 1
    expect_contains "$err" 'seeded numbers may differ'
}

test_an_assert_on_an_old_number_is_reported_and_passed() {
    old 'x = 1' 'for i in 1, 2' '    assert i == 7' '    x = x + i' 'end' 'y = x'
    nldp -q -i old.nldp <<<'print "y is", y'
    expect_contains "$err" '1 == 7 is false (the replay goes on without this line)'
    expect_contains "$out" 'y is 4'
    nldp -q old.nldp
    expect_status 1
}

test_a_refused_assignment_leaves_no_stale_value() {
    old 'x = 1' 'x = normal(0, 1, 2, 3)' 'y = x + 1' 'z = 5'
    nldp -q -i old.nldp <<<'save session new.nldp; print "have", defined(x) + defined(y), z'
    expect_contains "$out" 'have 0 5'
    expect_contains "$(<new.nldp)" '# not replayed: y = x + 1'
    prints 'source new.nldp; print defined(x) + defined(y), z' '0 5'
}

test_a_refused_query_leaves_later_commands_their_keys() {
    old "$data" 'query "y" tau=0.5' 'learn moment'
    nldp -q old.nldp -e 'print "w", run.w'
    expect_status 0
    local expected=$out
    old "$data" 'query "y +"' 'learn moment'
    nldp -q -i old.nldp <<<'save session new.nldp; print "w", run.w'
    expect_contains "$out" "$expected"
    prints 'source new.nldp; print "w", run.w' "$expected"
}

test_a_refused_command_stops_the_replay_and_the_rest_is_kept() {
    old "$data" 'x = 1' 'budget limit=-1' 'learn moment' 'x = 2'
    nldp -q -i old.nldp <<<'print "x is", x; save session new.nldp'
    expect_contains "$err" 'old.nldp:4'
    expect_contains "$err" 'the replay stops here'
    expect_contains "$out" 'x is 1'
    expect_contains "$(<new.nldp)" $'# not replayed: learn moment\n# not replayed: x = 2'
}

test_a_file_that_the_old_session_wrote_is_kept() {
    echo original >t.csv
    old 'append t a=1' 'save t t.csv' 'save t u.csv' 'save t u.csv'
    runs 'source old.nldp'
    expect_contains "$err" 'kept as t.csv.before-replay'
    [[ ! -e u.csv.before-replay ]] || fail 'a file of this replay was kept'
    runs 'source old.nldp'
    expect_equal "$(<t.csv.before-replay)" original
}

test_an_old_session_reads_a_file_whose_encoding_was_guessed() {
    printf 'town,n\nK\366ln,1\n' >latin.csv
    printf 'town,n\nBonn,2\n' | iconv -t UTF-16BE >be.csv
    printf 'town,n\nBonn,3\n' | iconv -t UTF-16LE >le.csv
    old 'a = read latin.csv' 'b = read be.csv' 'c = read le.csv'
    prints 'source old.nldp; save session again.nldp; print a.town, b.n, c.n' 'Köln 2 3'
    prints 'source again.nldp; print a.town' 'Köln'
    refuses 'source old.nldp; read latin.csv' 'not valid UTF-8'
    old 'read latin.csv encoding=utf-8'
    refuses 'source old.nldp' 'not valid UTF-8'
}

test_an_old_session_reads_back_the_features_that_it_saved() {
    old 'load wdbc' 'save data rows.csv' 't = read rows.csv' 'count = len(t.x1)'
    prints 'source old.nldp; print count' 398
}

test_an_old_session_keeps_the_rows_that_are_now_a_header() {
    awk 'BEGIN { print "land,2019,2020,2021"; for (i = 1; i <= 20; i++) print "c" i "," i % 7 "," i % 3 "," i % 5 }' >years.csv
    awk 'BEGIN { print "age,spend"; print "How old?,How much?"; for (i = 1; i <= 20; i++) print i % 7 "," i }' >asked.csv
    old 'a = read years.csv' 'b = read asked.csv'
    prints 'source old.nldp; c = read years.csv; d = read asked.csv; print len(a), len(b), len(c), len(d)' '21 21 20 20'
}

test_an_old_session_may_sweep_with_reveal() {
    old 'generate threshold n=200' 't = sweep ftpl reveal=yes trials=2'
    prints 'source old.nldp; print t.trials' 2
}

test_an_old_session_predicts_every_row_that_it_did() {
    printf '%s\n' name,a,y u,1,0 v,2,1 w,3,0 x,4,1 y,5,0 z,6,1 >rows.csv
    { cat rows.csv && echo Total,21,; } >totals.csv
    old 'load rows.csv public=2 test=1 drop=name' 'learn baseline' 'p = predict run totals.csv'
    prints 'source old.nldp; q = predict run totals.csv; print len(p), len(q)' '7 6'
}

test_the_earlier_defaults_are_written_out_and_end_with_the_session() {
    old "$data" 'a = learn ftpl seed=1' 'b = learn ftpl seed=2 noise=cube class=halfspace'
    runs 'source old.nldp; c = learn ftpl seed=3; save session new.nldp'
    expect_contains "$(<new.nldp)" 'a = learn ftpl seed=1 noise=laplace class=stump
b = learn ftpl seed=2 noise=cube class=halfspace
# end of the rules of 1.1.0
c = learn ftpl seed=3'
    # The default m is 0.3·√200 with Laplace noise and 0.6·√200 with the cube, rounded up.
    prints 'source new.nldp; print len(a.public), len(b.public), len(c.public)' '5 9 9'
}

test_only_a_run_whose_noise_is_read_loses_its_guarantee() {
    old "$data" 'append people weight=70' 'a = learn ftpl' 'weight = a.error' \
        'x = a.error + people.weight[1]' 'learn ftpl' 'b = (run)' 'learn ftpl' 'p = run.public' \
        'for i in 1, 2' '    w = p["weight"][i]' 'end'
    prints 'source old.nldp; print a.eps, b.eps, run.eps' '1 1 inf'
    expect_contains "$err" 'old.nldp:9: warning: a later line reads'
    expect_contains "$err" 'has no guarantee'
    old "$data" 'start ftpl' 'step' 'inspect weight'
    prints 'source old.nldp; print run.eps' inf
}

test_only_reports_whose_true_rows_are_read_lose_their_guarantee() {
    old 'load wdbc' 't = randomize laplace n=3' 'z1 = t.r1'
    prints 'source old.nldp; b = budget; print b.eps[len(b)]' 1
    old 'load wdbc' 't = randomize laplace n=3' 'x = t.z12'
    prints 'source old.nldp; b = budget; print b.eps[len(b)], len(x)' 'inf 3'
    expect_contains "$err" 'has no guarantee'
}

test_a_line_after_the_old_session_cannot_reveal_its_noise() {
    old "$data" 'learn ftpl'
    runs 'source old.nldp; save session new.nldp'
    echo 'print run.public.weight' >>new.nldp
    refuses 'source new.nldp' 'weight'
}

test_a_shard_with_the_earlier_defaults_merges_only_with_its_like() {
    local sweep='sweep ftpl trials=2 seed=1'
    old 'generate threshold n=200' "$sweep shard=1/2" 'save table 1.csv'
    refuses "source old.nldp; $sweep shard=2/2; save table 2.csv; merge 1.csv 2.csv" 'other defaults'
    old 'generate threshold n=200' "$sweep shard=2/2" 'save table 2.csv'
    prints 'source old.nldp; merge 1.csv 2.csv; print table.trials' 2
}

test_a_key_of_an_old_sweep_may_set_both_the_method_and_the_data() {
    old 'function pull(x, y, mu); return y * x * mu; end' \
        'learner mine(mu=1); return ask(pull, n, mu); end' 'generate mixture d=3 n=200 test=200' \
        't = sweep mine mu=0.5 trials=2 seed=1'
    prints 'source old.nldp; u = sweep mine method.mu=0.5 data.mu=0.5 trials=2 seed=1
        print t.error == u.error' 1
}

test_a_script_with_a_long_seed_is_told_how_to_keep_todays_defaults() {
    local lines=('seed 338113110539138' "$data" 'learn ftpl' 'print len(run.public)')
    printf '%s\n' "${lines[@]}" >s.nldp
    prints 'source s.nldp' 5
    expect_contains "$err" 'start it with a comment'
    printf '%s\n' '# My script' "${lines[@]}" >s.nldp
    prints 'source s.nldp' 9
    expect_equal "$err" ''
}

test_a_script_that_sets_a_seed_is_no_session() {
    printf '%s\n' 'seed 1' 'assert 1 == 2' 'print "went on"' >s.nldp
    nldp -q s.nldp
    expect_status 1
    expect_equal "$out" ''
    expect_lacks "$err" release
    printf '%s\n' 'seed 1' '' 'while = 3' >s.nldp
    nldp -q s.nldp
    expect_status 1
}

test_a_mark_can_be_added_to_a_session_with_a_short_seed() {
    printf '%s\n' '# nldp session, format 1' 'seed 1' 'assert 1 == 2' 'print "went on"' >s.nldp
    nldp -q s.nldp
    expect_equal "$out" 'went on'
}

# Since 1.1.0 this draw is refused, and loading a file again keeps its budget.
short_session() {
    printf '%s\n' a,y 1,0 2,1 3,0 4,1 5,0 6,1 7,0 8,1 >rows.csv
    printf '%s\n' 'seed 7' 'x = normal(0, 1)' 'load rows.csv' 'budget limit=1' 'learn moment eps=1' \
        'load rows.csv' 'learn moment eps=1' 'print "whole"'
}

test_a_session_with_a_short_seed_says_how_it_opens_whole() {
    short_session >s.nldp
    nldp -q -i s.nldp <<<'save session new.nldp'
    expect_contains "$err" "put the line '# nldp session, format 1' at its top"
    expect_contains "$(<new.nldp)" '# not replayed: print "whole"'
    { echo '# nldp session, format 1' && cat s.nldp; } >marked && mv marked s.nldp
    prints 'source s.nldp' whole
}

test_the_prompts_own_copy_is_known_by_its_name() {
    short_session >20260105-093000-412.nldp
    prints 'source 20260105-093000-412.nldp' whole
}

test_a_script_with_a_comment_is_not_told_of_sessions() {
    printf '%s\n' 'seed 1' 'assert 1 == 2' '# The end.' >s.nldp
    refuses 'source s.nldp' 'is false'
    expect_lacks "$err" session
}

run_tests
