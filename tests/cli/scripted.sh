#!/usr/bin/env bash
# Randomizers and learners that are written in the language: that they are full citizens.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate sphere d=4 n=4000 m=300 test=1000'
mine='randomizer mine(z, eps); return z + laplace(2 * sqrt(len(z)) / eps, len(z)); end'
perceptron='function pull(x, y, w)
    return y * x / norm(x) * (y * dot(w, x) < uniform(0, 2))
end
learner perceptron(rounds=4) # mistakes pull on w
    w = normal(0.01, d)
    for t in seq(1, rounds)
        w = w + ask(pull, floor(n / rounds), w)
    end
    return w
end'
all="$mine; $perceptron; $data"

test_a_claimed_eps_is_called_that_everywhere() {
    runs "$all; learn moment mechanism=mine; save run m.json"
    expect_contains "$out" 'ε=1 local (claimed)'
    runs 'restore m.json'
    expect_contains "$out" 'ε=1 local (claimed)'
    runs "$all; randomize mine eps=2; budget"
    expect_contains "$out" 'The worst-off user is at ε=2 local (claimed)'
    runs "$all; sweep moment mechanism=privunit,mine trials=2"
    expect_contains "$out" 'only claimed'
    runs "$all; learn perceptron; budget"
    expect_lacks "$out" claimed
}

test_a_randomizer_may_claim_a_delta() {
    local rough='randomizer rough(z, eps, delta); return z + normal(sqrt(8 * log(1.25 / delta)) / eps, len(z)); end'
    prints "$rough; $data; learn moment mechanism=rough eps=0.5 delta=1e-5; print run.eps, run.delta" '0.5 1e-05'
    refuses "$rough; $data; learn moment mechanism=rough trust=shuffle" 'pure'
    refuses "$all; randomize mine delta=1e-5" 'no effect'
}

test_results_are_the_same_on_any_threads_stepped_or_in_shards() {
    local work="$all; learn perceptron mechanism=mine; t = sweep perceptron rounds=2,3 trials=3
        print run.w, t.error" first
    nldp -q -s 1 --threads 1 -e "$work"
    first=$out
    nldp -q -s 1 --threads 3 -e "$work"
    expect_equal "$out" "$first"
    runs "$all; a = learn perceptron seed=5; start perceptron seed=5; step; b = run; step b 2
        continue b; assert a.w == b.w and b.steps == 4 and run.steps == 1"
    runs "seed 1; $all; for i in 1, 2
            sweep perceptron rounds=2,3 trials=3 seed=4 shard=\"{i}/2\"; save table \"s{i}.csv\"; end
        whole = sweep perceptron rounds=2,3 trials=3 seed=4; merge s1.csv s2.csv
        assert table.error == whole.error"
    refuses "seed 1; ${all/0.01/0.02}; sweep perceptron rounds=2,3 trials=3 seed=4 shard=2/2
        save table s2.csv; merge s1.csv s2.csv" 'another source'
}

test_a_paused_run_keeps_its_definitions() {
    runs "$all; a = learn perceptron mechanism=mine seed=5; start perceptron mechanism=mine seed=5; step
        function pull(x, y, w); return x; end; randomizer mine(z, eps); return z; end; delete perceptron
        b = run; continue b; assert a.w == b.w"
}

test_another_script_under_one_seed_has_its_own_noise() {
    runs "$all; a = learn perceptron seed=1; b = learn perceptron seed=1; assert a.w == b.w
        function pull(x, y, w); return -x; end; learn perceptron seed=1; t = budget
        assert max(t.eps) == 3"
}

test_the_debugger_shows_its_source_and_variables() {
    runs "$all; start perceptron; step 2; listing; inspect w t answer"
    expect_contains "$out" 'w = w + ask(pull, floor(n / rounds), w)'
    expect_contains "$out" 'return y * x / norm(x)'
    expect_contains "$out" 'the mean report of the last ask'
    runs "$all; start perceptron; step; w = run.w; step 2; back 2; assert run.w == w"
}

