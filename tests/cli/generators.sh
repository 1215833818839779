#!/usr/bin/env bash
# Generators that are written in the language: that they are full citizens, and fail clearly.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

heavy='generator heavy(d=4, nu=3) # heavy tails
    w = zeros(d); w[1] = 1
    x = normal(1, d) / sqrt(mean(normal(1, nu)^2))
    return x, sign(dot(w, x))
end'
small='n=600 public=100 test=200'
examples="source \"$NLDP_SOURCE/scripts/examples/generators.nldp\""

# Each tolerance is five standard errors of a difference between two samples of 10,000 rows. On the
# sphere in 3 dimensions the margin is uniform on [0, 1], so its sd is 0.29 and its square's is 0.30.
# In the mixture the margin is normal with sd 1, the squared length has sd √10, and 16% of the rows
# are on the wrong side.
test_the_examples_match_the_built_in_generators() {
    local measures='function measures(t)
        margins = dot(t.private, t.w) * t.private_y
        return mean(margins), mean(margins^2), sum(mean(t.private^2)), mean(t.private_y), t.bayes
    end' sizes='d=3 n=10k public=0 test=10k'
    runs "$examples; $measures
        a = generate sphere $sizes; b = generate my_sphere $sizes
        assert abs(measures(a) - measures(b)) <= [0.021, 0.022, 1e-9, 0.071, 0]
        a = generate mixture mu=1 $sizes; b = generate my_mixture mu=1 $sizes
        assert abs(measures(a) - measures(b)) <= [0.071, 0.18, 0.23, 0.071, 0.026]"
}

test_rows_depend_on_neither_the_threads_nor_the_sizes() {
    runs "$heavy; set threads=1; a = generate heavy n=3000 public=9 test=9 seed=1
        set threads=3; b = generate heavy n=4000 public=9 test=9 seed=1
        assert a.private == b.private[1:3000]; assert a.public == b.public
        assert a.public[1] != a.private[1]; assert a.test_x[1] != a.private[1]"
}

test_public_rows_may_differ() {
    prints "generator g(shift=0); x = uniform(-1, 1, 2); return x + shift * public, sign(x[1]); end
        generate g shift=5 $small
        print data.d, max(data.private[:, 1]) < 1, max(data.test_x[:, 1]) < 1, min(data.public[:, 1]) > 4" \
        '2 1 1 1'
}

test_labels_are_classes_or_real() {
    prints "generator g; x = normal(1); return x, x > 0; end; generate g $small
        print mean(data.private_y == sign(data.private[:, 1])), defined(data.w), defined(data.bayes)" '1 0 0'
    local real='generator g(a=0.1); w = 0.5, 0; x = uniform(-1, 1, 2); return x, dot(w, x) + uniform(-a, a); end'
    # The noise has variance 1/300, and its square has sd 0.003, so 2e-4 is 6.7 standard errors.
    runs "$real; generate g n=600 test=10k public=50; assert abs(data.bayes - 1 / 300) < 2e-4
        assert data.w == [0.5, 0]; learn ftrl; show data; plot run"
    refuses "$real; generate g flip=0.1" 'needs two classes'
    refuses 'generator g; return 1, 1 + bernoulli(0.5); end; generate g' "'return x, y == 2'"
    refuses "$real; generate g a=2" 'between -1 and 1'
    refuses "generator g(a=1); return 1, a * sign(normal(1)); end; generate g $small; sweep baseline a=0.5" \
        'classes with some of these options'
}

# Neither a script's rows nor those of scale=no have a bounded length. Every fifth private row is made
# long here. If a method bounds each row's pull, then making those rows longer still changes nothing.
test_a_long_row_pulls_no_harder_than_a_clipped_one() {
    local method script="generator g(size=1); y = sign(normal(1)); x = normal(1, 2) + [y, 0]
        if bernoulli(0.2) and not public; x = x * size; end; return x, y; end
        a = generate g size=2^20 $small seed=1; b = generate g size=2^300 $small seed=1"
    for method in moment 'moment trust=central' hinge 'hinge protocol=paper' logistic margin sgd \
        'sgd trust=central' selftrain massart ftrl; do
        script+="; r = learn $method a eps=4 seed=2; s = learn $method b eps=4 seed=2
            assert norm(r.w - s.w) <= 1e-6 * norm(r.w) \"$method\""
    done
    runs "$script"
}

