#!/usr/bin/env bash
# quiz, reveal and plot guess=, without a terminal. tests/terminal/slides.sh types the replies.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

# reads REPLY OPTIONS VALUE: a question with these options takes the reply for that value.
reads() {
    runs "g = quiz \"?\" $2 typed=\"$1\"; print g"
    expect_equal "${out##*$'\n'}" "$3"
}

test_without_a_terminal_a_question_reads_nothing() {
    out=$("$NLDP" <<<$'g = quiz "How many?" answer=3 because="So."\nprint g\nprint 7')
    expect_equal "$out" $'How many?\nThe answer is 3.\nSo.\nnan\n7'
    expect_equal "$("$NLDP" -q -e 'g = quiz "?" answer=3; print g')" nan
}

test_a_number_is_read_as_people_type_it() {
    reads ' 25% ' '' 0.25
    reads 1/4 '' 0.25
    reads 20k '' 20000
    reads 17,000 '' 17000
    reads '' '' nan
    refuses 'quiz "?" typed="1/0"' 'is not a number'
    refuses 'quiz "?" typed="0,3"' 'is not a number'
    refuses 'quiz "?" range=0,1 typed=30' 'add %'
}

test_a_choice_is_read_by_its_words_or_its_label() {
    reads NO choices=yes,no 2
    reads y choices=yes,no 1
    reads 2 choices=yes,no 2
    reads 2 choices=2,4,8 1
    reads b choices=2,4,8 2
    reads 60 'choices="30 rows","60 rows","90 rows"' 2
    refuses 'quiz "?" choices=2,4,8 typed=3' 'type one from a to c'
    refuses 'quiz "?" choices="-1","+1" typed=1' 'type one from a to b'
    refuses 'quiz "?" choices=less,least typed=le' 'no single choice'
}

test_the_verdict_follows_the_tolerance() {
    runs 'reveal 0.4 0.3 within=0.1; reveal 0.41 0.3 within=0.1; reveal 50 100 factor=2
          reveal 79 100; reveal (-100) 100 factor=2; reveal 1 2 choices=up,down'
    expect_equal "$(cut -d: -f1 <<<"$out" | xargs)" 'Right Too high Right Too low Too low Not quite'
}

test_a_lecturers_slips_are_refused() {
    refuses 'quiz "?" choices=yes,no answer=3' 'from 1 to 2'
    refuses 'quiz "?" choices=yes' 'from 2 to 9'
    refuses 'quiz "?" because="So."' 'needs answer='
    refuses 'quiz "?" range=0,1 answer=5' 'outside range='
    refuses 'reveal 7 1 choices=yes,no' 'from 1 to 2'
}

test_a_plot_draws_a_guess_unless_it_was_skipped() {
    local table='t = sweep moment eps=1,2 trials=2'
    local start="generate sphere d=2 n=100 m=10 test=100; $table; g = quiz \"?\""
    runs "$start typed=0.9; plot t guess=g"
    expect_contains "$out" 'your guess, 0.9'
    runs "$start typed=500; plot t xguess=g"
    expect_contains "$out" 'your guess, 500, is off the scale'
    runs "$start; plot t guess=g"
    expect_lacks "$out" 'your guess'
}

test_a_tiny_guess_does_not_stretch_a_log_axis() {
    local start='t = table(n=[100, 1000, 10000], error=[0.3, 0.1, 0.03])' axes option
    runs "$start; plot t"
    axes=$(grep -oE '^ *[0-9.e-]+ [┤+]|^ +100 .*' <<<"$out")
    for option in guess=1e-9 guess=0 xguess=0.001; do
        runs "$start; plot t $option"
        expect_contains "$out" 'is off the scale'
        expect_equal "$(grep -oE '^ *[0-9.e-]+ [┤+]|^ +100 .*' <<<"$out")" "$axes"
    done
    runs "$start; plot t guess=0.01; plot t log=none guess=1e-9"
    expect_lacks "$out" 'off the scale'
}

test_a_handout_folds_the_answer_away() {
    echo 'quiz "Safe?" choices=yes,no answer=2 because="It leaks."' >lab.nldp
    "$NLDP" --report lab.html lab.nldp
    expect_contains "$(sed '/<details>/,$d' lab.html)" 'Safe?'
    expect_lacks "$(sed '/<details>/,$d' lab.html)" 'It leaks.'
    expect_contains "$(sed -n '/<summary>Show the answer/,/<\/details>/p' lab.html)" 'It leaks.'
}

test_collect_gathers_the_replies_in_saved_sessions() {
    mkdir class
    runs 'g = quiz "?" typed="25%"; save session class/a.nldp'
    runs 'g = quiz "?"; save session class/b.nldp'
    runs 't = collect class answers=g; print t.g'
    expect_equal "${out##*$'\n'}" '0.25 nan'
}

test_check_slides_names_a_slide_that_is_too_tall() {
    printf '%s\n' 'print 1' pause 'for i in seq(1, 30)' 'print i' end >tall.nldp
    out=$("$NLDP_SOURCE/tools/check-slides" "$NLDP" tall.nldp) && fail 'the tall slide passed'
    expect_contains "$out" 'tall.nldp: slide 2 has'
}

test_check_slides_ends_its_lesson_when_it_cannot_print() {
    printf '%s\n' 'print 1' pause pause >short.nldp
    [[ -w /dev/full ]] || skip 'there is no /dev/full'
    status=0
    PYTHONUNBUFFERED=1 signal_after 300 KILL "$NLDP_SOURCE/tools/check-slides" -v "$NLDP" short.nldp \
        >/dev/full 2>errors || status=$?
    expect_equal "$status" 1
    expect_contains "$(<errors)" 'No space left'
}

run_tests