test_help_completion_check_solve_and_save() {
    runs "$all; help perceptron; help pull; help mine"
    expect_contains "$out" 'mistakes pull on w'
    expect_contains "$out" 'randomizer mine(z, eps)'
    runs "$perceptron; $mine; complete 'learn perc'; complete 'learn perceptron ro'
        complete 'learn moment mechanism=m'; complete 'print pu'"
    expect_equal "$(xargs <<<"$out")" 'perceptron rounds= mine pull('
    nldp --check -e "$all; learn perceptron rounds=3 mechanism=mine"
    expect_status 0
    nldp --check -e 'source mine.nldp; learn perceptron rounds=3 mechanism=mine; print pull(1)'
    expect_status 0
    nldp --check -e "$all; learn perceptron round=3"
    expect_contains "$err" "did you mean 'rounds'?"
    runs "$all; solve eps perceptron error=0.2 trials=3"
    runs "$all; learn perceptron; save run p.json; save session s.nldp; print run.w"
    local w=${out##*$'\n'}
    prints 'restore p.json; print run.w' "$w"
    prints 'source s.nldp; print run.w' "$w"
}

test_a_shuffler_serves_its_smallest_crowd() {
    runs "$all; a = learn perceptron trust=shuffle; b = learn perceptron trust=shuffle rounds=1
        c = learn moment trust=shuffle; d = learn moment trust=shuffle n=1000
        assert a.eps == 1 and b.eps0 == c.eps0 and a.eps0 == d.eps0 and a.eps0 > 1"
    refuses "$all; learner sly(); return ask(pull, where(eps > 1, 1, n), zeros(d)); end
        learn sly trust=shuffle" 'crowds of 4,000'
}

test_an_error_points_into_the_source() {
    printf '%s\n' 'function f(x, y)' '    return x[9]' 'end' 'learner l()' '    return ask(f, 10)' 'end' \
        "$data" 'learn l' >lab.nldp
    nldp -q lab.nldp
    expect_equal "$err" 'lab.nldp:2:12: error: there is no item 9: this list runs from 1 to 4
    return x[9]
           ^~~~
  in function f, from ask(f, 10) at lab.nldp:5
  in learner l, from learn l at lab.nldp:8'
    sed 's/^learn l/sweep l trials=2/' lab.nldp >sweep.nldp
    nldp sweep.nldp
    expect_contains "$out$err" 'in function f at sweep.nldp:2:12'
}

test_mistakes() {
    refuses 'learner moment(); return 1; end' 'built-in method'
    refuses 'randomizer rr(z, eps); return z; end' 'built-in randomizer'
    refuses 'randomizer r(z); return z; end' '(z, eps)'
    refuses 'learner l(k); return 1; end' 'needs a default'
    refuses 'learner l(eps=1); return 1; end' 'sees eps already'
    refuses 'learner l(m=1); return 1; end' 'takes m= already'
    refuses 'learner l(trials=1); return 1; end' 'takes trials= already'
    refuses "$data; learner l(); return 1; end; learn l" 'returns 4 finite weights'
    refuses "$all; learner l(); return ask(pull, n / 3, 0); end; learn l" 'floor()'
    refuses "$all; learner l(); return ask(pull, n); end; learn l" 'ask gives it x and y'
    refuses "$all; randomize perceptron" 'depends on earlier answers'
    refuses "$data; randomizer r(z, eps); return z[seq(1, 4) + (z[1] < 0)]; end; randomize r" 'no item'
    refuses "$data; randomizer r(z, eps); return 1; end; randomize r" 'must return 4 numbers'
}

test_a_histogram_has_a_bar_for_each_whole_number() {
    runs 'plot [1,2,2,2,3] to=h.gp'
    expect_contains "$(<h.gp)" 0.6
    expect_contains "$(<h.gp)" density
    runs 'plot [0,1,0]/[1,1,0] bins=2'
    expect_contains "$err" '1 missing or infinite value'
    refuses 'plot []' 'nothing to draw'
    refuses "$data; plot data data.w" 'only with other lists'
    refuses "$data; plot data bins=3" 'plots of lists'
}

test_one_number_is_no_histogram() {
    refuses "$data; learn moment; plot run.error" "run.error is one number, and a histogram needs a list; 'print' shows it, or try 'plot run'"
    refuses 'a = 1; b = 2; plot a b' 'a is one number'
    expect_lacks "$err" 'or try'
    runs 'a = 1; b = 1,2,2; plot a b'
}

test_an_endless_loop_yields_to_ctrl_c() {
    local body
    for body in 'while yes; end' 'try; return ask(spin, n); end'; do
        signal_after 1 INT "$NLDP" -q -e "generate sphere d=2 n=100k
            function spin(x, y); for i in seq(1, 900k); end; return x; end
            learner l(); $body; end; learn l" 2>err.txt && status=0 || status=$?
        expect_status 130
    done
}

run_tests
