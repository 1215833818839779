#!/usr/bin/env bash
# The prompt, in a real terminal.
# shellcheck source=tmux.bash
source "$(dirname "$0")/tmux.bash"

# The cursor is on a line that is just this, less its trailing blanks.
line_is() {
    [[ $(term_screen | sed -n "$(($(term_format '#{cursor_y}') + 1))p") == "$1" ]]
}

open_prompt() {
    term_open 80 24
    term_run "${1:-}"
    wait_until line_is 'nldp>'
}

leave() {
    wait_until line_is 'nldp>'
    term_keys C-d
    expect_exit 0
}

test_a_newcomer_is_told_what_to_type() {
    open_prompt
    wait_for 'demo coin'
    term_type 'what now'
    wait_for "type 'help'"
    term_type '?'
    wait_for 'Type one of these'
    term_type '6 * 7'
    wait_for $'\n42\n'
    term_type 'exit'
    expect_exit 0
}

# tab_after TEXT LINE: types TEXT and a Tab, after which the line is LINE.
tab_after() {
    term_text "$1"
    term_keys Tab
    wait_until line_is "$2"
}

test_tab_completes() {
    touch 'my lab.nldp'
    open_prompt
    tab_after gen 'nldp> generate'
    tab_after sp 'nldp> generate sphere'
    tab_after pu 'nldp> generate sphere public='
    term_type 99
    wait_until line_is 'nldp>'
    tab_after 'print 1+da' 'nldp> print 1+data'
    tab_after .po 'nldp> print 1+data.positives'
    term_keys C-u 'learn s' Tab
    wait_until screen_matches 'selftrain +a weak private guess.*stwn +[a-z]'
    term_keys C-u 'learn hinge d' Tab Tab
    wait_until screen_matches 'degree= +the degree of the polynomial'
    term_keys C-u
    tab_after 'source my' 'nldp> source "my lab.nldp"'
    term_keys C-u
    leave
}

test_a_pasted_tab_does_not_complete() {
    open_prompt
    term set-buffer $'xylophone = 1\nfunction f(x)\n\tx\t= x * 2\t# twice\n\treturn x\nend\nprint f(21)\n'
    term paste-buffer
    wait_for $'\n42\n'
    expect_lacks "$(term_history)" apropos
    expect_lacks "$(term_history)" error
    leave
}

test_a_mistyped_line_is_asked_for_again_and_up_recalls_the_block() {
    open_prompt
    term_type 'n = 0'
    term_type 'n = n + 1; for i in 1, 2'
    wait_until line_is '  ...'
    term_type 'x = (1000 + i'
    wait_for 'The block is kept'
    wait_until line_is '  ...'
    term_keys Up
    term_type ')'
    wait_until line_is '  ...'
    term_type 'pritn x, n'
    wait_for "did you mean 'print'"
    term_type 'print x, n'
    term_type end
    wait_for $'1001 1\n1002 1\n'
    leave
    term_type clear
    term_run
    wait_until line_is 'nldp>'
    term_keys Up
    wait_for $'nldp> for i in 1, 2\n    x = (1000 + i)\n    print x, n\nend'
    term_keys C-c
    leave
}

test_the_rest_of_a_paste_waits_for_the_mistyped_line() {
    open_prompt
    local flag
    for flag in -p -d; do
        term set-buffer $'for i in 1, 2\n  x = 1000 +\n  print x + i\nend\n'
        term paste-buffer "$flag"
        if [[ $flag == -p ]]; then
            term_keys Enter
        fi
        wait_for 'the rest of your paste'
        term_type 'x = 2000'
        wait_for $'2001\n2002\n'
        wait_until line_is 'nldp>'
        term_keys C-l
        wait_until screen_lacks 2002
    done
    leave
}