test_flip_stretch_and_angle_follow_w() {
    # 0.02 is five standard errors of a share of 0.2 among 10,000 rows.
    runs "$heavy; generate heavy flip=0.2 stretch=9 n=600 public=100 test=10k
        assert abs(data.bayes - 0.2) < 0.02
        learn moment; assert abs(run.angle - acos(run.w[1] / norm(run.w))) < 1e-9; learn stwn angle=0.3"
    local bare="generator g; x = normal(1, 3); return x, sign(x[1]); end; generate g $small"
    runs "$bare; show data; learn moment; plot data; plot run"
    refuses "$bare; learn stwn angle=0.3" 'true direction'
}

test_experiments_draw_afresh() {
    runs "$examples; generate my_mixture d=3 $small
        t = sweep baseline mu=0,6 trials=2; assert t.error[1] > 0.3 and t.error[2] < 0.05
        assert t.sd[1] > 0; solve n baseline error=0.2 trials=3; explore moment mu=2"
    local clash="generator g(tails=1); y = sign(normal(1)); return y * tails + normal(1), y; end"
    runs "$clash; generate g $small; t = sweep baseline tails=0,6 trials=1; assert t.error[2] < 0.05
        generate mixture $small; sweep baseline tails=gauss,laplace trials=1"
}

test_a_key_with_two_meanings_is_refused() {
    local setup="generator g(beta=1, sd=1, gamma=1, dataset=1); y = sign(normal(1)); return beta * y + normal(sd), y; end
        generate g $small"
    refuses "$setup; solve n baseline error=0.2 beta=0.5" "data.beta= for the option of the g data, or solve.beta="
    refuses "$setup; sweep margin gamma=0.5" 'gamma= means two things'
    refuses "$setup; sweep baseline sd=1,2" 'write data.sd'
    refuses "$setup; sweep baseline dataset=1,2" 'write data.dataset'
    refuses "$setup; solve sd baseline error=0.2" 'write data.sd'
    refuses "$setup; learner own(low=1); return low; end; sweep own low=1,2" 'write method.low'
    runs "$heavy; generate heavy $small; sweep massart failure=0.1,0.2 trials=1"
    refuses 'generator g(still=1); return 1, 1; end' 'explore takes still= already'
    runs "$setup; t = sweep baseline data.sd=0.1,9 trials=1; assert t[\"data.sd\"] == [0.1, 9]
        assert t.error[1] == 0; solve n baseline error=0.2 data.beta=9 solve.beta=0.5 trials=3"
}

# The label is lost with chance 1/k, and then guessed. So the error is 1/(2k): 0.25 at k = 2 and 0.167
# at k = 3, each over four standard errors from the target.
test_solve_tries_whole_values_of_a_count() {
    runs "generator g(k=3); y = sign(normal(1)); u = uniform(0, 1, k); x = y
            if u[1] == max(u); x = sign(normal(1)); end; return x, y; end
        generate g n=200 public=0 test=2000; t = solve k baseline error=0.208 trials=3 max=12; assert t.k == 3"
    [[ $out != *failed* ]] || fail "a trial failed: $out"
}

test_an_exercise_can_hand_over_a_run_with_a_scripted_loss() {
    printf '%s\n' '# mine' '## task' 'function mine(z); return exp(-z); end' "generate mixture d=3 $small" \
        'learn selftrain loss=mine' '## answer' '## check' 'assert yes' >mine.nldp
    runs 'practice mine.nldp; w = run.w; back 3; continue; assert run.w == w'
}

test_shards_merge_only_if_the_script_is_the_same() {
    local sweep="seed 1; generate heavy $small; t = sweep moment nu=2,3 trials=2"
    runs "$heavy; $sweep; save t whole.csv"
    runs "$heavy; $sweep shard=1/2; save t 1.csv"
    runs "$heavy; $sweep shard=2/2; save t 2.csv"
    runs "${heavy/w\[1\]/w[2]}; $sweep shard=2/2; save t other.csv"
    runs 't = merge 1.csv 2.csv; save t merged.csv'
    cmp whole.csv merged.csv
    refuses 'merge 1.csv other.csv' 'data'
}

