#!/usr/bin/env bash
# From a sweep to a results section: keys that did not apply, on=, compare, sort, stack, wide tables.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"
export LC_ALL=C.UTF-8

small='seed 1; generate sphere d=3 n=300 public=100 test=200'
mixed='sweep moment,erm eps=1,4 trials=2 seed=1'

# Two methods, three trials, and a difference of 0.1, 0.2 and 0.3 between them.
trials() {
    printf '%s\n' method,eps,trial,error a,1,1,0.2 a,1,2,0.7 a,1,3,0.6 b,1,3,0.3 b,1,2,0.5 b,1,1,0.1 \
        a,2,1,0.1 a,2,2,0.3 b,2,1,0.2 b,2,2,0.2 b,2,3,0.9 >trials.csv
}

test_a_key_that_a_method_lacks_is_shown_as_such_and_keeps_its_field() {
    runs "$small; t = $mixed; print t.eps; save t t.md; plot t to=t.gp"
    expect_equal "$(grep -cE '^  erm +n/a ' <<<"$out")" 2
    expect_contains "$out" 'n/a marks a key that did not apply'
    expect_contains "$out" '1 4 1 4'
    expect_contains "$(<t.md)" '| erm | n/a |'
    expect_contains "$(<t.gp)" 'title "erm (ignores eps)"'
    prints "$small; t = solve n moment,erm error=0.3 eps=4 trials=3; print t.ignored[2]" eps
}

test_curves_that_differ_only_in_an_ignored_key_are_one() {
    runs "$small; sweep moment,erm eps=1,4 n=100,200,300 trials=2; plot to=t.gp"
    expect_equal "$(grep -c '<< EOD' t.gp)" 3
    expect_equal "$(sed -n '/^.series3 <</,/^EOD/p' t.gp | grep -c '^[0-9]')" 3
}

test_a_key_that_other_options_leave_unused_is_ignored_too() {
    prints "$small; t = sweep moment trust=local,central mechanism=laplace trials=2
        print t.ignored == 'mechanism'" '0 1'
}

test_a_sweep_ignores_what_learn_refuses_even_in_an_inner_learner() {
    refuses "$small; learn massart printed=yes anneal=no" 'applies only with printed=no'
    prints "$small; t = sweep massart printed=no,yes anneal=no trials=2
        print t.ignored == 'anneal', t.error <= 1" '0 1 1 1'
}

test_delta_is_ignored_where_the_guarantee_is_pure_but_is_not_refused() {
    prints "$small; learn hinge delta=1e-5; t = sweep hinge protocol=lean,paper delta=1e-5 trials=2
        print t.ignored == 'delta'" '1 0'
}

test_reveal_is_a_key_of_no_sweep() {
    refuses "$small; sweep ftpl reveal=yes" reveal
    refuses "$small; sweep moment reveal=yes" reveal
}

test_shards_of_any_release_keep_what_was_ignored() {
    runs "$small; $mixed shard=1/1; save table new.csv
        save table old.csv columns=method,eps,trial,error,weak,outcome,run,shard,shards,format,check,plan"
    prints "a = merge new.csv; b = merge old.csv; print a.ignored == 'eps', b.ignored == 'eps'" \
        '0 0 1 1 0 0 1 1'
}

test_public_on_loaded_data_says_what_it_leaves_alone() {
    runs 'load wdbc; sweep moment public=20,50 trials=2 seed=1 shard=1/1; save table s.csv'
    expect_contains "$out" 'still fitted on all the public rows'
    runs 'merge s.csv'
    expect_contains "$out" 'data.public='
    runs "$small; sweep moment public=20,50 trials=2"
    expect_lacks "$out" 'still fitted'
}

test_data_public_sweeps_the_split_that_load_would_make() {
    local sweep='sweep moment eps=4 trials=3 seed=1'
    prints "load wdbc; t = $sweep data.public=20,0.3
        load wdbc public=20; a = $sweep; load wdbc public=0.3; b = $sweep
        print t.error == [a.error, b.error], a.error == b.error" '1 1 0'
    refuses "load wdbc; $sweep data.public=500" 'from 2 to 454 public rows'
}

test_data_public_takes_some_of_a_public_file() {
    runs "$small; save data a.csv; save data p.csv part=public"
    prints "load a.csv public=p.csv; t = sweep moment data.public=3,100 seed=1; all = sweep moment seed=1
        print t.error == all.error" '0 1'
    refuses 'load a.csv public=p.csv; sweep moment data.public=101' 'from 2 to 100 public rows'
}

