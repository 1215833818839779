#!/usr/bin/env bash
# Outside solvers: nldp --oracle NAME=PROGRAM, and the example that comes with nldp.
# shellcheck disable=SC2016 # the solvers are scripts, with variables of their own
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate threshold n=40 m=30 test=25'

# program NAME: makes a shell script of standard input.
program() {
    { echo '#!/bin/sh' && cat; } >"$1"
    chmod +x "$1"
}

# ./exact finds the best threshold by trying each, and appends its input to the file `calls`.
exact_solver() {
    program exact <<'END'
tee -a calls | awk 'NR == 1 { n = $1; next }
    NR <= n + 1 { cost[NR - 1] = $1; x[NR - 1] = $2; next }
    NR == n + 2 {
        cut = 1e300
        for (i = 1; i <= n; i++) {
            sum = 0
            for (j = 1; j <= n; j++) if (x[j] >= x[i]) sum += cost[j]
            if (sum < least) { least = sum; cut = x[i] }
        }
    }
    { print ($1 >= cut ? "+1" : "-1") }'
END
}

# ./faulty runs the commands $2 in a call of $1 rows, and is ./exact in any other. With $data, the
# trial has 30 rows, call 1 has 44, and call 2 has 4.
faulty_solver() {
    exact_solver
    program faulty <<END
read -r n q d
if [ "\$n" = $1 ]; then
    $2
else
    { echo "\$n \$q \$d"; cat; } | ./exact
fi
END
}

# with PROGRAM COMMANDS: runs them quietly on $data, with PROGRAM as the solver mip.
with() {
    nldp -q --oracle "mip=$1" -e "$data; $2"
}

headers() {
    awk 'NF == 3' calls | uniq -c | awk '{ printf "%s x %s %s %s; ", $1, $2, $3, $4 }'
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local tries=0
    until "$@"; do
        ((++tries < 600)) || fail "this never held: $*"
        sleep 0.05
    done
}

# has_ended PID: a process that nobody has waited for yet counts as ended.
has_ended() {
    ! ps -o stat= -p "$1" | grep -qv Z
}

test_the_calls_follow_the_protocol() {
    exact_solver
    with ./exact 'learn ftpl oracle=mip; print run.calls, run.eps'
    expect_status 0
    expect_equal "$out" '2 1'
    expect_equal "$(headers)" '20 x 30 30 1; 1 x 44 44 1; 1 x 4 25 1; '
    # Call 2 has four public rows of cost 1 or -1, which are the last four of call 1.
    expect_equal "$(tail -29 calls | head -4 | awk '$1 * $1 == 1 { print $2 }')" \
        "$(tail -34 calls | head -4)"
}

test_an_exact_solver_labels_as_the_built_in_oracle_does() {
    exact_solver
    local seed commands
    for seed in 1 2 3; do
        commands="$data; learn ftpl eps=3 m=20 ORACLE; print run.public.label"
        nldp -q --seed $seed -e "${commands/ORACLE/class=threshold}"
        local built_in=$out
        nldp -q --seed $seed --oracle other=./exact --oracle mip=./exact \
            -e "${commands/ORACLE/oracle=mip}"
        expect_status 0
        expect_equal "$out" "$built_in"
    done
}

test_the_error_is_that_of_the_solvers_labels() {
    program always <<<'awk "NR == 1 { n = \$1 } NR > n + 1 { print 1 }"'
    with ./always 'learn erm oracle=mip; assert abs(run.error - mean(data.test_y < 0)) < 1e-12
        t = predict run data; assert min(t.prediction) == 1'
    expect_status 0
}

test_the_guarantee_is_marked_as_claimed() {
    exact_solver
    nldp --oracle mip=./exact -e "$data; learn ftpl oracle=mip; budget"
    expect_contains "$out" 'ε=1 central (claimed)'
    expect_contains "$out" 'A claimed ε rests on'
}

# The same seed gives the same variates, so the costs that the solver sees are in exact proportion.
test_a_gap_is_paid_for_in_noise() {
    exact_solver
    local noise gap
    for noise in cube laplace; do
        for gap in 0 1.5; do
            rm -f calls
            nldp -q --seed 1 --oracle mip=./exact \
                -e "$data; learn ftpl oracle=mip m=4 noise=$noise gap=$gap; print run.eps"
            expect_equal "$out" 1
            tail -78 calls | head -4 | cut -d' ' -f1 >"costs-$gap"
        done
        expect_equal "$(paste costs-0 costs-1.5 | awk '{ printf "%.9f ", $2 / $1 }')" \
            '2.500000000 2.500000000 2.500000000 2.500000000 '
    done
}

test_a_timeout_forfeits_before_a_private_row_is_read() {
    exact_solver
    with ./exact 'start ftpl oracle=mip timeout=100; print run.eps'
    expect_equal "$out" inf
    with ./exact 'budget limit=5; learn ftpl oracle=mip timeout=100'
    expect_status 1
    expect_lacks "$(headers)" ' 44 '
}

