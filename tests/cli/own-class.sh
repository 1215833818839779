#!/usr/bin/env bash
# A user's function as class=: its oracle, its seal, its saved models and its sweeps.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

fixture=$NLDP_SOURCE/tests/release/formats-1.2/rule.json
above='function above(x, p); return x[1] > p; end'
band='function band(x, p); return x[1] > p[1] and x[1] <= p[2]; end
    P = matrix([0, 0.5, 0.1, 0.6, 0.2, 0.7, 0.3, 0.8, 0.4, 0.9, 0.2, 0.5, 0.35, 0.65], 2)'
small='generate threshold n=300 public=20 test=200 flip=0.1'

test_erm_finds_the_least_error_that_brute_force_does() {
    runs "$band; generate interval n=400 flip=0.2; learn erm class=band params=P
        function errors(xs, ys, p); return sum((xs > p[1] and xs <= p[2]) != (ys > 0)); end
        xs = data.private[:, 1]; all = []
        for p in P; all = [all, errors(xs, data.private_y, p)]; end
        assert errors(xs, data.private_y, run.params) == min(all) and max(all) > min(all)
        assert run.vc == 2 and run.eps == inf"
}

# With a cut at every row, the two classes are the same. Under one seed they get the same weights,
# though only in separate sessions, since the budget keeps two releases from sharing their noise.
test_ftpl_labels_the_public_rows_as_the_built_in_thresholds_do() {
    runs "$small seed=1; P = sort([-1, data.private[:, 1], data.public[:, 1]]); save P cuts.csv"
    local start="$above; $small seed=1; t = read cuts.csv; P = t.value"
    local loop='counts = []; for s in seq(1, 8); learn ftpl CLASS eps=0.2 m=20 seed=s
        print run.public.label, run.eps, run.calls; counts = [counts, sum(run.public.label)]; end
        assert len(unique(counts)) > 1'
    nldp -q -e "$start; ${loop/CLASS/class=threshold}"
    prints "$start; ${loop/CLASS/class=above params=P}" "$out"
}

test_cover_keeps_each_labelling_once_and_counts_its_errors() {
    runs "$above; $small; xs = data.private[:, 1]; cuts = [-1, sort(data.public[:, 1])]
        learn cover class=above params=[cuts,cuts] reveal=yes; assert run.size == 21
        for i in seq(1, 21)
            assert run.vars.errors[i] == sum((xs > cuts[i]) != (data.private_y > 0))
        end
        assert run.params == cuts[run.vars.drawn]"
}

# The one public row is below 0.9, so no rehearsal meets the trouble.
test_trouble_on_a_private_row_is_the_label_minus_one_and_shows_nowhere() {
    local trouble plain
    local start='generator g(); x = where(public, 0.5, uniform(0, 1)); return x, sign(x - 0.4); end
        generate g n=60 public=1 test=100 seed=1'
    local finish='return x > p; end; learn erm class=f params=[0.2,0.4,0.6] seed=1; print run.params, run.error
        learn ftpl class=f params=[0.2,0.4,0.6] seed=1; print run.params, run.error, run.eps'
    runs "$start; function f(x, p); if x > 0.9; return no; end; $finish"
    plain=$out
    for trouble in 'return x[5]' 'return 0/0' 'return 1/0' 'return [1, 1]' 'return "yes"' \
        'while yes; end' 'return uniform(1, 2)' 'return 1 + sum(zeros(5M))' 'return data.n' \
        'return ask(f, 1)'; do
        runs "$start; function f(x, p); if x > 0.9; $trouble; end; $finish"
        expect_equal "$out" "$plain"
        expect_lacks "$err" 'in function'
    done
}

test_a_rule_cannot_change_its_row_or_its_parameters() {
    runs "$band; function spoil(x, p); r = band(x, p); x[1] = 9; p[1] = 9; p = [p, 1]; return r; end
        generate sphere d=2 n=200; before = sum(sum(data.private))
        a = learn erm class=spoil params=P; b = learn erm class=band params=P
        assert min(a.params == b.params) and a.error == b.error and sum(sum(data.private)) == before"
}

