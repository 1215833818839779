#!/usr/bin/env bash
# Learners that are built from parts, in files, budgets and error messages.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate mixture d=4 n=1000 m=300 test=500'
twostage='learner twostage(); w = fit(moment, n); return fit(stwn, 0, w=w, steps=5); end'
ramp='function ramp(u); return max(0, 1 - u); end'
all="$twostage; $ramp; $data"

test_a_saved_model_opens_without_its_scripts() {
    runs "$all; learn selftrain base=twostage loss=ramp trust=central; save run m.json; print run.w"
    local weights=${out##*$'\n'}
    runs 'restore m.json; print run.w'
    expect_contains "$out" 'ε=1 central'
    expect_contains "$out" "$weights"
    runs 'learner one(); return zeros(d) + 1; end; generate linear d=2; learn one; save run r.json'
    prints 'restore r.json; print run.w' '1 1'
}

test_a_claim_in_a_part_is_the_runs_claim() {
    runs "randomizer mine(z, eps); return z + laplace(4 / eps, len(z)); end
        learner own(); return fit(moment, n, mechanism=mine); end; $data; learn own; budget"
    expect_contains "$out" 'The worst-off user is at ε=1 local (claimed)'
}

test_shards_merge_only_if_their_bases_and_losses_agree() {
    local sweep='sweep selftrain base=twostage loss=ramp steps=5 trials=2 seed=1'
    runs "$all; $sweep shard=1/2; save table a.csv; $sweep shard=2/2; save table b.csv"
    runs 'merge a.csv b.csv'
    runs "$all; function ramp(u); return -u; end; $sweep shard=2/2; save table b.csv"
    refuses 'merge a.csv b.csv' 'another source'
}

# moment's Newton stage plans for 50 steps, and ends as soon as it has converged.
test_a_stage_is_as_long_as_its_parts_turn_out_to_be() {
    local both='learner both(); stage "all"; w = fit(moment, n); return fit(stwn, 0, w=w, steps=30); end'
    runs "$both; $data; learn both seed=1; print run.steps"
    local steps=${out##*$'\n'}
    runs "$both; $data; start both seed=1; step $((steps - 10))"
    expect_contains "$out" "next: all, step $((steps - 9)) of $steps"
}

test_a_wrong_fit_is_explained() {
    local call message
    while IFS='|' read -r call message; do
        refuses "$data; learner bad(); return $call; end; learn bad" "$message"
    done <<'END'
fit(momnet, n)|did you mean 'moment'
fit(moment)|a method and a count
fit(3, n)|fit takes a method first
fit(moment, 0)|needs at least one user
fit(stwn, 5)|its count is 0
fit(stwn, 0, w=guess)|no variable 'guess'
fit(stwn, 0, w=[1, 2])|w= has 2 numbers
fit(moment, n, eps=5)|every part has the run's own
fit(moment, n, 2)|options by name
fit(moment, n, ridge=1, ridge=2)|ridge is given twice
fit(moment, count=n, 2)|needs a name
fit(spectral, n)|fit returns weights
fit(bad, n)|nested too deeply
END
    refuses 'x = fit(moment, 1)' 'only a learner can fit'
}

test_a_part_that_cannot_work_is_refused_before_the_charge() {
    local call
    for call in 'spectral, 500' 'ranklogit, 500' 'cover, 500, class=stump'; do
        refuses "$data; learner late(); w = fit(moment, 500); return fit($call); end; start late" 'fit returns weights'
    done
}

test_a_long_public_stage_keeps_the_charge_and_the_weak_error() {
    runs "generate mixture d=50 n=500 m=20k test=500
        learner long(); stage \"hear\"; w = fit(ftrl, n, m=50)
            for t in seq(1, 120); stage \"work\"; s = dot(public, w); end; return -w; end
        learn long; assert abs(run.weak + run.error - 1) < 1e-9"
    expect_contains "$out" central
}

test_a_loss_that_is_meant_for_another_method_is_ignored() {
    runs "$data; t = sweep ftrl,stwn loss=exp,huber,logistic angle=0.5 n=100 m=20 trials=2 seed=1
        for loss in \"exp\", \"logistic\"
            alone = sweep stwn loss=\"{loss}\" angle=0.5 n=100 m=20 trials=2 seed=1
            assert t.error[t.method == \"stwn\" and t.loss == loss] == alone.error
        end
        assert t.error[5] == t.error[6]; print t.ignored[5]"
    expect_contains "${out##*$'\n'}" loss
    refuses "$data; sweep stwn,selftrain loss=huber" huber
}

test_fit_and_stage_are_still_free_names() {
    prints 'function fit(a, b); stage = a + b; return stage; end; print fit(1, 2)' 3
    refuses 'function f(); stage "a"; return 1; end' "only a learner's own lines"
    refuses "$data; learner many(); for i in seq(1, 4); stage \"a\"; stage \"b\"; end; return zeros(d); end
        learn many" 'at most 6 stages'
}

run_tests
