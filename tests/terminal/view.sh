#!/usr/bin/env bash
# The live view, in a real terminal. A pace of an hour keeps a run on the screen until a key ends it.
# shellcheck source=tmux.bash
source "$(dirname "$0")/tmux.bash"

data='seed 1; generate mixture d=5 n=1000 public=500 test=500'
report='print "result", run.steps, run.error, run.w[1]'

# A script whose run is on the screen.
watch_script() {
    printf '%s\n' "$data" 'set pace=3600' 'learn selftrain' "$report" >lab.nldp
    term_run lab.nldp
    wait_for 'Step 1:'
}

# watch_at_prompt [COMMAND TEXT]: the same at the prompt, or another command until it shows TEXT.
watch_at_prompt() {
    term_run "-i -e '$data; set pace=3600'"
    wait_for 'nldp>'
    term_type "${1:-learn selftrain}"
    wait_for "${2:-Step 1:}"
}

plain_result() {
    "$NLDP" -q -e "$data; ${1:-learn selftrain}; $report"
}

test_the_view_shows_stages_charts_privacy_and_keys() {
    term_open
    watch_script
    on_full_screen || fail 'the view is not on the full screen'
    local part
    for part in 'selftrain on mixture d=5 · ε=1 local' '✓ users report' '○ self-train' 'test error' \
        'public rows, and the boundary' 'best possible' 'ε spent 1' 'space pause'; do
        wait_for "$part"
    done
    term_keys f
    expect_exit 0
    expect_contains "$(term_screen)" 'after the private stage'
    expect_lacks "$(term_screen)" 'space pause'
}

test_keys_step_and_skip_and_the_result_is_that_of_a_plain_run() {
    term_open
    watch_script
    term_keys Space
    wait_for paused
    term_keys s
    wait_for 'Step 2:'
    term_keys s
    wait_for 'Step 3:'
    term_keys n
    wait_for '▶ self-train'
    wait_for paused
    term_keys + +
    wait_for '×4'
    term_keys - - -
    wait_for '×1/2'
    term_keys n
    wait_for 'any other key'
    term_keys x
    expect_exit 0
    expect_contains "$(term_screen)" "$(plain_result)"
}

test_l_v_and_b_show_the_listing_and_the_variables_and_step_back() {
    term_open
    watch_at_prompt 'learn hinge protocol=paper degree=1'
    wait_for 'next stage in'
    term_keys s s l
    wait_until screen_matches '2/1,000.*▌ +7 +G = .* G=\['
    local seen
    seen=$(term_screen | grep 'user=')
    term_keys s
    wait_for 3/1,000
    term_keys b
    wait_for 2/1,000
    expect_equal "$(term_screen | grep 'user=')" "$seen"
    term_keys v
    wait_until screen_matches 'variables 1/2.*Known to the server.*true_x +withheld'
    term_keys v
    wait_for 'Known to everyone'
    term_keys v
    wait_for 'public rows, and the boundary'
    term_keys q
    wait_for 'paused after step 3 of'
    term_type continue
    wait_for 'Step 4:'
    term_keys b
    wait_for 'Step 3:'
    term_keys b
    wait_for 'Step 2:'
    term_keys q
    wait_until on_ordinary_screen
    term_type "save session again.nldp; set live=no; continue; $report; quit"
    expect_exit 0
    expect_contains "$(term_history)" "$(plain_result 'learn hinge protocol=paper degree=1')"
    expect_equal "$("$NLDP" -q again.nldp -e 'print run.steps')" 2
}

# Whether one vector's first number fits depends on its digits, so any of the vectors will do.
test_a_vector_with_no_room_in_the_listing_is_given_by_its_norm() {
    term_open
    term_run "-i -e 'seed 1; generate sphere d=10 n=1000 test=100; set pace=3600'"
    wait_for 'nldp>'
    term_type 'start hinge protocol=paper degree=1; step 5; continue'
    wait_for running
    term_keys Space l
    wait_until screen_matches 'paused.* ‖[A-Za-z_]+‖=[0-9]'
    expect_lacks "$(term_screen)" '[…]'
    expect_lacks "$(term_screen)" '=length'
}