test_on_gives_each_data_set_the_rows_of_its_own_sweep() {
    local sweep='sweep moment eps=2,8 trials=2 seed=3'
    prints "$small; mine = data; t = $sweep on=wdbc,mine; b = $sweep; load wdbc; a = $sweep
        print t.dataset, t.error == [a.error, b.error]" 'wdbc wdbc mine mine 1 1 1 1'
    prints "t = $sweep on=wdbc shard=1/1; save t t.csv; u = merge t.csv; print u.dataset" 'wdbc wdbc'
    prints "$small; t = $sweep on=data,wdbc d=2; print t.ignored == 'd'" '0 0 1 1'
}

test_on_refuses_what_it_cannot_run() {
    refuses 'sweep moment on=adlt' "did you mean 'adult'"
    refuses 'sweep moment' 'needs a data set'
    refuses "$small; sweep moment data on=wdbc" 'takes the place'
    refuses 'sweep moment on=wdbc,wdbc' 'named twice'
    refuses 'generate linear n=50; sweep baseline on=data,wdbc' 'real labels'
}

# Student's t with two degrees of freedom is 4.302653, so the interval is 0.2 ± 0.248414.
test_compare_pairs_by_trial() {
    trials
    prints 'read trials.csv; c = compare a b
        print "{c.difference[1]:.6f} {c.sd[1]:.6f} {c.low[1]:.6f} {c.high[1]:.6f}", c.trials, c.eps' \
        '0.200000 0.100000 -0.048414 0.448414 3 2 1 2'
    refuses 'read trials.csv; compare a c' "no method 'c'"
    refuses 'read trials.csv; stack table table; compare a b' 'same trial of a twice'
}

test_compare_finds_the_trials_behind_a_table_of_means() {
    local sweep='sweep moment,hinge eps=1,4 trials=3 seed=1'
    prints "$small; t = $sweep; r = $sweep raw=yes; a = compare moment hinge t; b = compare moment hinge r
        print a.low == b.low, abs(a.difference[1] - t.error[1] + t.error[3]) < 1e-12
        filter t 'eps == 4'; sort by=error; c = compare moment hinge; print c.low == a.low[2]" $'1 1 1\n1'
    refuses "$small; $sweep; save table t.csv; read t.csv; compare moment hinge" 'raw=yes'
}

test_sort_is_stable_and_puts_missing_cells_last() {
    printf '%s\n' id,w,v 1,b,2 2,a, 3,b,1 4,,3 5,a,2 >t.csv
    prints 't = read t.csv; a = sort t by=v; b = sort t by=-v; c = sort t by=w,-v
        print a.id; print b.id; print c.id' $'3 1 5 4 2\n4 1 5 3 2\n5 2 1 3 4'
    refuses 'read t.csv; sort by=idd' "did you mean 'id'"
}

test_stack_matches_columns_by_name() {
    runs 'append a method="x" error=1; append b method="y" eps=2 error=3; stack a b by=part; save table t.csv'
    expect_equal "$(<t.csv)" $'part,method,eps,error\na,x,,1\nb,y,2,3'
    refuses 'append a v=1; append b v="x"; stack a b' "'v' holds words in 'b'"
}

test_stacked_sweeps_can_be_compared() {
    prints "$small; a = sweep moment trials=3 seed=1; b = sweep hinge trials=3 seed=1
        t = sweep moment,hinge trials=3 seed=1; want = compare moment hinge
        stack a b; got = compare moment hinge; print got.low == want.low" 1
}

test_a_wide_table_has_mean_and_sd_in_each_cell() {
    trials
    runs 'read trials.csv; save table t.md rows=method; save table t.tex across=method digits=2
        save table t.csv rows=eps across=method digits=3'
    expect_equal "$(<t.md)" '| method | eps=1 | eps=2 |
|---|---|---|
| a | 0.500 ± 0.265 | 0.200 ± 0.141 |
| b | 0.300 ± 0.200 | 0.433 ± 0.404 |'
    # shellcheck disable=SC2016 # the dollars are LaTeX's
    expect_contains "$(<t.tex)" '2 & 0.20 $\pm$ 0.14 & 0.43 $\pm$ 0.40'
    expect_equal "$(<t.csv)" $'eps,a,b\n1,0.5,0.3\n2,0.2,0.433'
}

