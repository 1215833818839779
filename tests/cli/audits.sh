#!/usr/bin/env bash
# Every mechanism keeps its promise, and a planted flaw is caught.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# holds FLOOR ARGUMENTS: the audit passes, and its bound reaches FLOOR, which shows that it had
# power. Each floor is four or more standard errors below the bound to expect.
#
# The audits here are tight, so about one in 300 accuses a sound mechanism, and there are dozens. An
# accusation therefore counts only if an independent audit repeats it, as a real flaw would.
holds() {
    runs "seed 1; t = audit $2
          if t.violated; t = audit $2; end
          assert not t.violated; assert t.lower >= $1"
}

caught() {
    runs "seed 1; t = audit $1 flaw=halfnoise; assert t.violated"
}

test_pure_randomizers_spend_their_eps_and_no_more() {
    local target
    for target in rr privunit laplace; do
        holds 0.85 "$target eps=1 trials=50k"
        caught "$target eps=1 trials=5k"
    done
    holds 1.6 'privunit eps=2 d=3 trials=50k'
    holds 1.5 'laplace eps=2 d=3 trials=50k'
}

# Only one neighbour reaches each end of this noise's range, in 1% of the trials.
test_a_narrow_event_has_a_marked_row_of_its_own() {
    local box='randomizer box(z, eps); return z + uniform(-100, 100, len(z)); end' seed shares
    for seed in 1 2 3; do
        runs "seed $seed; $box; audit box trials=100k"
        shares=$(awk '/^\*/ { gsub(/█|#|[<%]/, ""); print ($3 > 5 * $4 || $4 > 5 * $3) }' <<<"$out")
        expect_equal "$shares" 1
    done
}

test_a_rare_output_is_not_shown_as_none() {
    runs 'seed 1; audit rr eps=9 trials=200k'
    expect_contains "$out" ' <0.1%'
    expect_lacks "$out" ' 0.0%'
}

test_a_million_trials_come_within_five_percent() {
    holds 0.95 'rr eps=1 trials=1M'
    holds 0.95 'privunit eps=1 trials=1M'
}

# Gaussian noise spends its ε far out in the tail, so it is μ that shows the flaw. The claim is
# μ = 0.237, and in 10k tries a bound on it falls short by 0.06, give or take 0.02.
test_gauss_and_ftrl_hold_and_their_flaws_are_caught_by_mu() {
    local target
    holds 0.25 'gauss eps=1 trials=50k'
    for target in gauss ftrl 'ftrl task=regress'; do
        holds '0; assert t.mu_lower > 0.07 and abs(t.mu - 0.2367) < 1e-4' "$target trials=20k"
        caught "$target trials=20k"
    done
}

# One weight of scale 2m/ε decides, so ε is 1/m. In 5k tries the bound falls short by about 0.07.
test_the_tight_scale_spends_its_eps_and_no_more() {
    holds 0.7 'ftpl scale=tight m=4 pair=pinned trials=4k'
    prints 't = audit ftpl scale=tight m=4 pair=pinned trials=2k flaw=halfnoise seed=1; print t.violated' 1
    refuses 'generate interval; learn ftpl class=interval scale=tight' 'for class=threshold only'
    refuses 'generate sphere d=2; sweep ftpl scale=tight' 'for class=threshold only'
    refuses 'generate linear; learn ftpl scale=tight' 'for class=threshold only'
}

test_the_pinned_pair_reaches_what_one_weight_can_tell() {
    holds '0.35; assert t.lower <= 0.5' 'ftpl noise=laplace m=2 pair=pinned trials=10k'
    holds 0.4 'cover m=3 pair=pinned trials=10k'
    refuses 'audit ftrl pair=pinned' 'pair=pinned is for'
    refuses 'audit rr pair=pinned' 'pair= is for auditing a central learner'
}

test_regression_has_a_game() {
    holds '0; assert t.mu > 0' 'ftpl task=regress trials=300'
    refuses 'audit cover task=regress' 'cover does no regression'
}

test_the_plot_shows_the_event() {
    runs 'seed 1; t = audit laplace trials=2k; plot t'
    expect_contains "$out" '░░ the chosen event'
}

# Whatever audit offers is a target, so a new learner or randomizer is audited without being named.
test_every_target_keeps_its_claim() {
    local target audited=0
    for target in $("$NLDP" -e 'complete "audit "'); do
        nldp -q -e "audit $target trials=2"
        [[ $err != *'nothing to audit'* ]] || continue
        holds 0 "$target trials=1k"
        audited=$((audited + 1))
    done
    ((audited >= 13)) || fail "only $audited targets were audited"
}

