#!/usr/bin/env bash
# What the budget notices: repeated seeds, failed runs, second loads, borrowed starts and δ.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

data='seed 1; generate sphere d=2 n=500 public=50 test=50'
total='b = budget; print b.eps[b.rows]'

test_different_releases_under_one_seed_add_up() {
    local pair
    for pair in 'randomize laplace eps=0.5 seed=3; randomize laplace eps=1.5 seed=3' \
        'seed 3; learn hinge; seed 3; learn hinge radius=2' \
        'learn moment seed=3; learn moment trust=central seed=3' \
        'start ftrl seed=3; start ftrl eta=5 seed=3'; do
        prints "$data; budget limit=2; $pair; $total" 2
        expect_equal "$err" ''
    done
}

# With shared noise, 2q - p would be z. With their own, the two have a correlation of 0 ± 0.045.
test_the_noise_of_two_releases_under_one_seed_does_not_subtract() {
    prints "$data; p = randomize laplace eps=1 seed=3; q = randomize laplace eps=2 seed=3
        u = p.r1 - p.z1; v = q.r1 - q.z1; print abs(mean(u * v) / sd(u) / sd(v)) < 0.2" 1
    local ask='trust=central seed=7'
    prints "$data; a = query \"x1\" eps=1 $ask; b = query \"x1\" eps=0.5 $ask
        print abs(2 * a.answer - b.answer - a.truth) > 1e-4" 1
    prints "$data; k = 1; a = query \"x1 / k\" $ask; k = 2; b = query \"x1 / k\" $ask
        print abs(a.answer - a.truth - (b.answer - b.truth)) > 1e-4" 1
}

# Shared noise would make the three models, which are the mean plus noise/ε, lie on one line.
test_three_central_models_under_one_seed_do_not_give_the_mean() {
    local load
    for load in '' 'load wdbc seed=1;'; do
        prints "load wdbc seed=1; a = learn moment trust=central eps=1 seed=7
            $load b = learn moment trust=central eps=0.5 seed=7
            $load c = learn moment trust=central eps=0.25 seed=7
            u = b.w - dot(a.w, b.w) / dot(a.w, a.w) * a.w; v = c.w - dot(a.w, c.w) / dot(a.w, a.w) * a.w
            print abs(dot(u, v)) / norm(u) / norm(v) < 0.99; $total" $'1\n1.75'
    done
}

test_an_exact_repeat_gives_the_same_numbers() {
    local ask='query "x1 / k" trust=central seed=7'
    runs "$data; learn moment eps=2 seed=7; a = learn moment seed=7; learn moment eps=3 seed=7
        b = learn moment seed=7; assert a.w == b.w; back b 1; continue b; assert a.w == b.w
        k = 2; $ask eps=2; p = $ask; q = $ask; assert p.answer == q.answer"
    runs 'seed 1; load wdbc; a = learn moment; p = query "y" tau=0.5
        seed 1; load wdbc; b = learn moment; q = query "y" tau=0.5
        assert a.w == b.w and p.answer == q.answer'
}

test_the_same_reports_or_other_noise_under_one_seed_are_no_leak() {
    local pair
    for pair in 'learn hinge seed=3; learn hinge n=100 seed=3' \
        'learn ftrl seed=3; learn ftrl eps=1 delta=1e-6 reveal=no seed=3' \
        'learn hinge seed=3; learn moment seed=3' \
        'query "y" tau=0.5 seed=3; query "x1" tau=0.5 eps=2 seed=3'; do
        prints "$data; $pair; $total <= 2" 1
        expect_equal "$err" ''
    done
}

test_a_run_that_fails_midway_is_charged_and_its_retry_has_fresh_noise() {
    local setup='seed 1; generate sphere d=2 n=500 public=600 test=50'
    local failing='learn cover class=interval m=600'
    local after="learn moment; print run.w; $total"
    nldp -q -e "$setup; start${failing#learn}; $after"
    local expected=$out
    expect_contains "$expected" $'\n2'
    prints "$setup; set memory=100k; try; $failing; else; end; set memory=1G; $after
        save session s.nldp" "$expected"
    prints "source s.nldp; $total" "$expected"$'\n2'
}