test_a_wide_table_of_means_is_that_of_its_trials() {
    runs "$small; a = $mixed; b = $mixed raw=yes
        save a a.md rows=method; save b b.md rows=method
        save a c.md rows=method value=weak; save b d.md rows=method value=weak"
    expect_equal "$(cat a.md c.md)" "$(cat b.md d.md)"
    expect_contains "$(<c.md)" '| erm (ignores eps) | 0'
    expect_contains "$(<c.md)" ' ± '
    runs "$small; $mixed; save table e.md rows=method,eps"
    expect_equal "$(grep -c erm e.md) $(grep -c '^| erm | n/a | 0' e.md)" '1 1'
}

test_a_wide_table_never_averages_over_a_key() {
    refuses "$small; sweep moment eps=1,2 n=100,200 trials=2; save table t.md rows=method across=eps" \
        'differ in n'
    refuses 'append t a=1 error=1; append t a=1 error=2; save t t.md rows=a' 'rows 1 and 2'
    [[ ! -e t.md ]] || fail 'a file was written'
}

# The cell in the last row and the last column of a Markdown file.
last_cell() {
    tail -n 1 "$1" | awk -F ' *[|] *' '{ print $(NF - 1) }'
}

test_a_changed_mean_is_never_shown_beside_its_old_spread() {
    local sweep="$small; a = sweep moment eps=1,4 trials=3 seed=1" scale='a.error = 100 * a.error'
    runs "$sweep raw=yes; $scale; save a want.md across=eps"
    expect_contains "$(last_cell want.md)" ' ± '
    local how
    for how in "$scale" "a.sd = 100 * a.sd; $scale" "$scale; a.sd = 100 * a.sd" \
        "save a a.csv; a = read a.csv; $scale; a = sort a by=eps" \
        "b = filter a 'eps == 4'; a = filter a 'eps == 1'; a.sd = 100 * a.sd; $scale
        b.error = 100 * b.error; a = stack a b"; do
        runs "$sweep; $how; save a t.md across=eps"
        expect_equal "$(last_cell t.md)$err" "$(last_cell want.md)"
    done
    runs "$sweep; a.error[2] = 100 * a.error[2]; save a t.md across=eps"
    expect_equal "$(last_cell t.md)" "$(last_cell want.md | cut -d' ' -f1)"
    expect_contains "$err" 'assign to the column sd too'
    expect_contains "$(<t.md)" ' ± ' # of the row that was left alone
}

test_compare_refuses_means_that_are_no_longer_their_trials() {
    local sweep="$small; a = sweep moment,hinge eps=1,2,4 trials=3 seed=1"
    refuses "$sweep; a.error = 1 - a.error; compare moment hinge a" 'no longer the mean'
    refuses "$sweep; a.eps = 2 * a.eps; compare moment hinge a" 'no longer the mean'
    refuses "$sweep; a.gain = 1 - a.error; compare moment hinge a value=gain" 'not measured in each trial'
    prints "$sweep raw=yes; b = compare moment hinge a; a.error = 100 * a.error
        c = compare moment hinge a; print max(abs(c.low - 100 * b.low)) < 1e-10" 1
}

test_means_and_trials_can_be_stacked_in_any_order() {
    local keys='eps=1,4 trials=3 seed=1' parts
    for parts in 'a b' 'b a'; do
        prints "$small; t = sweep moment,hinge $keys; want = compare moment hinge; save t t.md rows=method
            a = sweep moment $keys; b = sweep hinge $keys raw=yes; s = stack $parts
            got = compare moment hinge; save s s.md rows=method; print got.low == want.low" '1 1'
        expect_equal "$(sort s.md)" "$(sort t.md)"
    done
    prints "$small; a = sweep moment n=100,200 $keys; b = sweep hinge eps=1,4 n=100,200 trials=3 raw=yes
        stack a b; c = compare moment hinge; print c.trials" '3 3 3 3'
    refuses "$small; a = sweep moment $keys; b = sweep moment $keys raw=yes; stack a b
        save table t.md rows=eps" 'would share a cell'
}

test_a_stacked_row_that_lacks_a_key_is_accounted_for() {
    runs "$small; a = sweep moment eps=1,2 trials=2; b = sweep baseline trials=2; stack a b
        save table t.md rows=method; plot to=t.gp"
    expect_equal "$(head -n 1 t.md)" '| method | eps=1 | eps=2 | no eps |'
    expect_contains "$err" 'left out 1 row with no eps'
}

test_filtered_parts_of_one_sweep_can_be_stacked_again() {
    prints "$small; t = sweep moment,hinge eps=1,4 trials=3; want = compare moment hinge
        a = filter t 'eps == 1'; b = filter t 'eps == 4'; stack a b
        got = compare moment hinge; print got.low == want.low" '1 1'
}