test_spare_rows_go_to_many_values_and_long_notes() {
    printf '%s\n' 'function pull(x, y, w); return y * x; end' 'learner mine(rounds=20)' \
        'w = zeros(d)' 'for t in seq(1, rounds)' '    w = w + ask(pull, floor(n / rounds), w)' 'end' \
        'return w' 'end' 'seed 1; generate sphere d=30 n=1000 test=100; set pace=3600' >mine.nldp
    term_open
    term_run '-i mine.nldp'
    wait_for 'nldp>'
    term_type 'start mine; step; continue'
    wait_for running
    term_keys Space l
    wait_until screen_matches 'paused.*rounds=20.*answer'
    term_keys q
    wait_for 'paused after'
    term_type 'start ftrl; continue'
    wait_for running
    term_keys Space l
    wait_until screen_matches 'the slides name.*are ours'
}

test_a_wide_terminal_has_the_listing_beside_the_charts_and_no_secret() {
    term_open 120 45
    watch_at_prompt 'learn ftpl class=stump'
    wait_until screen_matches 'follow the perturbed leader[^│]*│ the [0-9]+ public rows in use'
    expect_lacks "$(term_screen)" 'weights to ±'
    term_keys s
    wait_for 'stays secret'
    expect_lacks "$(term_screen)" 'first'
    term_keys v
    wait_until screen_matches 'first +withheld'
}

test_the_weights_of_ftpl_are_drawn_under_reveal() {
    term_open 120 45
    watch_at_prompt 'learn ftpl class=stump reveal=yes'
    wait_until screen_matches 'weights to ±'
}

test_a_curator_shows_what_its_stage_does_and_secrets_only_when_asked() {
    local data='seed 1; generate threshold n=500 public=100 test=100'
    term_open
    watch_at_prompt 'learn cover' '12 of 101 candidates'
    term_keys s
    wait_for 'Step 2:'
    wait_for 'the 100 public rows in use'
    expect_lacks "$(term_screen)" 'errors on the private rows'
    term_keys q
    wait_until on_ordinary_screen
    term_type 'start cover reveal=yes; step 2; continue'
    wait_until screen_matches 'errors on the private rows.*the one drawn'
    term_keys q
    wait_until on_ordinary_screen
    term_type 'start ftpl; step 2; continue'
    wait_until screen_matches 'labelled −1.*labelled \+1'
    term_keys q
    wait_until on_ordinary_screen
    term_type 'start ftrl; step 3; continue'
    wait_until screen_matches 'noisy predictions.*with noise.*the model.s fit'
    expect_lacks "$(term_screen)" 'before the noise'
    expect_lacks "$(term_screen)" 'wrong label'
    term_keys q
    wait_until on_ordinary_screen
    term_type 'start pate k=10 queries=50; step 10; continue'
    wait_until screen_matches 'votes for \+1, with noise.*labelled \+1'
    expect_lacks "$(term_screen)" 'before the noise'
}

test_a_question_mark_explains_a_run_and_a_study() {
    term_open
    watch_at_prompt
    term_keys '?'
    wait_until screen_matches 'says \+1 in the shade.*the result.*back to the picture'
    term_keys q
    wait_for 'public rows, and the boundary'
    term_keys q
    wait_until on_ordinary_screen
    term_type 'sweep moment eps=0.5,1 trials=20'
    wait_for '? explain'
    term_keys '?'
    wait_for 'A trial is one run'
    term_keys Space
    wait_for '/40 trials'
}