test_a_mistake_on_public_rows_is_refused_before_any_charge() {
    local learn='learn ftpl class=f params=[1,2]'
    refuses "$small; function f(x, p); return x[p] > 0; end; $learn" 'f(x, 2) fails on public row 1: '
    expect_contains "$err" 'in function f'
    refuses "$small; function f(x, p); return [x, p]; end; $learn" 'f returns 2 numbers'
    refuses "$small; function f(x, p); return normal(1); end; $learn" 'draws nothing'
    refuses "$small; function f(x, p); while yes; end; end; $learn" '20,000 loop turns'
    refuses "$small; function f(x, p); return log(-p); end; $learn" 'no finite number'
    refuses "$small; k = 1; function f(x, p); return x > k; end; $learn" "'k'"
    runs "$small; $above; budget limit=1; function f(x, p); return x[p] > 0; end
        try; $learn; else; learn ftpl class=above params=0.5 eps=1; end; assert run.eps == 1"
}

test_options_that_do_not_suit_are_refused() {
    refuses "$above; $small; learn ftpl class=above" 'needs params='
    refuses "$small; learn ftpl params=1" 'where class= is a function of your own'
    refuses "$above; function tree(x, p); return x > p; end; $small
        learn ftpl class=tree params=1" "with no built-in class's name"
    refuses "$above; $small; learn ftpl class=above params=data" 'a matrix or a list of numbers'
    refuses "$above; $small; learn ftpl class=above params=[1,inf]" 'params'
    refuses "$above; learner mine(); return fit(ftpl, n, class=above, params=1); end; $small
        learn mine trust=central" 'a class of your own has none'
    refuses "$above; $small; learn ftpl class=above params=1 scale=tight" 'not for class=above'
    refuses "$above; $small; learn ftpl class=above params=1 feature=1" 'no effect with class=above'
    refuses "$above; $small; learn ftrl class=above" 'needs a convex class'
    refuses "$above; generate linear n=100; learn erm class=above params=1" 'gives two classes'
}

test_params_made_from_private_rows_are_refused() {
    local made learn='learn ftpl class=above params=P'
    for made in 'P = data.private' 'xs = data.private[:, 1]; P = sort(xs) + 0.01' \
        'P = [0, 1]; P[1] = mean(data.test_y); P[2] = 1' \
        'P = []; for row in data.private; P = [P, row]; end' \
        'P = 0; if mean(data.private_y) > -2; P = 1; end' \
        'function cuts(d); return d.private[:, 1]; end; P = cuts(data)'; do
        refuses "$above; $small; $made; $learn" "counts as public, and 'P' comes from private rows"
    done
    refuses "$above; $small; for i in [1]; P = data.private[i]; $learn; end" 'counts as public'
    refuses "$above; $small; learn ftpl class=above params=data.private[1:9]" 'counts as public'
    refuses "$above; $small; P = data.private[1]; sweep cover class=above params=P" 'counts as public'
}

test_params_are_not_refused_for_a_look_at_private_rows() {
    local made learn='learn ftpl class=above params=P'
    for made in 'P = data.public' 'P = data.private; P = [0.2, 0.4]' \
        'n = len(data.private_y); k = n; P = data.n / 1k' \
        'for x in data.private_y; end; P = []; for x in [0.2, 0.4]; P = [P, x]; end' \
        'for i in [1]; seen = data.private[i]; P = i / 2; end'; do
        runs "$above; $small; $made; $learn; assert run.eps == 1"
    done
    nldp -e "$above; $small; P = 0.5; $learn"
    expect_contains "$out" 'ε=1 central, if params= was chosen'
}

# The rule fails on every row, so these refusals come before any call.
test_a_class_that_is_too_large_is_refused_by_its_size() {
    local start='function f(x, p); return x[9]; end; generate threshold n=10k'
    refuses "$start; learn ftpl class=f params=seq(1,60k)" 'params= with 50,000 rows'
    refuses "$start; learn erm class=f params=seq(1,200k) n=5" 'the limit is 100,000'
    refuses "$start; learn cover class=f params=zeros(2000,600)" 'the limit is 1,000,000'
}

test_a_run_keeps_the_function_that_it_started_with() {
    runs "$above; $small; a = learn ftpl class=above params=seq(0,1,0.1) seed=2
        b = start ftpl class=above params=seq(0,1,0.1) seed=2; step b 3
        function above(x, p); return no; end; delete above; back b; continue b
        assert a.params == b.params and a.error == b.error"
}

