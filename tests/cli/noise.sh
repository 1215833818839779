#!/usr/bin/env bash
# Nothing that a private release shows takes its noise off: not its last bits, and no other column.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

data='seed 1; generate sphere d=3 n=2000 public=200 test=100'
people="seed 1; load \"$NLDP_SOURCE/tests/release/inputs/people.csv\" public=16 test=8"

# Whether no number of v has a bit that is worth less than sd/8192.
coarse='function coarse(v, sd)
    cells = v / 2^(floor(log(sd) / log(2)) - 12)
    return min(cells == round(cells))
end'

# If the noise had single precision and the votes were whole, only the true count would leave a
# float when it is taken from a vote. By chance a number is this near to a float once in 100,000.
test_the_last_bits_of_the_votes_do_not_give_the_counts() {
    prints "$coarse
        $data; learn pate reveal=yes; v = run.vars
        g = (run.public.votes - v.true_votes) / v.sigma
        last_bit = 2^(floor(log(abs(g) + 1e-300) / log(2)) - 23)
        floats = abs(g / last_bit - round(g / last_bit)) < 5e-6
        print mean(floats) < 0.05, coarse(run.public.votes, v.sigma)" '1 1'
}

test_every_report_is_rounded_where_it_is_made() {
    local mechanism
    prints "$coarse
        $data; t = randomize hinge protocol=paper degree=1
        print coarse(t.y0, sd(t.y0)), coarse(t.x0_1, sd(t.x0_1))" '1 1'
    for mechanism in privunit laplace gauss mine; do
        prints "$coarse
            randomizer mine(z, eps); return z + laplace(4 / eps, len(z)); end
            $data; t = randomize $mechanism; learn moment mechanism=$mechanism
            print coarse(t.r1, sd(t.r1)), coarse(run.vars.sum, sd(t.r1))" '1 1'
    done
}

test_every_curator_rounds_its_release() {
    prints "$coarse
        $data; learn sgd trust=central rounds=1; print coarse(run.vars.G, run.vars.sigma)
        learn moment trust=central; print coarse(run.vars.M, run.vars.scale)
        learn ftrl m=20; print coarse(run.vars.noisy, run.vars.sigma)
        q = query \"x1\" trust=central; print coarse(q.answer, 2 / 2000)" $'1\n1\n1\n1'
}

test_a_scripted_report_that_is_seldom_continuous_is_rounded() {
    prints "$coarse
        randomizer seldom(z, eps); return bernoulli(0.05) * (z + laplace(2 / eps)) / 0.05; end
        seed 1; generate threshold n=2000; t = randomize seldom; print coarse(t.r1, sd(t.r1))" 1
}

test_a_scripted_report_with_few_values_is_not_rounded() {
    prints 'randomizer coin(z, eps); return (2 * bernoulli((1 + z * tanh(eps / 2)) / 2) - 1) / tanh(eps / 2); end
        seed 1; generate threshold n=100; t = randomize coin; print max(abs(t.r1)) == 1 / tanh(0.5)' 1
}

test_any_gaussian_guarantee_is_within_the_reach_of_the_sampler() {
    runs "$data; randomize gauss eps=30; learn ftrl delta=1e-12"
    expect_equal "$err" ''
}

test_the_noise_of_ftpl_needs_reveal() {
    local start='seed 1; generate threshold n=2000; start ftpl m=5'
    prints "$start; step; print defined(run.vars.label), defined(run.public.label)
        continue; p = run.public
        print defined(p.label), defined(p.weight), defined(p.random_label), run.eps" $'0 0\n1 0 0 1'
    refuses "$start; continue; print run.vars.weight" 'reveal=yes'
    prints "$start reveal=yes; continue; p = run.public
        print len(p.weight), len(p.random_label), run.eps" '5 5 inf'
}

test_the_true_rows_of_a_file_need_reveal() {
    prints "$people; t = randomize laplace; b = budget; print defined(t.z1), b.eps[b.rows]" '0 1'
    prints "$people; t = randomize laplace reveal=yes; b = budget
        print defined(t.z1), b.eps[b.rows]" '1 inf'
    refuses "$people; budget limit=5; randomize laplace reveal=yes" 'no privacy guarantee'
    prints "$data; t = randomize laplace; b = budget; print defined(t.z1), b.eps[b.rows]" '1 1'
}

run_tests
