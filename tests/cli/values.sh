#!/usr/bin/env bash
# Statements that could be misread: each gives the answer that its writer meant, or is refused.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

x='x = [10, 20, 30]'
t="$x; for v in x; append t v=v big=(v > 15); end"
sweep='generate sphere d=2 n=400 public=50 test=200 seed=1
a = sweep moment,hinge eps=1,4 trials=3 seed=1; b = a'

test_yes_and_no_survive_products_lists_and_columns() {
    prints "$x; print x[(x > 0) * (x < 100)]; print x[(x > 10) * (x < 100)]" $'10 20 30\n20 30'
    prints "$x; print x[min(x > 10, x < 30)]; print x[max(x < 20, x > 20)]" $'20\n10 30'
    prints 'x = seq(1, 5000); print sum(x[(x > 0) * (x < 9999)])' 12502500
    prints 'x = 10; print len(x[(x > 20) * (x < 100)])' 0
    prints "$x; m = x > 15; m[1] = 1; print x[m]; m[2:3] = 0, 1; print x[m]" $'10 20 30\n10 30'
    prints "$x; m = [yes, yes]; m[3] = 1; print x[m]" '10 20 30'
    prints "$x; for m in matrix([1, 2, 3], 3) > 0; print x[m]; end" '10 20 30'
    prints "$t; t.keep = x > 0; print x[t.keep]; t.keep[2] = 0; print x[t.keep]" $'10 20 30\n10 30'
    prints "$t; u = sort t by=v; u = filter u 'v > 10'; u = stack u u; print u.v[u.big]" '20 30 20 30'
    prints "$t; print x[[t.big[1], t.big[2], t.big[3]]]" '20 30'
}

test_a_list_that_is_given_another_number_holds_positions() {
    prints "$x; m = x > 0; m[1] = 3; print x[m]" '30 10 10'
    prints "$t; t.big[1] = 3; print x[t.big], x[t.big[2]]" '30 10 10 10'
    prints "$x; print x[[1, 1]], x[[1, 1, 1, 1]]; y = 7; print y[1]" $'10 10 10 10 10 10\n7'
}

test_an_index_of_plain_zeros_and_ones_is_refused() {
    local index
    for index in '[1, 1, 1]' '[0, 1, 1]' '1 - (x < 0)' '(x > 15) + (x < 15)'; do
        refuses "$x; print x[$index]" 'xs[keep == 1]'
        refuses "$x; x[$index] = 5" 'xs[keep == 1]'
        refuses "$x; A = zeros(3, 3); print A[:, $index]" 'for each column'
    done
    refuses "$t; t.keep = x > 0; save t t.csv; t = read t.csv; print x[t.keep]" 'xs[keep == 1]'
}

test_a_rescaled_mean_takes_its_spread_and_its_trials_along() {
    local scale='a.error = 100 * a.error' spreads='a.sd = 100 * a.sd; a.low = 100 * a.low' how
    for how in "$scale" "$spreads; $scale" "$scale; $spreads" 'a.error = a.error * 4; a.error = 25 * a.error'; do
        prints "$sweep; $how
            c = compare moment hinge a; d = compare moment hinge b
            print max(abs([a.sd, a.low, a.high, c.low] - 100 * [b.sd, b.low, b.high, d.low])) < 1e-9" 1
    done
    prints "append t error=0.25 low=0.125 high=0.5; t.error = 100 * t.error; print t.low, t.high" '12.5 50'
}

test_a_median_keeps_in_step_with_its_mean() {
    local scale='a.error = 100 * a.error' median='a.median = 100 * a.median' how
    for how in "$scale" "$median; $scale" "$scale; $median"; do
        prints "$sweep; $how; print max(abs(a.median - 100 * b.median)) < 1e-9" 1
    done
    prints "$sweep; a.error = 1 - a.error; print a.median" 'nan nan nan nan'
    prints "$sweep; save a a.csv; a = read a.csv; $scale; print max(abs(a.median - 100 * b.median)) < 1e-6" 1
    prints "$sweep; a = stack a b; $scale; print a.median[1] / b.median[1]" 100
    prints "append t error=0.25 median=3; t.error = 100 * t.error; print t.median" 3
}

test_any_other_change_to_a_mean_blanks_its_spread() {
    local how
    for how in '1 - a.error' 'log(a.error)' 'a.error + 1' '0'; do
        prints "$sweep; a.error = $how; print [a.sd, a.low, a.high] == [a.sd, a.low, a.high]" \
            '0 0 0 0 0 0 0 0 0 0 0 0'
    done
    prints "$sweep; a.error[2] = 5; print a.low == b.low" '1 0 1 1'
    prints "$sweep; a.error[2:3] = 5; print a.high == b.high" '1 0 0 1'
    prints 'append t error=0.25 low=0.125 high=0.5; t.error = t.error + 1; print t.low' nan
}

