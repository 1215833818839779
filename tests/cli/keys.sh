#!/usr/bin/env bash
# A key of sweep or solve that could mean two things is refused, and each meaning has a spelling.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# This learner's answer is upside down if its own mu is negative.
setup='set quiet=yes; seed 1
function pull(x, y)
    return y * x
end
learner signed(mu=1, gamma=1, beta=1)
    return mu * gamma * beta * ask(pull, n)
end
generate mixture d=2 n=2000 public=100 test=200'

test_a_key_of_the_method_and_of_the_generator_is_refused() {
    refuses "$setup; sweep signed mu=0.1" 'write method.mu= for the option of signed, or data.mu='
    refuses "$setup; sweep moment,signed mu=-1" 'mu= means two things'
    refuses "$setup; solve n signed error=0.1 mu=1" 'mu= means two things'
    refuses "$setup; a = data; b = generate sphere; sweep signed on=b,a mu=1" 'mu= means two things'
    refuses "$setup; generate margin; sweep signed gamma=0.5" 'gamma= means two things'
}

test_each_spelling_sets_one_option() {
    prints "$setup; t = sweep signed method.mu=0.1,-1 trials=1; print t.error < 0.1, t.error > 0.9" '1 0 0 1'
    prints "$setup; t = sweep signed data.mu=0,9 trials=1; print t.error > 0.3" '1 0'
    prints "$setup; t = sweep signed mu=-1 data.mu=9 trials=1; print t.error" 1
    refuses "$setup; sweep signed mu=1 method.mu=2" 'are the same option'
    refuses "$setup; sweep moment method.mu=2" "no option 'method.mu'"
    refuses "$setup; learn signed method.mu=2" "no option 'method.mu'"
}

test_beta_may_be_a_learners_own() {
    prints "$setup; t = sweep signed beta=-1 trials=1; print t.error > 0.9" 1
    refuses "$setup; solve n signed error=0.1 beta=0.5" "write method.beta= for the method's option, or solve.beta="
    prints "$setup; t = solve n signed error=0.1 solve.beta=0.5 method.beta=1,-1 max=2000 trials=5
        print t.reached" '1 0'
}

test_a_target_below_the_best_possible_error_is_refused() {
    refuses "$setup; solve n moment error=0.001" 'the best possible error on this data is 0.0013499'
    refuses "$setup; solve n moment weak=0.2,0.1 mu=3,1" 'moment mu=1 weak=0.1: no n can reach'
}

# A sixth run errs more than all of five runs with a chance of 1/6.
test_the_title_of_solve_claims_no_more_than_its_trials_can_show() {
    runs "$setup; set quiet=no; solve n moment error=0.2 trials=5 beta=0.01"
    expect_contains "$out" 'in 83.33% of runs'
    runs "$setup; set quiet=no; solve n moment error=0.2 trials=9"
    expect_contains "$out" 'in 90% of runs'
}

run_tests