test_a_model_is_restored_with_its_functions_and_defines_none() {
    runs "function inside(v, low, high=2/4); return v > low and v <= high; end
        function f(x, p); return inside(x[1], p[1]); end; $small
        learn erm class=f params=matrix([0.25,7],2); save run f.json; save run again.json"
    printf '%s\n' x1 0.1 0.3 0.6 >x.csv
    prints 'function inside(v, low); return yes; end; restore f.json; p = predict x.csv
        print p.prediction; print run.model; print run.params; save run again.json' \
        $'-1 1 -1\nrule: +1 where f(x, [0.25, 7]) > 0\n0.25 7'
    expect_equal "$(<again.json)" "$(<f.json)"
    refuses 'restore f.json; print f(1, 1)' "no function 'f'"
    prints "restore '$fixture'; p = predict x.csv; print p.score" '-0.15 0.05 0.35'
}

# sent SCRIPT: writes sent.json, a model whose rule is SCRIPT, given as the inside of a JSON string.
sent() {
    local model
    model=$(<"$fixture")
    printf '%s"script": "%s"}}\n' "${model%%\"script\"*}" "$1" >sent.json
}

test_a_model_that_somebody_sent_can_only_predict() {
    local script
    printf '%s\n' x1 0.1 >x.csv
    for script in 'function f(x, p); return 1; end\\nsave 1 made.csv' 'x = 1' 'quit' '' \
        'function f(x, p); save x made.csv; end' 'function f(x); return 1; end' \
        'learner f(x=1, p=1); return 1; end' 'function f(x, p, q=secret); return q; end' \
        'function f(x, p, q=sum(zeros(9M))); return q; end' 'function f(x, p); return 1'; do
        sent "${script//\\\\/\\}"
        refuses 'secret = 5; restore sent.json' 'damaged model: in "script", '
    done
    for script in 'return secret' 'return mine(x)' 'while yes; end' 'return f(x, p)' \
        'return fit(moment, 1)' 'return defined(secret)'; do
        sent "function f(x, p); $script; end"
        prints 'secret = 5; function mine(x); return 1; end; restore sent.json; p = predict x.csv
            print p.score' -1
    done
    [[ ! -e made.csv ]] || fail 'the model wrote a file'
}

test_sweeps_agree_across_threads_and_shards() {
    local start="$band; generate interval n=200 test=200 public=30"
    local sweep='sweep ftpl,cover class=band,interval params=P trials=4 seed=3' whole
    nldp -q -e "$start; set threads=1; t = $sweep; print t.error; print t.ignored"
    whole=$out
    expect_contains "$whole" params
    prints "$start; set threads=3; t = $sweep; print t.error; print t.ignored" "$whole"
    runs "$start; t = $sweep shard=1/2; save t 1.csv; t = $sweep shard=2/2; save t 2.csv
        P[1, 1] = 0.01; t = $sweep shard=2/2; save t moved.csv
        P[1, 1] = 0; function band(x, p); return x > p[1]; end; t = $sweep shard=2/2; save t other.csv"
    prints 't = merge 1.csv 2.csv; print t.error; print t.ignored' "$whole"
    refuses 'merge 1.csv moved.csv' 'other numbers in params='
    refuses 'merge 1.csv other.csv' 'another source'
}

test_the_audit_passes_the_class_and_catches_half_its_noise() {
    runs "$above; a = audit ftpl class=above params=[0,1] eps=1 trials=8k; assert a.lower <= 1
        a = audit ftpl class=above params=[0,1] eps=1 trials=8k flaw=halfnoise; assert a.lower > 1"
}

test_a_saved_session_and_explore_take_the_class() {
    nldp -q -e "$band; generate interval n=200; learn ftpl class=band params=P; print run.model; save session s.nldp"
    prints 'source s.nldp; print run.model' "$out"$'\n'"$out"
    runs "$band; generate interval n=200; explore ftpl,cover class=band params=P still=yes"
}

test_the_example_learns_its_disc() {
    runs "source \"$NLDP_SOURCE/scripts/examples/own-class.nldp\"; assert best.error == 0"
}

run_tests