test_every_local_learners_message_holds() {
    local target
    for target in hinge logistic moment margin massart selftrain sgd; do
        holds 0.6 "$target eps=1 trials=30k"
        caught "$target eps=1 trials=10k"
    done
    holds 0.85 'margin via=sq trials=30k'
    holds 0.7 'moment mechanism=laplace trials=30k'
    holds 0.2 'moment mechanism=gauss trials=30k'
}

test_a_shuffled_message_is_held_to_its_eps0() {
    holds '1.6; planned = theory shuffle n=20k eps=0.1; assert abs(t.claimed - planned.eps0) < 1e-6' \
        'moment trust=shuffle eps=0.1 trials=30k'
}

# Each is one Gaussian release of μ = 0.237. One round of sgd shows all of it; pate shows its sign.
test_sgd_and_pate_hold_and_their_flaws_are_caught_by_mu() {
    local target
    for target in 'sgd trust=central rounds=1' pate; do
        holds '0; assert t.mu_lower > 0.07 and abs(t.mu - 0.2367) < 1e-4' "$target trials=20k"
        caught "$target trials=20k"
    done
    holds 0 'sgd trust=central rounds=5 trials=5k'
}

test_every_base_holds() {
    local target base
    for target in massart selftrain; do
        for base in hinge logistic moment; do
            holds 0.35 "$target base=$base trials=10k"
        done
    done
}

test_the_printed_protocol_keeps_what_it_really_claims() {
    local target
    for target in hinge logistic massart selftrain; do
        holds 0.3 "$target protocol=paper eps=4 trials=10k"
    done
    caught 'logistic protocol=paper degree=1 eps=4 trials=500k'
    prints 't = audit logistic protocol=paper degree=1 trials=2; print "{t.claimed:.3f}"' 1.138
}

test_ftpl_and_cover_hold_and_their_flaws_are_caught() {
    holds 0.75 'ftpl trials=10k'
    caught 'ftpl trials=2k'
    caught 'ftpl noise=laplace trials=2k'
    holds 0.4 'ftpl noise=cube m=2 pair=pinned trials=4k'
    caught 'ftpl noise=cube m=2 pair=pinned trials=4k'
    holds 0.5 'cover trials=20k'
    caught 'cover trials=30k'
    holds 0 'ftpl class=interval m=3 trials=3k'
    holds 0 'cover class=interval m=3 trials=3k'
}

