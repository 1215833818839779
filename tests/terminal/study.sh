#!/usr/bin/env bash
# Ctrl-C during an experiment at the prompt.
# shellcheck source=tmux.bash
source "$NLDP_SOURCE/tests/terminal/tmux.bash"

test_ctrl_c_keeps_the_finished_trials_of_a_sweep_and_a_saved_session_has_them() {
    term_open 100 30
    term_run '--threads 2'
    wait_for 'nldp>'
    term_type 'seed 1; generate sphere n=20k; t = sweep moment eps=1,2 trials=500k'
    wait_until on_full_screen
    wait_for 'privacy parameter' # the curves are drawn once a trial has finished
    term_keys C-c
    wait_for 'Partial: the sweep was stopped'
    term_type 'print "kept", min(t.partial), sum(t.trials) > 0'
    wait_for 'kept 1 1'

    local report='print "same", t.method, t.trials, t.error, t.sd, data.positives'
    term_type "generate sphere; save session saved.nldp; $report; quit"
    expect_exit 0
    nldp -q saved.nldp -e "$report"
    expect_status 0
    expect_contains "$(term_history)" "${out##*$'\n'}"
}

run_tests