# At the second pace, a view that did not wait would close within a hundredth of a second.
test_a_finished_view_waits_at_the_prompt_and_counts_down_in_a_script() {
    term_open
    term_run "-i -e 'seed 1; generate threshold n=100; set pace=3600; learn erm; set pace=0.01'"
    wait_for 'closing in'
    term_keys Space
    wait_for 'any other key'
    term_keys x
    wait_for 'nldp>'
    term_type 'learn erm'
    wait_for 'any other key'
    term_keys '?'
    wait_for 'back to the picture'
    term_keys x
    wait_for 'any other key'
    term_keys Up
    wait_until on_ordinary_screen
    term_type 'print 6*7'
    wait_for 42
}

test_a_paced_run_ends_by_itself() {
    term_open
    term_run "-e '$data; set pace=0.5; learn massart; $report'"
    expect_exit 0
    expect_contains "$(term_screen)" "$(plain_result 'learn massart')"
}

test_in_a_script_q_finishes_the_run_unwatched() {
    term_open
    watch_script
    term_keys q
    expect_exit 0
    expect_contains "$(term_screen)" "$(plain_result)"
}

test_in_a_script_ctrl_c_ends_the_script() {
    term_open
    watch_script
    term_keys C-c
    expect_exit 130
    expect_lacks "$(term_screen)" result
}

test_at_the_prompt_q_and_ctrl_c_leave_the_run_to_be_continued_and_replayed() {
    term_open 80 50
    watch_at_prompt
    term_keys q
    wait_for 'paused after step 1 of'
    term_type continue
    wait_for 'Step 2:'
    term_keys C-c
    wait_until on_ordinary_screen
    wait_for interrupted
    term_type "step 5; save session again.nldp; set live=no; continue; $report; quit"
    expect_exit 0
    expect_contains "$(term_history)" "$(plain_result)"
    expect_equal "$("$NLDP" -q again.nldp -e 'print run.steps')" 7
}

# The only step tries 21^4 halfspaces on every row, the most work that is allowed. Each test leaves it
# after a second or so.
long_data='seed 1; generate sphere d=4 n=51k public=10 test=10'
long_step='erm class=halfspace grid=10'

test_during_one_long_step_the_clock_runs_and_the_keys_work() {
    term_open
    term_run "--threads 1 -i -e '$long_data'"
    wait_for 'nldp>'
    term_type "learn $long_step"
    wait_until screen_matches 'running  0:0[1-9].*▶ solve'
    term_keys C-z
    wait_until on_ordinary_screen
    term_type fg
    wait_until on_full_screen
    term_resize 70 20
    wait_until screen_matches $'running  0:[0-9][0-9] ?(\n|$)'
    term_keys q
    wait_for interrupted
    term_type 'print "steps", run.steps; quit'
    wait_for 'steps 0'
    expect_restored
}

test_without_the_view_one_long_step_shows_its_time_so_far() {
    term_open
    local command
    for command in "learn $long_step" "sweep $long_step trials=1"; do
        term_type clear
        wait_until screen_lacks 'so far'
        term_run "--threads 1 --plain -e '$long_data; $command'"
        wait_until screen_matches 'erm.*: 0:0[1-9] so far'
        term_keys C-c
        expect_exit 130
    done
}

test_ctrl_z_gives_the_terminal_back_and_fg_restores_the_view() {
    term_open
    watch_script
    term_keys C-z
    wait_for Stopped
    expect_restored
    term_type 'clear; fg; echo "status=$?"'
    wait_until on_full_screen
    wait_for 'space pause'
    term_keys s
    wait_for 'Step 2:'
    term_keys f
    wait_for result
    expect_exit 0
}

test_ctrl_z_at_the_prompt_does_not_bring_a_closed_view_back() {
    term_open
    watch_at_prompt
    term_keys f
    wait_for 'after the private stage   '
    term_keys C-z
    wait_for Stopped
    term_type fg
    term_type 'print 6*7'
    wait_for 42
    on_ordinary_screen || fail 'the view came back'
}