test_tall_output_is_paged_only_at_the_prompt_and_outside_loops() {
    with='PAGER="cat >>paged"' open_prompt
    term_type 'apropos privacy; verify; demo; print 1000 + 1'
    wait_for 1001
    expect_contains "$(<paged)" lemma13
    expect_contains "$(<paged)" 'Week 1'
    expect_lacks "$(term_history)" lemma13
    term_type 'verify lemma13 trials=2 k=3 n=200; print 2000 + 2'
    wait_for 2002
    expect_contains "$(<paged)" 'Set-up:'
    rm paged
    term_type 'for i in 1, 2; verify; end; print 3000 + 3'
    wait_for 3003
    [[ ! -e paged ]] || fail 'a loop waited for the pager'
    leave
}

test_history_outlives_the_session() {
    open_prompt
    term_type 'print 1000 + 1'
    wait_for 1001
    leave
    term_run
    wait_until line_is 'nldp>'
    term_keys Up
    wait_until line_is 'nldp> print 1000 + 1'
    term_keys C-u C-d
    wait_until line_is 'sh$'
}

test_ctrl_c_discards_a_line_and_an_open_block() {
    open_prompt
    term_text 'x = 1'
    wait_until line_is 'nldp> x = 1'
    term_keys C-c
    wait_until line_is 'nldp>'
    term_type 'for x in 1, 2'
    wait_until line_is '  ...'
    term_keys C-c
    wait_until line_is 'nldp>'
    term_type 'print "x is", defined(x)'
    wait_for 'x is 0'
    expect_lacks "$(term_screen)" error
    leave
}

test_ctrl_c_stops_an_endless_loop() {
    open_prompt
    term_type 'print 1000 + 1; for i in seq(1, 1M); for j in seq(1, 1M); end; end; print 2000 + 2'
    wait_for 1001
    term_keys C-c
    wait_for interrupted
    wait_until line_is 'nldp>'
    term_type 'print 3000 + 3'
    wait_for 3003
    expect_lacks "$(term_screen)" 2002
    leave
}

test_ctrl_z_gives_the_terminal_back_and_fg_redraws() {
    open_prompt
    term_text 'print 1000'
    wait_until line_is 'nldp> print 1000'
    term_keys C-z
    wait_for Stopped
    expect_restored
    term_type fg
    wait_until line_is 'nldp> print 1000'
    term_type ' + 1'
    wait_for 1001
    term_keys C-d
    wait_until line_is 'sh$'
    expect_restored
}

test_a_pasted_block_runs() {
    open_prompt
    term set-buffer $'for i in 1, 2\n    print 1000 + i\nend'
    term paste-buffer -p
    term_keys Enter
    wait_for 1002
    leave
}

test_a_variable_named_like_an_option_gets_a_warning() {
    open_prompt "-i --plain -e 'seed 1; generate sphere d=2 n=100'"
    term_type 'eps = 4; learn moment'
    wait_for 'add eps=eps'
    leave
}

test_pause_waits_for_a_key_and_q_ends_the_script() {
    echo 'print 1001; pause; print 2002; pause; print 3003' >lab.nldp
    term_open 80 24
    term_run lab.nldp
    wait_for 'any key'
    expect_lacks "$(term_screen)" 2002
    term_keys Space
    wait_for $'2002\n[any key'
    term_keys q
    expect_exit 0
    expect_lacks "$(term_screen)" 3003
}

test_the_first_lesson_takes_an_answer() {
    term_open
    term_run "--plain --seed 1 -e 'demo coin'"
    wait_for 'Your choice'
    term_keys 3 Enter
    wait_until screen_matches 'Right: the answer is "nothing".*any key'
    term_keys q
    expect_exit 0
}

test_ctrl_c_at_a_pause_gives_the_terminal_back() {
    term_open 80 24
    term_run '-e pause'
    wait_for 'any key'
    term_keys C-c
    expect_exit 130
}

test_a_run_left_paused_is_saved_paused() {
    open_prompt "-i -e 'seed 1; generate sphere d=3 n=500; set pace=3000'"
    term_type 'learn hinge'
    wait_until on_full_screen
    term_keys s s q
    wait_until line_is 'nldp>'
    term_type 'save session saved.nldp; print "at", run.steps, run.done, "steps"'
    wait_until screen_matches 'at [0-9]+ 0 steps'
    prints 'source saved.nldp; print "at", run.steps, run.done, "steps"' "${BASH_REMATCH[0]}"
    leave
}

run_tests