test_compare_names_the_means_that_it_cannot_pair() {
    local parts="$small; sweep moment,hinge eps=1,2 trials=3; save table t.csv; a = read t.csv
        b = sweep moment,hinge eps=4 trials=3"
    prints "$parts; stack a b; c = compare moment hinge; print c.eps" 4
    expect_contains "$err" "left out 4 rows with no trials to pair, starting at 'moment, eps=1'"
    refuses "$parts; b = filter b \"method == 'hinge'\"; stack a b; compare moment hinge" \
        'no trials lie behind the error of moment'
}

test_a_table_that_is_read_back_is_laid_out_as_before() {
    local raw
    for raw in no yes; do
        runs "$small; a = $mixed raw=$raw; save a a.csv; b = read a.csv
            save a a.md rows=method,eps; save b b.md rows=method,eps"
        expect_equal "$(<b.md)" "$(<a.md)"
        expect_contains "$(<b.md)" '| erm | n/a | 0'
    done
    prints "$small; a = sweep moment n=100,200 trials=2; b = sweep moment,hinge n=300 eps=2 trials=2 raw=yes
        stack a b; save table s.csv; read s.csv; c = compare moment hinge; print c.n, c.eps" '300 2'
}

test_columns_that_a_script_adds_get_their_roles() {
    runs 'append t a=1 b=5; append t a=2 b=6; t.error = t.a / 4; t.sd = 0.125; save t t.md rows=a,b'
    expect_contains "$(<t.md)" '| 2 | 6 | 0.500 ± 0.125 |'
    prints "$small; t = sweep moment,hinge trials=3; t.dataset = 'mine'; c = compare moment hinge t
        print c.trials" 3
}

test_a_key_may_have_the_name_of_a_spread() {
    local key
    for key in sd low high; do
        runs "for v in 1, 2; for k in 1, 2; append t method='mine' $key=v trial=k error=v+k; end; end
            save t t.csv; u = read t.csv; save t a.csv rows=method; save u b.csv rows=method"
        expect_equal "$(<a.csv)" "method,$key=1,$key=2"$'\nmine,2.5,3.5'
        expect_equal "$(<b.csv)" "$(<a.csv)"
        runs "append t $key=1; append t $key=2; t.error = 0.25, 0.5; save t t.md across=$key"
        expect_contains "$(<t.md)" '| 0.250 | 0.500 |'
    done
    runs 'for e in 1, 2; append t eps=e low=e-0.5 error=e high=e+0.5; end; save t t.csv rows=eps'
    expect_equal "$(head -n 1 t.csv)" eps,error
}

test_a_key_may_stand_between_the_error_and_the_trial() {
    runs 'for e in 1, 2; for k in 1, 2; append t method="mine" error=e+k eps=e trial=k; end; end
        save t t.csv; u = read t.csv; save t a.csv rows=method; save u b.csv rows=method'
    expect_equal "$(<a.csv)" $'method,eps=1,eps=2\nmine,2.5,3.5'
    expect_equal "$(<b.csv)" "$(<a.csv)"
}

test_rows_that_differ_past_the_last_key_that_fits_are_not_averaged() {
    local ones
    ones=$(printf '1,%.0s' {1..69})
    printf '%s\n' "$(printf 'k%d,' {1..70})trial,error" "${ones}1,1,1" "${ones}2,1,2" >t.csv
    refuses 't = read t.csv; save t t.md rows=k1' 'fewer than 64 keys'
}

test_what_a_formula_computes_is_never_taken_for_a_key() {
    runs 't = theory massart k=5,23 d=2,3; save t t.csv rows=k'
    expect_equal "$(head -n 1 t.csv)" 'k,d=2,d=3'
}

test_a_measure_named_as_a_key_is_pointed_out() {
    local sweep="$small; t = sweep stwn angle=1 measure=angle trials=2 raw=yes"
    runs "$sweep; assert t.angle == 1 and t.run_angle < 1 and t.run_angle[1] != t.run_angle[2]"
    expect_contains "$out" 'what was measured is run_angle'
}

test_a_key_called_failure_leaves_room_for_the_failures() {
    local sweep='generate gaussian d=2 n=2000 public=500 test=100
        t = sweep lhmn alpha=0.5 failure=0.1,0.2 n=1,2000 trials=1 raw=yes'
    prints "$sweep; print t.failure, contains(t.run_failure[1], 'rows')" '0.1 0.1 0.2 0.2 1'
}

test_the_bundled_results_script_is_sound() {
    nldp --check "$NLDP_SOURCE/scripts/examples/results.nldp"
    expect_status 0
}

run_tests