test_the_view_follows_a_resize_and_survives_a_tiny_terminal() {
    term_open
    watch_script
    term_resize 200 60
    wait_until screen_matches '^ selftrain on [^|]{150,}running'
    local size
    for size in '20 5' '2 2' '40 14'; do
        term_resize "${size% *}" "${size#* }"
        wait_until screen_lacks 'public rows'
        term_keys s
    done
    term_resize 80 24
    wait_for 'Step 4:'
    wait_for 'public rows, and the boundary'
    term_keys f
    expect_exit 0
}

test_sigterm_and_sighup_give_the_terminal_back() {
    term_open
    local signal
    for signal in TERM:143 HUP:129; do
        term_type clear
        wait_until screen_lacks status=
        watch_script
        kill -"${signal%:*}" "$(term_pid)"
        expect_exit "${signal#*:}"
    done
}

test_a_dumb_or_unknown_terminal_gets_plain_output_and_is_told_why_once() {
    term_open 200 100
    local case name
    for case in 'dumb:cannot move its cursor' "no-such:'no-such' was not found in terminfo" ':TERM is not set'; do
        name=${case%%:*}
        term_type clear
        wait_until screen_lacks status=
        with="TERM=$name" term_run "-e '$data; set pace=3600; learn selftrain; $report; learn moment'"
        expect_exit 0
        expect_equal "$(term_screen | grep -c 'the live view cannot start')" 1
        expect_contains "$(term_screen | tr -s ' \n' ' ')" "${case#*:}"
        expect_contains "$(term_screen)" "$(plain_result)"
    done
}

test_outside_utf8_the_view_is_ascii() {
    term_open
    with='LC_ALL=C' watch_script
    wait_for 'eps spent 1'
    expect_equal "$(term_screen | LC_ALL=C tr -d '\n -~')" ''
}

test_a_warning_has_a_colour_that_can_be_read_on_white() {
    term_open
    term_run "-i -e 'append t a=1 b=1; append t a=2 b=-1; plot t log=y to=a.txt'"
    wait_for warning
    expect_contains "$(term capture-pane -p -e)" '38;5;136m'
}

test_no_color_takes_the_colours_away() {
    local colour=$'\033''\[[0-9;]*3[1-8][;m]'
    term_open
    watch_script
    [[ $(term capture-pane -p -e) =~ $colour ]] || fail 'the view has no colour'
    term_keys C-c
    expect_exit 130
    with='NO_COLOR=1' watch_script
    [[ ! $(term capture-pane -p -e) =~ $colour ]] || fail 'the view has colour'
}

test_commands_typed_ahead_are_not_taken_for_keys() {
    term_open
    term_run
    wait_for 'nldp>'
    term_text "$data; set pace=0.3; learn selftrain"$'\n''print "six sevens", 6*7'$'\n'
    wait_for 'six sevens 42'
}

test_a_sweep_fills_in_its_curves_and_q_keeps_what_is_done() {
    term_open
    watch_at_prompt 'set pace=0; sweep moment,margin eps=0.5,1,2 trials=100k' '/600,000 trials'
    wait_until screen_matches '● moment +─[^ ]+ margin'
    term_keys q
    wait_until on_ordinary_screen
    wait_for partial
    term_type quit
    wait_for status=
    expect_restored
}

test_an_audit_shows_its_two_histograms() {
    term_open
    term_run "-e 'set pace=3600; audit hinge trials=200k'"
    wait_until screen_matches 'first neighbour +── second neighbour'
    term_keys f
    expect_exit 0
    expect_contains "$(term_history)" 'no proof'
}

test_at_the_prompt_only_a_tall_table_goes_through_the_pager() {
    term_open
    with='PAGER="cat >paged"' term_run "-i -e 'for i in seq(101,150,1); append t i=i; end'"
    wait_for 'nldp>'
    term_type 'show t rows=3'
    wait_for 103
    term_type 'show t; print 6*7'
    wait_for 42
    expect_lacks "$(term_history)" 149
    expect_contains "$(<paged)" $'  i\n  101\n'
}

run_tests
