#!/usr/bin/env bash
# Loops take memory and work in proportion to what they make. A loop that copied its table or its
# list in each round would need room for two, so each test leaves room for one only.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

pull='generate sphere d=2 n=400 public=10 test=10 seed=1
function pull(x, y); return y * x; end'

test_a_loop_over_a_matrix_forgets_the_rows_that_it_has_visited() {
    prints 'set memory=16M; X = zeros(100, 1000) + 1; total = 0
        for pass in seq(1, 50); for x in X; total = total + x[1]; end; end; print total' 5000
}

test_a_learner_changes_its_history_in_place() {
    runs "$pull; set memory=12M
        learner keeper()
            H = zeros(500k, 2)
            for i in seq(1, 20); H[i] = ask(pull, 10); end
            return sum(H[1:20])
        end
        learn keeper"
}

test_a_step_that_fails_takes_back_what_it_changed_in_place() {
    prints "$pull
        learner failer()
            H = zeros(1000); L = seq(1, 200)
            w = ask(pull, 10); H[1] = 7
            w = ask(pull, 10); H[1:2] = H[1:2] + 1; H[1001] = 1; L = L, 5; H[1] = 9
            return H[0]
        end
        start failer; step
        for attempt in 1, 2
            try; step; end
            print run.vars.H[1:2], len(run.vars.H), len(run.vars.L)
        end" $'7 0 1000 200\n7 0 1000 200'
}

test_columns_and_rows_are_added_in_place() {
    { echo a && seq 20000; } >t.csv
    # Each column takes 160 kB, so the table ends with 9.6 MB.
    prints 't = read t.csv; set memory=15M
        for i in seq(1, 60); t["c{i}"] = t.a + i; end
        t.c1[1:2] = 0; print t.c60[20k], t.c1[1:3]' '20060 0 0 4'
}

test_a_wide_table_finds_its_columns_and_gives_them_roles() {
    prints 'append t a=1; for i in seq(1, 100); t["c{i}"] = i; end
        t.error = 0.5; t.low = 0.25; t.high = 1; t.c70 = 7; append t late=3 error=0.25; t.last = 9
        t.error = 2 * t.error
        print t.c70[1], t.c100[1], t.late[2], t.last[1], t.low[1], defined(t.c101)' '7 100 3 9 0.5 0'
}

test_a_claim_adds_its_verdict_in_place() {
    prints 'for i in seq(1, 3000); claim "part" value=i bound=5; end
        for i in seq(1, 300); verdicts["c{i}"] = i; end
        set memory=12M; claim "last" value=1 bound=5; print len(verdicts)' 3001
}

test_a_table_that_is_shared_is_never_changed_in_place() {
    prints 'append t a=1; u = t; t.b = 2; t.a = 3; append t c=4; print u.a, len(u), defined(u.b)' '1 1 0'
    prints 'claim "a" value=1 bound=5; u = verdicts; claim "b" value=1 bound=5; print len(u)' 1
}

run_tests
