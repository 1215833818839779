#!/usr/bin/env bash
# The harness itself: a file of tests cannot pass by running nothing.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# run_file ONLY LINE...: runs a file of shell tests that holds these lines, leaving $out and $status.
run_file() {
    printf '%s\n' "source '$NLDP_SOURCE/tests/tap.bash'" "${@:2}" run_tests >file.sh
    status=0
    out=$(ONLY=$1 "$BASH" file.sh) || status=$?
}

test_each_case_is_reported() {
    run_file '' 'test_a() { true; }' 'test_b() { false; true; }' 'test_c() { skip why; }'
    expect_equal "$out" $'1..3\nok 1 - a\nnot ok 2 - b\nok 3 - c # SKIP why'
}

test_a_shell_file_that_runs_no_case_fails() {
    run_file '' 'tset_a() { true; }'
    expect_equal "$status $out" $'1 1..1\nnot ok 1 - this file has no test'
    run_file misspelt 'test_a() { true; }'
    expect_equal "$status $out" $'1 1..1\nnot ok 1 - this file has no test that matches misspelt'
}

test_a_unit_test_that_runs_no_case_fails() {
    printf '%s\n' '#!/bin/sh' 'echo 1..0' >program
    chmod +x program
    ! "$BASH" "$NLDP_SOURCE/tests/run-unit" ./program >printed || fail 'it passed'
    expect_contains "$(<printed)" 'not ok'
}

test_a_session_that_asserts_nothing_fails() {
    echo 'print 1' >a.nldp
    ! "$BASH" "$NLDP_SOURCE/tests/run-session" a.nldp 2>errors || fail 'it passed'
    expect_contains "$(<errors)" 'asserts nothing'
}

test_signal_after_gives_the_status_of_the_command() {
    signal_after 600 KILL sh -c 'exit 3' || status=$?
    expect_equal "$status" 3
    signal_after 0 KILL sleep 600 || status=$?
    expect_equal "$status" 137
}

run_tests
