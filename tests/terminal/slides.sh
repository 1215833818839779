#!/usr/bin/env bash
# A lesson at a terminal: its questions, its slides, and the prompt that it opens.
# shellcheck source=tmux.bash
source "$(dirname "$0")/tmux.bash"

# start LINE...: runs these lines as a lesson, from a prompt at which `mine` is 5.
start() {
    printf '%s\n' "$@" >lab.nldp
    term_open 80 24
    term_run "--plain -i -e 'mine = 5'"
    wait_for 'nldp>'
    term_type 'demo lab.nldp'
}

test_a_question_asks_until_it_can_read_the_reply_and_judges_it() {
    start 'g = quiz "Share?" range=0,1' 'reveal g 0.5' \
        'c = quiz "Safe?" choices=yes,no answer=2 because="It leaks."' \
        's = quiz "Skip?" answer=7' 'print "got {g} {c} {s}"'
    wait_for '1/4  Your guess'
    term_type 'no'
    wait_for "'no' is not a number"
    term_type '30'
    wait_for 'for a percentage, add %'
    term_keys 3 9 BSpace 0 % Enter
    wait_for 'Too low: you guessed 0.3, and the answer is 0.5.'
    wait_for '2/4  Your choice'
    term_type 'No'
    wait_for $'Right: the answer is "no".\nIt leaks.'
    wait_for '3/4  Your guess'
    term_keys Enter
    wait_for 'got 0.3 2 nan'
    term_type 'save session saved.nldp; quit'
    expect_exit 0
    runs 'source saved.nldp'
    expect_contains "$out" 'got 0.3 2 nan'
}

test_going_back_shows_a_slide_again_and_runs_nothing_twice() {
    start 'n = 1; say "alpha"' pause 'n = n + 1; say "beta"' pause 'n = n + 1; quiz "gamma?"' \
        'print "n is {n}"'
    wait_for '[1/4 '
    term_keys PPage Left Space
    wait_for '[2/4 '
    term_keys NPage
    wait_for '3/4  Your guess'
    term_keys PPage
    wait_until screen_matches 'beta.*\[2/4 '
    expect_lacks "$(term_screen)" gamma
    term_keys Left
    wait_until screen_matches 'alpha.*\[1/4 '
    term_keys Right Right
    wait_until screen_matches 'gamma.*3/4  Your guess'
    term_keys Enter
    wait_for 'n is 3'
}

test_a_colon_opens_the_prompt_and_resume_returns() {
    start 'x = 40; say "alpha"' pause 'print "x is {x}"'
    wait_for '[1/2 '
    term_keys :
    wait_until screen_matches 'demo stop.*nldp>'
    term_type 'x = x + 2; print "sees {defined(mine)}"'
    wait_for 'sees 0'
    term_type 'demo resume'
    wait_for '[1/2 '
    term_keys Space
    wait_for 'x is 42'
    term_type 'demo resume'
    wait_for 'no lesson is waiting'
    term_type 'save session saved.nldp; quit'
    expect_exit 0
    runs 'source saved.nldp; print "mine is {mine}"'
    expect_contains "$out" $'x is 42\nmine is 5'
}

test_an_error_opens_the_prompt_and_the_lesson_can_go_on() {
    start 'x = 40' 'assert x == 41' 'print "after {x}"' 'assert no' 'print "never {x}"'
    wait_until screen_matches 'lab.nldp:2.*demo stop.*nldp>'
    term_type 'x = 41; demo resume'
    wait_until screen_matches 'after 41.*lab.nldp:4.*demo stop.*nldp>'
    term_type 'demo stop'
    term_type 'print "mine is {mine}"'
    wait_for 'mine is 5'
    expect_lacks "$(term_history)" 'never 41'
}

test_quit_at_a_lessons_prompt_ends_the_program() {
    start pause 'print 1000 + 1'
    wait_for '[1/2 '
    term_keys :
    wait_until screen_matches 'demo stop.*nldp>'
    term_type 'quit 3'
    expect_exit 3
    expect_lacks "$(term_history)" 1001
}

run_tests