test_reports_that_fail_midway_are_charged_as_a_run_is() {
    local setup="$data; randomizer odd(z, eps)
        if z[1] < -0.96 and z[1] > -0.962; return z[9]; end; return z; end" failing
    for failing in 'moment mechanism=odd' odd; do
        nldp -q -e "$setup; try; randomize $failing reveal=yes; else; print failure; end
            learn moment; print run.w; b = budget; print b.rows; save session s.nldp"
        expect_contains "$out" 'item 9'
        local expected=${out#*$'\n'}
        expect_contains "$expected" $'\n5'
        nldp -q s.nldp
        expect_contains "$out" "$expected"
    done
}

# The rows take 0.8(d + 1) MB. An oracle on one feature takes 4.8 MB, and in the plane 9.3 MB.
test_an_oracle_that_would_pass_the_memory_limit_is_refused_before_it_is_charged() {
    local rows='n=100k public=100 test=10'
    refuses "generate gaussian d=2 $rows; set memory=11M; start ftpl" 'the oracle would take'
    prints "generate gaussian d=10 $rows; set memory=13M; try; learn ftpl class=stump; else; end; $total" 0
    prints "generate gaussian d=10 $rows; set memory=11M; try; learn ftpl class=tree; else; end; $total" 0
    runs "generate gaussian d=2 $rows; set memory=12M; learn ftpl"
    runs "generate gaussian d=10 $rows; set memory=14M; learn ftpl class=stump"
    runs "generate gaussian d=10 $rows; set memory=13M; learn ftpl class=tree"
}

test_a_start_from_another_budget_is_held_to_the_limit() {
    local first='load wdbc public=100; b = learn baseline; p = learn moment eps=1
        save b b.json; budget reset; load wdbc public=100'
    refuses "$first; budget limit=0.1; learn stwn from=b" "past the budget's limit of 0.1"
    refuses "$first; budget limit=0.1; learn stwn from=p" "has eps=1, past the budget's limit"
    refuses "$first; s = learn stwn from=b; budget limit=9; learn stwn from=s" "the budget's limit"
    refuses "$first; r = restore b.json; budget limit=9; learn stwn from=r" "the budget's limit"
    prints "$first; budget limit=1; learn stwn from=p; print run.eps" 1
    prints "$data; budget limit=1; learn moment; learn stwn from=run; $total" 1
}

test_computed_weights_are_not_taken_as_public() {
    local eps='print run.eps'
    prints "$data; b = learn baseline; learn stwn w=b.w; $eps; save run m.json" inf
    expect_contains "$(<m.json)" '"trust": "none"'
    prints "$data; budget limit=0.5; p = learn moment eps=0.5; v = p.w; learn stwn w=v; $eps" 0.5
    prints "$data; p = learn moment; learn stwn w=2*p.w; $eps; learn stwn from=run; $eps" $'inf\ninf'
    runs "$data; function f(); return data.w; end; learn stwn w=f()"
    expect_contains "$out" 'w= was computed'
    refuses "$data; budget limit=1; learn stwn w=data.private[1]" 'w= was computed'
    prints "$data; k = 1; learn stwn w=1k,2; $eps; learn stwn w=zeros(2)+1; $eps" $'0\n0'
}

test_every_load_of_a_file_has_one_budget() {
    local spent='load a.csv; budget limit=1; learn moment' again
    runs "$data; save data a.csv; save data b.csv part=test"
    cp a.csv copy.csv
    gzip -k a.csv
    for again in a.csv copy.csv a.csv.gz 'a.csv drop=1'; do
        refuses "$spent; delete data; delete run; load $again; learn moment eps=8" 'to eps=9, past'
        expect_contains "$err" "'budget reset'"
    done
    prints "$spent; load b.csv; learn moment eps=8; $total" 8
    prints "$spent; budget reset; load a.csv public=0.3; learn moment eps=8; $total" 8
    refuses "$spent; budget data reset limit=2; learn moment eps=8" 'to eps=8, past'
}

test_a_limit_keeps_the_split() {
    local limited='a = load a.csv; budget limit=1' option
    runs "$data; save data a.csv; save data b.csv part=test"
    runs "$limited; b = load a.csv; assert a.private == b.private and a.public == b.public"
    for option in public=0.3 test=0.1 shuffle=no seed=5 skip=3 public=b.csv; do
        refuses "$limited; load a.csv $option" 'keep their split'
    done
    refuses "$limited; load b.csv public=a.csv" 'whose budget has a limit'
    refuses "b = load a.csv; $limited; learn moment eps=0.1; learn moment b eps=0.1" 'another split'
    prints "b = load a.csv; $limited; learn moment b; $total" 1
}

test_a_fresh_split_counts_what_it_exposes() {
    runs "$data; save data a.csv; save data b.csv part=test"
    prints "load a.csv; learn moment; load a.csv; learn moment; print run.eps; $total" $'1\ninf'
    expect_contains "$err" 'makes public some rows that were private'
    prints "a = load a.csv; c = load a.csv; learn moment a; learn stwn c from=run; $total" inf
    prints "a = load a.csv; learn moment; load b.csv public=a.csv; b = budget a; print max(b.eps)" inf

    # No row of a.csv is public here, but the users change places.
    prints "load a.csv public=b.csv; query \"y\" tau=1; load a.csv public=b.csv
        learn moment n=50; query \"y\" tau=1; $total" 3
    prints "load a.csv public=a.csv; load a.csv; learn moment; $total" 1
}

# Half of μ(ε = 1) is the μ of ε = 0.48, so exact composition would admit four of these.
test_the_limit_adds_up_eps_and_delta() {
    local gauss='randomize gauss eps=0.45'
    prints "$data; budget limit=1; $gauss; $gauss; $total, b.delta[b.rows], b.tight[b.rows] < 0.7" \
        '0.9 2e-06 1'
    refuses "$data; budget limit=1; $gauss; $gauss; $gauss" 'eps=1.35, past'
    refuses "$data; budget limit=1; $gauss; $gauss; randomize laplace eps=0.3" 'eps=1.2, past'
    refuses "$data; budget delta=1e-6; $gauss; $gauss" 'delta=2e-06, past'
}

test_a_limit_on_eps_holds_delta_to_one_over_n() {
    refuses "$data; budget limit=1; learn sgd trust=central delta=0.99" 'limit of delta=0.002;'
    refuses 'generate sphere d=2 n=20; budget limit=1; randomize gauss delta=0.02' 'delta=0.01;'
    prints "$data; budget limit=1; randomize gauss delta=0.002; $total" 1
    prints "$data; budget delta=1; budget limit=1; randomize gauss delta=0.5; $total" 1
    prints "$data; budget limit=1; budget limit=inf; randomize gauss delta=0.5; $total" 1
}

# Release 1.1.0 saved this session. Its limit is 1, and its releases after the first have ε = 1, 2,
# 4 × 0.38 and 8, which makes 13.52. Each load that changes the split adds a row with no guarantee.
test_an_old_session_passes_its_limit_and_is_charged_in_full() {
    nldp -q -e "source \"$NLDP_SOURCE/tests/release/formats-1.1/budgets.nldp\"; save session s.nldp"
    expect_equal "$status" 0
    expect_contains "$err" "the budget's limit would refuse this line"
    expect_contains "$out" '1 inf 1 2 inf 0.38 0.38 0.38 0.38 inf 8 13.52 inf'
    expect_equal "${out##*$'\n'}" inf # w= was computed
    local first=$out
    prints 'source s.nldp' "$first"
    refuses 'source s.nldp; load wdbc public=50; learn moment' "past the budget's limit"
}

test_a_file_saved_again_keeps_its_budget() {
    seq 100 | awk 'BEGIN { print "a,c,y" } { print $1 "," ($1 % 3 ? "u" : "v") "," $1 % 2 }' >a.csv
    sed 's/,/;/g; s/$/\r/; s/^\([0-9][0-9]*\)/"\1.0"/' a.csv >excel.csv
    { head -1 a.csv && tail -n +2 a.csv | sort -r; } >sorted.csv
    sed '$s/100/101/' a.csv >other.csv
    local spent='load a.csv; budget limit=1; learn moment eps=0.75'
    refuses "$spent; load excel.csv; learn moment eps=0.5" 'to eps=1.25, past'
    refuses "$spent; load sorted.csv" 'another order of the rows'
    refuses "$spent; load other.csv public=excel.csv" 'the public file holds private rows'
    prints "$spent; load other.csv; learn moment eps=2; $total" 2
    prints "load a.csv seed=1; learn moment; load sorted.csv seed=1; $total" inf
}

test_delta_has_a_limit() {
    refuses "$data; budget limit=1 delta=1e-6; randomize gauss delta=0.999" 'delta=0.999, past'
    refuses "$data; budget delta=0; randomize laplace; learn ftrl" "limit of delta=0"
    refuses "$data; budget delta=1e-6; learn baseline" 'no privacy guarantee'
    prints "$data; budget limit=1 delta=1e-6; randomize gauss; $total" 1
    prints "$data; budget delta=0; budget delta=1; randomize gauss; $total" 1
    expect_equal "$err" ''
}

test_a_delta_that_empties_the_limit_is_warned_of() {
    local script
    for script in 'budget limit=1 delta=0.005' \
        'randomize gauss delta=0.5; budget limit=1'; do
        runs "$data; $script"
        expect_contains "$err" 'makes a limit on ε mean little'
    done
}

run_tests