test_an_inexact_oracle_is_tested_against_the_eps_of_an_exact_one() {
    runs 't = audit ftpl oracle=sgd eps=2 trials=20; assert t.claimed == 2 and not t.violated'
    out=${out//$'\n'/ }
    expect_contains "$out" 'with an exact oracle would have ε=2'
    expect_contains "$out" 'side of a ridge'
    expect_contains "$out" 'No leak found'
    expect_contains "$out" 'still has no guarantee'
    refuses 'audit ftpl oracle=sgd reveal=yes' 'claims no privacy guarantee'
}

test_the_exact_oracle_holds_on_the_ridge() {
    holds 0.6 'ftpl pair=ridge trials=2k'
    refuses 'audit ftpl pair=ridge m=2' 'pair=ridge is for'
    refuses 'audit ftrl pair=ridge' 'pair=ridge is for'
    refuses 'audit rr pair=ridge' 'pair= is for auditing a central learner'
}

test_the_other_curators_hold() {
    holds 0.6 'moment trust=central trials=20k'
    caught 'moment trust=central trials=2k'
    holds 0 'ftrl loss=logistic trials=2k'
}

test_every_pair_that_applies_is_tried() {
    caught 'ftpl scale=tight m=8 trials=2k'
    holds 0.6 'ftpl scale=tight m=4 trials=4k'
    prints 't = audit ftpl scale=tight m=8 trials=2k flaw=halfnoise pair=plain seed=1; print t.violated' 0
}

# Two axes differ in two bits, so ε on each bit is 2ε in all. Every other pair differs in one at most.
test_one_axis_is_tried_against_another() {
    prints 'randomizer rappor(z, eps)
            keep = 1 / (1 + exp(-eps))
            return (bernoulli(where(z > 0.5, keep, 1 - keep)) - (1 - keep)) / (2 * keep - 1)
        end
        t = audit rappor d=8 trials=10k seed=1; print t.violated, t.lower > 1.6' '1 1'
}

functions='function fixed(x, y); return zeros(len(x)) + 0.1; end
    function features(x, y); return x; end
    function signed(x, y); return y * x; end
    function label(x, y); return y; end'

test_every_ask_is_tried() {
    runs "$functions; learner two(); a = ask(fixed, 100); return ask(signed, 100); end
        t = audit two trials=10k flaw=halfnoise seed=1; assert t.violated; audit two trials=100"
    out=$(tr '\n' ' ' <<<"$out")
    expect_contains "$out" 'plays ask 2'
    expect_contains "$out" 'On ask 1 all 64 made-up users have the same value'
    prints "$functions; learner unlabelled(); return ask(features, n); end
        t = audit unlabelled trials=10k flaw=halfnoise seed=1; print t.violated" 1
}

# Each later ask has the same value on rows whose features are all equal and large, whatever the label.
test_a_weak_first_ask_does_not_hide_a_later_one() {
    local value
    for value in 'y * (x[1] - x[2])' 'x[1]^2 - x[2]^2' 'where(abs(x[1]) < 0.3, y, 0)'; do
        prints "function weak(x, y); return y / 10; end; function later(x, y); return $value; end
            learner two(); a = ask(weak, 100); return zeros(d) + ask(later, 100); end
            t = audit two d=3 trials=4k flaw=halfnoise seed=1; print t.violated" 1
    done
}

# This noise is enough for one number, and too little for four.
test_a_scripted_randomizer_is_tried_at_every_length_that_is_asked() {
    prints "$functions; randomizer no_root(z, eps); return z + laplace(2 / eps, len(z)); end
        learner two(); a = ask(label, 100); return ask(signed, 100); end
        t = audit two mechanism=no_root d=4 trials=10k seed=1; print t.lower > 1.3" 1
}

test_the_longest_of_many_asks_is_tried() {
    prints 'randomizer lax(z, eps); return z + laplace(2 * sqrt(len(z)) / eps / where(len(z) > 8, 5, 1), len(z)); end
        function copies(x, y, k); return zeros(k) + y; end
        learner grows(); for k in seq(1, 9); a = ask(copies, 100, k); end; return zeros(d) + 1; end
        t = audit grows mechanism=lax trials=2k seed=1; print t.lower > 1.5' 1
}

test_a_pair_that_tells_nothing_does_not_pass() {
    runs "$functions; learner deaf(); return ask(fixed, n); end; audit deaf trials=100 flaw=halfnoise"
    expect_contains "$out" 'this pair tells nothing'
    expect_lacks "$out" Passed
}

test_a_curators_ask_is_audited_on_its_farthest_pair() {
    local script='function f(x, y); return y * x; end; function g(x, y); return x; end
        learner labels(); return ask(f, n); end; learner features(); return ask(g, n); end'
    local target
    for target in labels features 'selftrain base=features'; do
        runs "$script; seed 1; t = audit $target trust=central trials=4k flaw=halfnoise; assert t.violated"
    done
    runs "$script; seed 1; t = audit labels trust=central trials=10k
        if t.violated; t = audit labels trust=central trials=10k; end
        assert not t.violated; assert t.lower > 0.7"
}

test_every_part_of_a_learner_is_audited() {
    local script='randomizer thin(z, eps); return z + laplace(0.5 / eps, len(z)); end
        function f(x, y); return y * x; end
        learner inner(); stage "wait"; stage "hear"; w = ask(f, n); stage "rest"; return w; end
        learner sound(); w = fit(moment, n / 2) + fit(inner, n / 2); return fit(stwn, 0, w=w, steps=2); end
        learner leaky(); return fit(moment, n / 2) + fit(moment, n / 2, mechanism=thin); end
        learner open(); return fit(moment, n / 2) + fit(baseline, n / 2); end'
    runs "$script; seed 1; t = audit sound trials=10k; if t.violated; t = audit sound trials=10k; end
        assert not t.violated; assert t.lower > 0.7
        t = audit sound trials=4k flaw=halfnoise; assert t.violated
        t = audit leaky trials=4k; assert t.violated"
    refuses "$script; audit open" 'no claim to audit'
}

test_a_learner_that_outgrows_the_made_up_data_is_audited_as_far_as_it_gets() {
    runs "$functions; learner big(); a = ask(signed, 100); return ask(signed, 1M); end; audit big trials=100"
    expect_contains "$out" 'failed on the made-up data'
}

run_tests