# The solver says "all +1" and "all -1" by turns. It is caught unless the 20 total costs have just the
# signs that suit it, which has a chance of 2⁻²⁰ at most.
test_the_trial_catches_an_inexact_solver() {
    program fickle <<'END'
if [ -e turn ]; then rm turn; label=1; else : >turn; label=-1; fi
awk -v label=$label 'NR == 1 { n = $1 } NR > n + 1 { print label }'
END
    nldp --oracle mip=./fickle -e "$data; learn ftpl oracle=mip; assert run.eps == inf"
    expect_status 0
    expect_contains "$out$err" 'missed the least cost'
    with ./fickle 'learn ftpl oracle=mip gap=1000; print run.eps'
    expect_equal "$out" 1
}

test_a_failure_in_the_trial_is_shown_and_costs_nothing() {
    local fault
    for fault in \
        'echo "no licence" >&2; exit 3|exit status 3. Its last message was "no licence"' \
        'kill -9 $$|was ended by signal 9' \
        'cat >/dev/null; echo Welcome|printed '\'Welcome\'' where -1 or +1 belongs' \
        'cat >/dev/null; echo 0|printed '\'0\' \
        'cat >/dev/null; printf "1\\0001"|printed '\'?\' \
        'cat >/dev/null; echo 1 -1|printed 2 labels, and was asked about 30 rows' \
        'yes 1 | head -30|without reading all of its input' \
        'yes 1|printed far more than the 30 labels' \
        'yes 1 >&2|wrote over 16 MB to standard error'; do
        program faulty <<<"${fault%|*}"
        with ./faulty 'budget limit=1; try; learn ftpl oracle=mip; end; learn ftpl
            learn ftpl oracle=mip'
        expect_status 1
        expect_contains "$err" 'in a trial on public rows, before anything was charged'
        expect_contains "$err" "${fault##*|}"
    done
}

test_a_failure_in_call_1_shows_nothing_and_stays_charged() {
    local fault
    for fault in 'echo SECRET >&2; echo SECRET; exit 77' 'cat >/dev/null; echo SECRET' \
        'cat >/dev/null; yes 1 | head -77' 'yes SECRET' 'echo SECRET >&2'; do
        faulty_solver 44 "$fault"
        with ./faulty 'learn ftpl oracle=mip'
        expect_status 1
        expect_contains "$err" 'This call held private rows'
        expect_lacks "$out$err" SECRET
        expect_lacks "$out$err" 77
    done
    with ./faulty 'budget limit=1; try; learn ftpl oracle=mip; end; print defined(run); learn ftpl'
    expect_status 1
    expect_equal "$out" 0
    expect_contains "$err" limit
    with ./faulty 'learn ftpl oracle=mip reveal=yes m=4'
    expect_contains "$err" SECRET
}

test_call_1_has_no_standard_error_even_when_it_succeeds() {
    faulty_solver 44 'echo SECRET >&2; { echo "$n $q $d"; cat; } | ./exact'
    nldp --oracle mip=./faulty -e "$data; learn ftpl oracle=mip; show run"
    expect_status 0
    expect_lacks "$out$err" SECRET
}

test_a_timeout_ends_the_solver_and_its_children() {
    program slow <<<'sleep 600 & echo $! >child; wait'
    with ./slow 'learn erm oracle=mip timeout=1'
    expect_status 1
    expect_contains "$err" 'gave no answer in 1 s'
    [[ ! -s child ]] || eventually has_ended "$(<child)"
}

test_a_signal_ends_the_solver_and_its_children() {
    faulty_solver 44 'trap "" INT TERM; sleep 600 & echo $! >child; wait'
    local signal
    for signal in INT:130 TERM:143; do
        rm -f child
        "$NLDP" -q --oracle mip=./faulty -e "$data; learn ftpl oracle=mip" 2>/dev/null &
        eventually test -s child
        kill "-${signal%:*}" $!
        status=0
        wait $! || status=$?
        expect_equal $status "${signal#*:}"
        eventually has_ended "$(<child)"
    done
}

test_going_back_asks_the_solver_nothing_again() {
    exact_solver
    with ./exact 'learn ftpl oracle=mip; first = run.error; back 4; continue
        assert run.error == first'
    expect_status 0
    expect_equal "$(headers)" '20 x 30 30 1; 1 x 44 44 1; 1 x 4 25 1; '
}

test_the_model_knows_only_the_test_rows() {
    exact_solver
    local learned='learn ftpl oracle=mip'
    with ./exact "$learned; save run model.json"
    expect_contains "$err" 'this model cannot be saved'
    [[ ! -e model.json ]] || fail "a file was written"
    with ./exact "$learned; other = generate threshold n=5; evaluate run other"
    expect_contains "$err" 'labelled only the test rows of its run'
    with ./exact "$learned; attack member"
    expect_contains "$err" 'labels only the test rows'
    with ./exact "$learned reveal=yes; print run.train_loss"
    expect_contains "$err" "has no 'train_loss'"
}

