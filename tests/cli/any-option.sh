#!/usr/bin/env bash
# solve for any numeric option, its fitted exponent, and compare of any two settings.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# The rule [k, s²] is at an angle of atan(s² / k) from the true one, and its error is that over π.
# An error of 1/4 on 1,000 test rows has a standard deviation of 0.014, and the median of 25 one of
# 0.0035. That moves k / s² by 2.2%, and interpolation adds less than 1%.
tilted='generator plane(); x = normal(1, 2); return x, sign(x[1]); end
learner tilt(k=2, s=1); return [k, s^2]; end
generate plane n=10 public=10 test=1000'
small='generate sphere d=2 n=400 public=50 test=200'

test_solve_finds_the_least_or_the_greatest_value_and_the_exponent() {
    runs "$tilted; t = solve k tilt error=0.25 beta=0.5 s=1,2,4
        assert max(abs(t.k / t.s^2 - 1)) < 0.12 and min(t.low <= t.k) and min(t.k <= t.high)
        assert abs(t.exponent[1] - slope(t.s, t.k)) < 1e-9 and abs(t.exponent[1] - 2) < 0.15
        assert t.exponent_low[3] > log(t.low[3] / t.high[1]) / log(4) and t.exponent_low[1] < t.exponent[1]
        assert t.exponent_high[2] < log(t.high[3] / t.low[1]) / log(4) and t.exponent_high[1] > t.exponent[1]"
    expect_contains "$out" 'the least k'
    runs "$tilted; t = solve s tilt error=0.25 beta=0.5 k=9
        assert abs(t.s / 3 - 1) < 0.06 and t.low <= t.s and t.s <= t.high and not defined(t.exponent)"
    expect_contains "$out" 'the greatest s'
}

test_an_answer_beyond_the_ends_says_so() {
    runs "$tilted; t = solve s tilt error=0.25 beta=0.5 k=9 s=0.5,1; assert t.s == 1 and t.high == inf
        t = solve s tilt error=0.25 beta=0.5 k=9 s=6,8; assert t.s == -inf and not t.reached
        t = solve k tilt error=0.25 beta=0.5 k=4,8 s=1,9; assert t.low[1] == 0 and missing(t.exponent[1])"
}

# The rule [1, 1, …] has an error of acos(1 / √d) / π: 0.333 at d = 4, 0.352 at 5 and 0.366 at 6.
# The median of 25 errors on 2,000 rows has a standard deviation of 0.0027, and 0.343 is 3.5 of
# those from its neighbours.
test_each_value_of_a_generators_option_gets_a_draw_of_its_own() {
    runs 'generator axis(d=3); x = normal(1, d); return x, sign(x[1]); end
        learner level(); return zeros(d) + 1; end
        generate axis n=10 public=10 test=2000; t = solve d level error=0.343 beta=0.5
        assert floor(t.d) == 4'
    runs "$small; t = solve d moment error=0.2 trials=8; assert t.d == round(t.d) and t.d < t.high"
}

test_solve_refuses_what_is_no_numeric_option() {
    refuses "$small; solve nonsense moment error=0.1" 'moment takes no nonsense='
    refuses "$small; solve mechanism moment error=0.1" 'is no number'
    refuses "$small; solve d moment error=0.1 d=1,2,3" 'd is what solve looks for'
    refuses "$small; solve d moment error=0.1 data.d=2" 'd is what solve looks for'
    refuses "$small; solve d moment error=0.1 d=4,2" '0 < LOW < HIGH'
    refuses "$small; learner own(flip=1); return [1, 1]; end; solve flip own error=0.1" 'means two things'
}

test_compare_pairs_the_trials_of_any_two_settings() {
    local sweep="$small; t = sweep moment,hinge eps=1,4 trials=3 raw=yes"
    runs "$sweep; c = compare eps=1 eps=(2 + 2)
        gaps = t.error[t.method == 'hinge' and t.eps == 1] - t.error[t.method == 'hinge' and t.eps == 4]
        assert c.method[2] == 'hinge' and abs(c.difference[2] - mean(gaps)) + abs(c.sd[2] - sd(gaps)) < 1e-12
        c = compare hinge moment eps=4 eps=1 t
        gaps = t.error[t.method == 'hinge' and t.eps == 4] - t.error[t.method == 'moment' and t.eps == 1]
        assert len(c) == 1 and abs(c.difference - mean(gaps)) < 1e-12
        a = compare method=moment method=hinge t; b = compare moment hinge t
        assert min(a.difference == b.difference)"
    expect_contains "$out" 'hinge eps=4 minus moment eps=1'
    runs "$small; sweep selftrain base=moment,logistic trials=2; compare base=moment base=logistic"
    expect_contains "$out" 'base=moment minus base=logistic'
    refuses "$sweep; compare eps=1" 'give eps= twice'
    refuses "$sweep; compare eps=1 eps=1" 'two different values of eps'
    refuses "$sweep; compare eps=1 eps=3" 'no row with eps=3'
    refuses "$sweep; compare error=1 error=3" 'no setting of the sweep'
    refuses "$sweep; compare moment" 'two methods, or two settings'
    refuses "$sweep; compare t" 'two methods, or two settings'
}

run_tests