test_data_keeps_the_script_that_drew_it() {
    local change='generator heavy(nu=1); return 1, 1; end'
    runs "$heavy; generate heavy $small; a = sweep moment nu=2 trials=1 seed=1; $change
        b = sweep moment nu=2 trials=1 seed=1; assert a.error == b.error
        delete heavy; show data; save session s.nldp; save data a.csv"
    expect_contains "$err" 'use the earlier script'
    runs 'source s.nldp; save data b.csv'
    cmp a.csv b.csv
    refuses "$heavy; generate heavy $small; $change; explore moment" 'has changed since'
}

test_a_sweep_turns_the_parameters_of_a_deleted_or_replaced_generator() {
    local sweep='sweep moment nu=2,9 data.d=3 trials=1 seed=1'
    runs "$heavy; generate heavy $small; a = $sweep; delete heavy; b = $sweep; assert a.error == b.error"
    expect_equal "$err" ''
    runs "$heavy; generate heavy $small; a = $sweep; generator heavy(k=1); return 1, 1; end
        b = $sweep; assert a.error == b.error"
    refuses "$heavy; generate heavy $small; delete heavy; generate sphere $small; $sweep" nu
}

test_an_exercise_can_hand_over_scripted_data_and_runs() {
    printf '%s\n' '# mine' '## task' "$heavy" "generate heavy $small" \
        'learner flat; return zeros(d) + 1; end; learn flat' '## answer' '## check' 'assert yes' >mine.nldp
    runs 'practice mine.nldp; show data; show run; sweep moment nu=2 trials=1'
    expect_contains "$out" 'heavy tails'
    expect_equal "$err" ''
}

test_mistakes_point_into_the_script() {
    printf 'generator g(d=3)\n    x = normal(1, 2)\n    return x, 1\nend\ngenerate g\n' >g.nldp
    nldp g.nldp
    expect_contains "$err" 'g.nldp:3:5: error: d is 3, so a row is 3 features and then its label, but this returns 3 numbers'
    expect_contains "$err" 'in generator g'
    refuses 'generator g; return zeros(1 + public), 1; end; generate g n=9' 'the first row makes d 1'
    refuses 'generator g; return [1, 1] / [1, 1 - public], 1; end; generate g n=9' 'feature 2 of a row is inf'
    refuses 'generator g; return 1; end; generate g' "as in 'return x, y'"
    refuses 'generator g; return 1, sign(round(normal(1))); end; generate g' 'sign(0) is 0'
    refuses 'generator g; w = normal(1, 2); return w, 1; end; generate g' 'the same for every row'
    refuses 'generator g; w = 1, 2; return 1, 1; end; generate g' 'needs 1 weight'
    refuses 'k = 1; generator g; return k, 1; end; generate g' "none of the session's variables"
    refuses 'generator g; return direction, 1; end; generate g' 'needs d among its options'
    refuses 'generator g(d=0); return 1, 1; end; generate g' 'd must be'
}

test_names_are_checked() {
    refuses 'generator sphere; return 1, 1; end' 'built-in generator'
    refuses 'generator g(n=3); return 1, 1; end' 'takes n= already'
    refuses 'generator g(seed=3); return 1, 1; end' 'takes seed= already'
    refuses 'generator g(nu); return 1, 1; end' 'needs a default'
    refuses "$heavy; print heavy(2)" "'generate heavy' runs"
    prints 'generator = 2; generator[2] = 3; x = generator * 2; print generator, x' '2 3 4 6'
}

test_help_completion_and_check_know_it() {
    runs "$heavy; help heavy; help generators"
    expect_contains "$out" 'nu='
    expect_contains "$out" 'flip='
    runs "$heavy; complete \"generate hea\"; complete \"sweep moment nu\""
    expect_equal "$out" $'heavy\nnu='
    echo "$heavy" >heavy.nldp
    nldp --check -e 'source heavy.nldp; generate heavy nu=5; sweep moment nu=2,3'
    expect_status 0
    nldp --check -e "$heavy; generate heavy mu=5"
    expect_contains "$err" "no option 'mu'"
}

run_tests
