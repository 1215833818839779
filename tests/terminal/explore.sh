#!/usr/bin/env bash
# explore on the full screen.
# shellcheck source=tmux.bash
source "$NLDP_SOURCE/tests/terminal/tmux.bash"

small='generate mixture d=2 n=500 public=500 test=1000'

# open_on COMMANDS: types them at the prompt, and waits for the screen of explore.
open_on() {
    term_open 80 24
    term_run '--seed 1'
    wait_for 'nldp>'
    term_type "$1"
    wait_for 'Enter keep'
}

# Waits until the picture is that of the knobs.
wait_for_picture() {
    wait_for "$1"
    wait_until screen_lacks 'working'
}

errors_on_screen() {
    term_screen | grep -oE '[a-z]+: error [0-9.e-]+'
}

line_45_has() {
    [[ $(term_screen | sed -n 45p) == *"$1"* ]]
}

leave_and_type() {
    term_keys "$1"
    wait_until on_ordinary_screen
    term_type "$2"
}

test_enter_prints_and_records_commands_that_give_the_errors_on_the_screen() {
    open_on "$small; budget limit=0.1; explore moment,selftrain eps=0.5"
    term_keys Left Left Down Right r
    wait_for_picture 'n 600'
    wait_for 'ε 0.3 '
    wait_until screen_matches 'moment: error [0-9.]+  (reruns )?0' # the range of the reruns
    local shown report='print "moment: error {kept_moment.error:.3g}"
        print "selftrain: error {kept_selftrain.error:.3g}"'
    shown=$(errors_on_screen)
    leave_and_type Enter 'save session saved.nldp; set live=no; learn moment data eps=0.1 seed=1; quit'
    wait_until on_ordinary_screen
    wait_for 'status=0'
    term_history | grep -E '^  (kept|plot)' >printed.nldp
    expect_contains "$(<printed.nldp)" 'kept = generate mixture like=data n=600'
    nldp -q --seed 1 -e "$small" printed.nldp -e "$report"
    expect_equal "$out" "$shown"
    nldp -q saved.nldp -e "$report"
    expect_equal "$out" "$shown"
}

test_enter_does_not_spend_the_budget_of_a_loaded_file() {
    open_on 'load wdbc; budget limit=1; explore moment'
    wait_for_picture 'moment: error'
    local shown
    shown=$(errors_on_screen)
    leave_and_type Enter 'save session saved.nldp; set live=no; learn moment eps=1; quit'
    expect_exit 0
    expect_contains "$(<saved.nldp)" '# kept_moment = learn moment data seed='
    nldp saved.nldp
    expect_contains "$out" "$shown"
}

test_q_changes_nothing() {
    open_on "$small; save session before.nldp; explore moment"
    term_keys Right Down Left
    wait_for_picture 'n 400'
    leave_and_type q 'save session after.nldp; generate sphere n=9; save data a.csv; quit'
    expect_exit 0
    expect_equal "$(<after.nldp)" "$(<before.nldp)"
    nldp -q --seed 1 -e "$small; generate sphere n=9; save data b.csv"
    cmp a.csv b.csv
}

test_typed_values_the_explanation_and_a_resize() {
    open_on 'explore rr n=100'
    term_type '3'
    wait_for 'ε allows 95.3%'
    term_type '500'
    wait_for 'eps must be'
    wait_for 'ε allows 95.3%'
    wait_for 'the most that ε allows' # the curve fills in
    term_keys '?'
    wait_for 'Users A and B hold opposite points'
    term_keys Space
    term_resize 12 4
    term_resize 140 45
    wait_until line_45_has 'q leave'
    term_keys C-c
    wait_for 'interrupted'
    term_type quit
    expect_exit 0
}

test_a_long_explanation_has_pages() {
    open_on 'explore lemma31'
    term_resize 80 16
    term_keys '?'
    wait_for 'any key shows more'
    term_keys Space
    wait_for 'privacy budget.'
    wait_for 'any key goes back'
    term_keys Space
    wait_for 'Enter keep'
}

test_a_key_cancels_endless_work_and_the_old_picture_stays_meanwhile() {
    cat >slow.nldp <<'END'
default steps = 4
while steps == 5
end
assert steps != 3 "three is refused"
plot seq(1, steps) title="picture of {steps}"
END
    open_on 'explore slow.nldp'
    wait_for 'picture of 4'
    term_keys Right
    wait_for '░░░ '
    wait_for 'picture of 4'
    term_keys Right
    wait_for 'picture of 6'
    term_type 3
    wait_for 'three is refused'
    term_keys Enter # there is no picture to keep
    term_keys Left
    wait_for 'picture of 2'
    term_type 5
    wait_for 'working'
    term_keys C-c
    wait_for 'interrupted'
    term_type quit
    expect_exit 0
}

test_the_chart_names_the_verdicts_at_other_values() {
    printf 'default a = 1\nclaim "small" value=a bound=2\n' >bound.nldp
    open_on 'explore bound.nldp'
    wait_for 'small: holds'
    wait_until screen_matches ' holds +fails'
    leave_and_type q quit
    expect_exit 0
}

test_tab_offers_only_the_knobs_of_the_subject() {
    term_open 80 24
    term_run
    wait_for 'nldp>'
    term_keys 'explore lemma31 kn' Tab
    wait_for 'explore lemma31 knobs=' # a Tab with text hard on its heels counts as pasted
    term_keys sa Tab
    wait_for 'explore lemma31 knobs=samples'
    term_keys C-u 'explore privunit st' Tab # and not a generator's stretch=
    wait_for 'explore privunit still='
    term_keys C-u
    term_type quit
    expect_exit 0
}

test_six_methods_show_their_errors_on_a_small_screen() {
    open_on "$small; explore moment,selftrain,hinge,baseline,pate,cover"
    wait_until screen_matches 'moment: (error )?0\.[0-9]+ .*selftrain: (error )?0\.[0-9]+ '
    wait_until screen_matches 'cover: (error )?0\.[0-9]+'
    term_resize 12 4
    term_resize 80 45
    wait_for 'says +1'
    leave_and_type q quit
    expect_exit 0
}

test_a_verdict_follows_the_knob() {
    open_on 'explore lemma31 samples=10'
    wait_for 'statement: vacuous'
    term_type 4k
    wait_for 'statement: undecided'
    leave_and_type Enter 'print "got", kept.verdict; quit'
    expect_exit 0
    expect_contains "$(term_history)" 'kept = verify lemma31 n=4000 samples=10 seed='
    expect_contains "$(term_history)" 'got undecided'
}

test_a_scripted_generator_turns_and_its_kept_picture_replays() {
    local script='x = normal(1, 2) / sqrt(mean(normal(1, nu)^2)); return x, sign(x[1])'
    echo "generator heavy(nu=3); $script; end; generate heavy n=200 public=50 test=200" >law.nldp
    open_on 'source law.nldp; explore moment knobs=nu'
    term_keys Left
    wait_for_picture 'nu 2 '
    wait_for 'moment: error'
    local shown
    shown=$(errors_on_screen)
    leave_and_type Enter 'save session kept.nldp'
    wait_for 'saved session'
    expect_contains "$(<kept.nldp)" 'generate heavy like=data nu=2'
    prints 'source kept.nldp; print "moment: error {kept_moment.error:.3g}"' "$shown"
}

run_tests