test_a_saved_session_needs_the_solver_again() {
    exact_solver
    with ./exact 'learn ftpl oracle=mip; print run.error; save session s.nldp'
    local first=$out
    expect_lacks "$(<s.nldp)" exact
    nldp -q --oracle mip=./exact s.nldp
    expect_equal "$out" "$first"
    nldp -q s.nldp
    expect_status 1
    expect_contains "$err" "nldp --oracle NAME=PROGRAM"
}

test_sweeps_and_audits_take_a_solver() {
    exact_solver
    with ./exact 't = sweep ftpl data oracle=exact,mip gap=0,1 trials=2; assert max(t.error) <= 1
        a = audit ftpl oracle=mip trials=100; assert a.claimed == 1'
    expect_status 0
}

test_a_graded_sheet_gets_no_solver() {
    exact_solver
    echo "$data; learn ftpl oracle=mip; answer = run.eps" >sheet.nldp
    nldp --oracle mip=./exact -e 't = collect sheet.nldp answers=answer; print t.notes[1]'
    expect_contains "$out$err" 'cannot start an outside solver'
    [[ ! -e calls ]] || fail "the solver was started"
}

test_options_that_do_not_fit_are_refused() {
    exact_solver
    local case
    for case in 'ftpl oracle=mip class=own params=1|takes no class=' \
        'erm oracle=mip class=tree|takes no class=' 'erm oracle=mip loss=huber|no option of' \
        'ftpl oracle=mip class=stump|takes no class=' 'ftpl oracle=mip pieces=2|no option of' \
        'ftpl gap=1|only where oracle= names an outside solver' 'ftpl oracle=mip gap=-1|gap must' \
        'ftpl oracle=mip scale=tight|class=threshold only' 'ftpl oracle="./exact"|oracle must be'; do
        with ./exact "function own(x, p); return x > p; end; learn ${case%|*}"
        expect_status 1
        expect_contains "$err" "${case#*|}"
    done
    [[ ! -e calls ]] || fail "the solver was started"
}

test_a_bad_program_is_named() {
    exact_solver
    echo 'echo 1' >plain
    local case
    for case in 'mip|NAME=PROGRAM' 'mip=|NAME=PROGRAM' 'sgd=./exact|has a meaning already' \
        '2a=./exact|cannot be a solver' 'mip=./plain|chmod +x' 'mip=./exact -v|no arguments'; do
        nldp --oracle "${case%|*}" -e 'print 1'
        expect_status 2
        expect_contains "$err" "${case#*|}"
    done
    with 'exact; touch shell' 'learn ftpl oracle=mip'
    expect_contains "$err" 'is written ./NAME'
    [[ ! -e shell ]] || fail "a shell was started"
}

test_the_example_agrees_with_brute_force() {
    command -v glpsol >/dev/null || skip 'GLPK is not installed'
    python3 - "$NLDP_SOURCE/solvers/conjunction.py" <<'END'
import itertools, random, subprocess, sys
random.seed(1)
for _ in range(12):
    d, n = random.randint(1, 6), random.randint(1, 40)
    rows = [[random.choice([-1.5, 0, 1e-3, 2]) for _ in range(d)] for _ in range(n)]
    costs = [random.choice([-1, 1, random.gauss(0, 30)]) for _ in rows]
    tests = [(j, side) for j in range(d) for side in (False, True)]
    rules = [rule for size in range(4) for rule in itertools.combinations(tests, size)]
    labellings = {tuple(all((x[j] > 0) == side for j, side in rule) for x in rows) for rule in rules}
    lines = [[n, n, d]] + [[cost] + x for cost, x in zip(costs, rows)] + rows
    problem = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    words = subprocess.check_output(sys.argv[1], input=problem, text=True).split()
    answer = tuple(int(word) > 0 for word in words)
    total = {labels: sum(itertools.compress(costs, labels)) for labels in labellings}
    assert answer in total, problem
    assert total[answer] < min(total.values()) + 1e-9, problem
END
}

test_the_example_is_found_by_its_name_and_passes_the_trial() {
    command -v glpsol >/dev/null || skip 'GLPK is not installed'
    nldp -q --oracle mip=conjunction.py -e 'generate sphere d=3 n=200; learn ftpl oracle=mip
        print run.eps, run.calls'
    expect_status 0
    expect_equal "$out" '1 2'
}

test_the_example_refuses_many_features_before_any_charge() {
    nldp -q --oracle mip=conjunction.py -e 'load wdbc; learn ftpl oracle=mip'
    expect_status 1
    expect_contains "$err" 'before anything was charged'
    expect_contains "$err" 'up to 10 features, and the data has 31'
}

run_tests
