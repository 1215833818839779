#!/usr/bin/env bash
# What the budget notices: shared noise, failed runs, second loads, borrowed starts and δ.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

data='seed 1; generate sphere d=2 n=500 public=50 test=50'
total='b = budget; print b.eps[b.rows]'

test_different_releases_under_one_seed_have_no_total() {
    local pair
    for pair in 'randomize laplace eps=1 seed=3; randomize laplace eps=2 seed=3' \
        'seed 3; learn hinge; seed 3; learn hinge radius=2' \
        'learn moment seed=3; learn moment trust=central seed=3' \
        'start ftrl seed=3; start ftrl eta=5 seed=3'; do
        prints "$data; $pair; $total" inf
        expect_contains "$err" 'the same noise, which can be subtracted'
        refuses "$data; budget limit=10; $pair" 'would repeat the noise of an earlier release'
    done
}

test_shared_noise_really_subtracts_and_leaves_the_first_release_its_guarantee() {
    prints "$data; p = randomize laplace eps=1 seed=3; q = randomize laplace eps=2 seed=3
        b = budget; print max(abs(2 * q.r1 - p.r1 - p.z1)) <= 1 / 256, b.eps" '1 1 inf 1 inf'
}

test_the_same_reports_or_other_noise_under_one_seed_are_no_leak() {
    local pair
    for pair in 'learn hinge seed=3; learn hinge n=100 seed=3' \
        'learn ftrl seed=3; learn ftrl eps=1 delta=1e-6 reveal=no seed=3' \
        'learn hinge seed=3; learn moment seed=3' \
        'query "y" tau=0.5 seed=3; query "x1" tau=0.5 eps=2 seed=3'; do
        prints "$data; $pair; $total <= 2" 1
        expect_equal "$err" ''
    done
}

test_a_run_that_fails_midway_is_charged_and_its_retry_has_fresh_noise() {
    local setup='seed 1; generate sphere d=2 n=500 public=600 test=50'
    local failing='learn cover class=interval m=600'
    local after="learn moment; print run.w; $total"
    nldp -q -e "$setup; start${failing#learn}; $after"
    local expected=$out
    expect_contains "$expected" $'\n2'
    prints "$setup; set memory=100k; try; $failing; else; end; set memory=1G; $after
        save session s.nldp" "$expected"
    prints "source s.nldp; $total" "$expected"$'\n2'
}

test_messages_that_fail_midway_are_charged_as_a_run_is() {
    local setup="$data; randomizer odd(z, eps); if z[1] < -0.5; return z[9]; end; return z; end"
    local after="learn moment; print run.w; $total"
    nldp -q -e "$setup; start moment mechanism=odd; $after"
    local expected=$out
    expect_contains "$expected" $'\n2'
    prints "$setup; try; randomize moment mechanism=odd; else; end; $after
        save session s.nldp" "$expected"
    prints "source s.nldp; $total" "$expected"$'\n2'
}

# The rows take 0.8(d + 1) MB. An oracle on one feature takes 4.8 MB, and in the plane 9.3 MB.
test_an_oracle_that_would_pass_the_memory_limit_is_refused_before_it_is_charged() {
    local rows='n=100k public=100 test=10'
    refuses "generate gaussian d=2 $rows; set memory=11M; start ftpl" 'the oracle would take'
    prints "generate gaussian d=10 $rows; set memory=13M; try; learn ftpl; else; end; $total" 0
    runs "generate gaussian d=2 $rows; set memory=12M; learn ftpl"
    runs "generate gaussian d=10 $rows; set memory=14M; learn ftpl"
}

test_a_start_from_another_budget_is_held_to_the_limit() {
    local first='load wdbc public=100; b = learn baseline; p = learn moment eps=1
        save b b.json; load wdbc public=100'
    refuses "$first; budget limit=0.1; learn stwn from=b" "past the budget's limit of 0.1"
    refuses "$first; budget limit=0.1; learn stwn from=p" "has eps=1, past the budget's limit"
    refuses "$first; s = learn stwn from=b; budget limit=9; learn stwn from=s" "the budget's limit"
    refuses "$first; r = restore b.json; budget limit=9; learn stwn from=r" "the budget's limit"
    prints "$first; budget limit=1; learn stwn from=p; print run.eps" 1
    prints "$data; budget limit=1; learn moment; learn stwn from=run; $total" 1
}

test_a_file_with_releases_under_another_budget_is_warned_of() {
    runs "$data; save data a.csv; save data b.csv part=test"
    runs 'load a.csv; load a.csv; learn moment; learn moment; load b.csv'
    expect_equal "$err" ''
    runs 'load a.csv; learn moment; delete data; delete run; load ./a.csv; learn moment'
    expect_contains "$err" 'a.csv has had releases in this session'
    expect_lacks "$err" 'another load'
    runs 'a = load wdbc; b = load wdbc; learn moment a; randomize laplace b'
    expect_contains "$err" 'another load of this file has had releases'
    runs 'a = load a.csv; load a.csv public=a.csv; load a.csv; delete data; learn moment a'
    expect_lacks "$err" 'had releases'
    runs 'load a.csv public=a.csv; learn moment; load a.csv'
    expect_contains "$err" 'a.csv has had releases in this session'
    runs 'load a.csv; learn moment; load b.csv public=a.csv'
    expect_contains "$err" 'the public file held the private rows of earlier releases'
}

test_delta_has_a_limit() {
    refuses "$data; budget limit=1 delta=1e-6; randomize gauss delta=0.999" 'delta=0.999, past'
    refuses "$data; budget delta=0; randomize laplace; learn ftrl" "limit of delta=0"
    refuses "$data; budget delta=1e-6; learn baseline" 'no privacy guarantee'
    prints "$data; budget limit=1 delta=1e-6; randomize gauss; $total" 1
    prints "$data; budget delta=0; budget delta=1; randomize gauss; $total" 1
    expect_equal "$err" ''
}

test_a_delta_that_empties_the_limit_is_warned_of() {
    local script
    for script in 'budget limit=1; randomize gauss delta=0.999' 'budget limit=1 delta=0.005' \
        'randomize gauss delta=0.5; budget limit=1'; do
        runs "$data; $script"
        expect_contains "$err" 'makes a limit on ε mean little'
    done
}

run_tests
