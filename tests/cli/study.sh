#!/usr/bin/env bash
# What the experiment and privacy commands say, and what they refuse.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

data='seed 1; generate sphere d=3 n=300 public=60 test=200'

test_results_do_not_depend_on_the_threads() {
    local threads
    for threads in 1 2 5; do
        nldp --threads "$threads" -e "$data
            sweep moment,massart,ftpl n=100,300 d=2,3 trials=3 raw=yes; save table sweep$threads.csv
            solve n moment error=0.2 d=2,3 trials=7; save table solve$threads.csv
            t = audit hinge trials=5k; save t audit$threads.csv"
        expect_status 0
        cat {sweep,solve,audit}"$threads".csv >"all$threads"
        cmp all1 "all$threads"
    done
}

test_a_sweep_uses_fewer_threads_where_memory_is_short() {
    local job="$data; sweep moment n=100k trials=4; print table.trials, table.error"
    nldp -q --threads 4 -e "$job"
    local roomy=$out
    nldp -q --threads 4 -e "set memory=6M; $job"
    expect_status 0
    expect_equal "$out" "$roomy"
    refuses "set memory=2M; $job" 'the data of one trial'
}

test_a_sweep_owns_up() {
    runs "$data; sweep moment,baseline m=0,60 trials=2"
    expect_contains "$out" '2 of 8 trials failed. The first was moment m=0:'
    expect_contains "$out" 'baseline has no privacy guarantee'
    runs "$data; sweep logistic protocol=paper degree=1 trials=2"
    expect_contains "$out" 'logistic spends more than it was asked to'
}

test_a_sweep_refuses_bad_options_before_the_work() {
    refuses "$data; sweep moment eps=1,-1 trials=400k" 'eps'
    refuses "$data; sweep massart k=3,4 trials=400k" 'massart k=4: k must be odd'
    refuses "$data; sweep hinge protocol=lean,papr" "did you mean 'paper'"
    refuses "$data; sweep moment measure=angel" "did you mean 'angle'"
    refuses "$data; sweep moment mu=1,2" 'mu= is an option of neither'
    refuses "$data; sweep moment,moment" 'moment is named twice'
    refuses "$data; sweep moment m=10 public=20" 'm='
    refuses "$data; sweep moment eps=1,2 trials=1M" 'limit of 1,000,000 runs'
    refuses "$data; learn moment; sweep stwn from=run" 'each trial draws afresh; give angle='
    refuses "$data test=0; sweep moment" 'test'
    refuses 'generate linear n=100; sweep hinge' 'hinge'
    refuses 'load wdbc; sweep moment n=10,1M' 'private rows of wdbc'
    refuses 'load wdbc; sweep moment d=2,3' 'loaded from a file'
}

test_solve_refuses_what_it_cannot_search() {
    refuses "$data; solve n moment" 'needs one target'
    refuses "$data; solve n moment error=0.1 weak=0.1" 'needs one target'
    refuses "$data; solve n moment error=0.1 n=5" 'n is what solve looks for'
    refuses "$data; solve eps baseline error=0.1" 'baseline takes no eps='
    refuses "$data; solve eps moment error=0.1 max=1e-9" 'there is no eps'
}

test_an_audit_shows_both_distributions_and_claims_no_proof() {
    runs 'audit rr trials=2k seed=1'
    expect_contains "$out" 'second neighbour'
    expect_contains "${out//$'\n'/ }" 'A passed audit is no proof'
    runs 'audit rr trials=2k flaw=halfnoise seed=1'
    expect_contains "$out" 'Violated'
    prints 't = audit privunit trials=2; print t.lower' 0
}

test_an_audit_needs_a_claim() {
    refuses 'audit baseline' 'nothing to audit'
    refuses 'audit ftpl reveal=yes' 'claims no privacy guarantee'
    refuses 'audit rr d=2' 'single number'
    refuses 'audit laplace delta=0.1' 'no effect'
    refuses 'audit rr trials=2M' 'trials'
}

test_releases_refuse_what_no_user_could_send() {
    refuses "$data; randomize rr" 'rr reports a single number'
    refuses "$data; randomize gauss n=301" 'more than the 300 private rows'
    refuses "$data; query \"x1\"" 'only 300 of the 300 have not answered'
    refuses "$data; query \"x4\" tau=1" 'x1 to x3'
    refuses "$data; query \"x1 - mean(x1)\" tau=1" 'mean'
    refuses 'generate sphere n=10 public=0; randomize privunit' 'give radius='
}

# The expression fails on the first row that it is tried on.
test_a_query_is_refused_before_any_row_is_read() {
    refuses "$data; query \"x9\"" 'have not answered'
    refuses "$data; budget limit=0.5; query \"x9\" tau=1" "the budget's limit"
}

test_a_query_promises_the_mean_however_the_rows_were_loaded() {
    runs 'load wdbc shuffle=no; query "y" tau=0.5'
    expect_contains "$out" 'within 0.5 of the mean'
    runs 'load wdbc; query "y" tau=0.5'
    expect_contains "$out" 'within 0.5 of the mean'
}

test_a_central_committee_can_be_audited() {
    prints 't = audit massart base=moment trust=central steps=50 trials=20; print t.claimed' 1
}

# The first trial alone would take hours. Status 130 means that Ctrl-C ended it, and 137 the kill.
test_ctrl_c_stops_an_audit_within_a_trial() {
    status=0
    signal_after 0.5 INT "$NLDP" -e 'audit massart base=moment trust=central steps=1e9' || status=$?
    expect_equal "$status" 130
}

test_theory_says_what_it_hides() {
    runs 'theory margin'
    expect_contains "$out" 'Hidden constants and logarithms are taken as 1'
    refuses 'theory logistic radius=0.001' 'has no value at'
    refuses 'theory hinge alpha=0.1,2' 'alpha'
    refuses 'approximate hinge degree=257' '256'
}

run_tests
