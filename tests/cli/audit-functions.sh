#!/usr/bin/env bash
# audit with first= and second=: plain functions, and randomizers on chosen inputs.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

pair='first=0 second=1 trials=4k'

# The standard error of each bound is below 0.1 here, and the bound lies about two of them under its
# estimate. So a sound mechanism stays below 1.2, and a bug of 2 or more above it.
test_the_examples_tell_each_mechanism_from_its_bug() {
    for script in noisy-max sparse-vector unary-encoding; do
        runs "source \"$NLDP_SOURCE/scripts/examples/$script.nldp\" trials=12k
            assert sound.claimed == 1 and sound.lower > 0.1 and sound.lower < 1.2
            assert buggy.violated and buggy.lower > 1.2"
    done
}

# Randomized response spends exactly eps. At 10,000 trials a half, the estimate of 1 has a standard
# error of 0.018 and that of 2 one of 0.028, and the bound lies two or three of them lower.
test_the_bound_is_near_the_true_eps() {
    runs 'function rr(x, eps); return x != bernoulli(1 / (1 + exp(eps))); end
        a = audit rr first=0 second=1 trials=20k; assert abs(a.lower - 0.96) < 0.09
        a = audit rr first=0 second=1 trials=20k flaw=halfnoise; assert abs(a.lower - 1.94) < 0.14
        assert not defined(a.bias)'
    expect_contains "$out" "which claims ε=1"$'\n'
    expect_contains "$out" "The output is the function's value"
}

test_the_length_of_a_result_and_its_missing_numbers_are_seen() {
    for result in 'zeros(1 + x)' 'where(x, nan, 0)' 'where(x, inf, -inf)' '[where(x, nan, 0), where(x, 0, nan)]'; do
        runs "function f(x, eps); return $result; end; a = audit f $pair; assert a.lower > 5"
    done
    runs 'function f(x, eps); return len(x); end; a = audit f first=1 second=1,1 trials=4k; assert a.violated'
}

test_an_error_that_the_function_catches_is_no_failure() {
    runs "function f(x, eps); try; x = x[5]; end; return x; end; a = audit f $pair; assert a.lower > 5"
}

test_delta_is_claimed_and_passed() {
    runs "function f(x, eps, delta, k=1); return k * x * bernoulli(delta / 2); end
        a = audit f $pair delta=0.2; assert a.delta == 0.2 and a.lower == 0"
    refuses "function f(x, eps); return x; end; audit f $pair delta=0.1" 'third parameter is not delta'
}

test_the_result_does_not_depend_on_the_threads() {
    local script="function f(x, eps); return x + laplace(1 / eps); end; a = audit f $pair seed=3; print a.lower"
    nldp -q -e "set threads=1; $script"
    expect_status 0
    prints "set threads=3; $script" "$out"
}

test_a_randomizer_is_audited_on_the_chosen_inputs() {
    runs 'randomizer r(z, eps); return z + laplace(4 / eps, 2) * (z[1] != 0.3); end
        a = audit r first=0.3,0 second=0,0 trials=4k; assert a.lower > 5
        a = audit laplace first=0.1 second=-0.1 trials=20k; assert a.lower < 0.2
        a = audit laplace first=9 second=-9 trials=20k; assert a.lower > 0.8 and a.lower < 1.1'
}

test_what_cannot_be_audited_is_refused() {
    local f='function f(x, eps); return x; end'
    refuses "$f; audit f" 'name two'
    refuses "$f; audit f first=1" 'both first= and second='
    refuses "$f; audit f first=1 second=1" 'are equal'
    refuses "$f; audit f $pair d=2" 'd= has no effect'
    refuses "function f(x); return x; end; audit f $pair" 'calls f(input, eps)'
    refuses "function f(x, eps); return x[2]; end; audit f $pair" 'in f'
    refuses "k = 1; function f(x, eps); return k; end; audit f $pair" "none of the session's variables"
    refuses "function f(x, eps); return zeros(2k); end; audit f $pair" 'at most 1,000'
    refuses "audit hinge $pair" 'hinge takes no first='
    refuses 'audit privunit first=1,0 second=1' 'one length'
    refuses 'audit rr first=1,0 second=0,1' 'a single number'
}

# A count with Laplace(1/ε) noise spends all its ε on one added item.
test_an_empty_list_can_be_a_neighbour() {
    local f='function count(x, eps); return len(x) + sum(x) * 0 + laplace(1 / eps); end'
    runs "$f; a = audit count first=[] second=[5] trials=10k; assert a.lower > 0.7 and a.lower < 1.1
        a = audit count first=[5] second=[] trials=4k flaw=halfnoise; assert a.violated"
    refuses "$f; audit count first=[] second=[]" 'are equal'
    refuses 'audit laplace first=[] second=1' 'cannot be an empty list'
    refuses 'audit moment first=[] second=1' 'takes no first='
}

run_tests