test_a_query_refuses_a_name_that_means_two_things_before_it_charges() {
    local name
    for name in age y x1; do
        nldp -q -e "load adult; before = budget; $name = 30
            try; query \"$name > 40\"; else; print failure; end
            after = budget; assert len(after) == len(before)
            delete $name; query \"$name > 40\"; after = budget; assert len(after) > len(before)"
        expect_status 0
        expect_contains "$out" "'$name' is both a column and your variable"
    done
}

test_a_mean_and_a_scale_as_in_numpy_are_refused() {
    refuses 'print normal(0, 1)' 'write normal(1)'
    refuses 'eps = 0.5; print laplace(0, 1/eps)' 'write laplace(2)'
    refuses 'm = 0; eps = 0.5; print laplace(m, 1/eps)' 'write laplace(2)'
    refuses 'mu = 0; sigma = 3; print normal(mu, sigma)' 'write normal(3)'
    refuses 'eps = 2; print laplace(0, 1/eps)' 'write laplace(0.5)'
    refuses 'mu = 0; print normal(mu, 1)' 'would add no noise'
    refuses 'print normal(0, 1, 100)' 'it takes no mean'
    refuses 'randomizer r(z, eps); return z + laplace(0, 2/eps); end; audit r' 'would add no noise'
    prints 'eps = inf; sd = 0; print abs([laplace(2 / eps, 1), normal(sd, 2), normal(0)])' '0 0 0 0'
}

test_a_local_variable_never_reads_the_global_of_its_name() {
    local f='total = 5; function f(x); total = total + x; return total; end'
    refuses "$f; print f(1)" 'total has no value yet'
    prints 'k = 5; function f(x); if x; k = 1; end; return defined(k); end; print f(0), f(1)' '0 1'
    prints 'k = 5; function f(x); return k + x; end; print f(1)' 6
}

test_a_missing_number_is_nan_in_every_format() {
    prints 'm = [0, 1] / [0, 1]; print "{m:.3g}|{m:+.1f}|{m:d}|{m:.0%}|{m:05.1f}|{m:-4d}|"' \
        'nan 1|nan +1.0|nan 1|nan 100%|  nan 001.0|nan  1   |'
}

test_only_a_whole_fence_of_backticks_is_no_row() {
    printf '%s\n' '```csv' 'note,n' 'a,1' '```b,2' '```,3' '```' >t.csv
    prints 't = read t.csv; print t.n' '1 2 3'
}

test_a_name_of_dash_d_that_no_script_uses_is_refused_before_anything_runs() {
    printf '%s\n' 'default trials = 3 # trails' 'generate sphere n=100' 'print trials' >lab.nldp
    local job
    for job in lab.nldp '-esource lab.nldp'; do
        nldp -q -D trails=9 "$job"
        expect_status 2
        expect_equal "$out" ''
        expect_contains "$err" "did you mean 'trials'?"
        nldp -q -D n=9 "$job"
        expect_status 2
        nldp -q -D trials=9 "$job"
        expect_equal "$out$err" 9
    done
    nldp -q -D a=1 -D b=2 -D c=3 -e 'if no; print a; end; function f(); return b; end; print "{c}"'
    expect_equal "$out$err" 3
    nldp -q -D a=1 <(echo 'print a')
    expect_equal "$out$err" 1
}

test_a_session_of_an_earlier_release_keeps_the_meanings_that_it_had() {
    local lines='x = [10, 20, 30]
a = x[[1, 1, 1]]
b = normal(0, 1)
function f(); x = x + 1; return x; end
c = f()
load adult
age = 30
q = query "age > 40"
print a, abs(b), c' file
    printf 'seed 3727158583655554\n%s\n' "$lines" >old.nldp
    nldp -q old.nldp -e 'save session again.nldp'
    for file in old.nldp again.nldp; do
        nldp -q "$file"
        expect_status 0
        expect_equal "$out" '10 10 10 0 11 21 31'
    done
    refuses $'# nldp session, format 2, saved by 9.9.9\nseed 7\nprint normal(0, 1)' 'would add no noise'
    refuses 'source old.nldp; print normal(0, 1)' 'would add no noise'
    refuses $'seed 7\n'"$lines" 'xs[keep == 1]'
}

test_a_column_called_rows_is_not_hidden() {
    prints 'append t a=1; append t a=2; print t.rows, t.rows[1]
        t.rows = 70, 80; print t.rows, t.rows[2], len(t)' $'2 2\n70 80 80 2'
}

test_a_restored_model_of_a_scripted_learner_is_saved_with_its_options() {
    runs 'learner mine(rounds=2); return zeros(d) + rounds; end
        generate sphere d=2 n=10 public=10 test=10; learn mine rounds=7 eps=3; save run a.json'
    runs 'restore a.json; save run b.json'
    expect_contains "$(<b.json)" '"rounds": 7'
    expect_equal "$(<b.json)" "$(<a.json)"
}

run_tests
