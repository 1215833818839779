#!/usr/bin/env bash
# `practice`: every exercise's solution passes and its typical mistakes fail, and setting a task
# loses nothing.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

exercises=$NLDP_SOURCE/scripts/practice

# Each line has an exercise, a mistake, and what the check must say of it.
mistakes() {
    cat <<'END'
coin|share = mean(reports)|still has the lies
coin|share = "a"|must be one number
coin|share = 0.1, 0.2|must be one number
margin|M = data|must be a list of numbers
coin|share = 15|write 0.3 for 30%
tour|learn selftrain eps=4|spent ε = 4, and the task allows 0.5
tour|learn moment eps=0.001 n=10|must be under 0.05
randomizers|least = 5|a smaller ε would do
randomizers|least = 0.1|which is over
queries|within = 0.012|more than you have
attack|learn moment trust=central eps=100|the task allows 1 at most
polynomials|lowest = 20|already close enough
polynomials|lowest = 2|which is over
margin|M = mean(data.private)|multiplied by its label
stepping|G = (-(1 - y1 * dot(w, x1)) / 2 - (1 + y2 * dot(w, x2)) / 4) * x0|its factor is not
committee|members = 5|is wrong with chance
committee|members = 501|but so are fewer
massart|learn stwn angle=0.01 m=100|was handed its first weights
selftrain|learn moment eps=0.5|did not start from
spectral|learn moment eps=2 trust=central|the users trust a curator
complexity|users = 1M|fewer would do
rounds|learn sgd rounds=1|must be under 0.1
design|randomizer whisper(z, eps); return z + laplace(1 / eps); end|an audit shows
design|randomizer whisper(z, eps); return z + laplace(2 / eps); end|must be under 5.5
design|randomizer whisper(z, eps); return 0 * z; end|must be z
oracle|learn cover eps=0.5|the task asks for ftpl
trees|learn cover class=threshold eps=0.2|must be under 0.18
trees|learn cover depth=2|the task allows 0.2 at most
domain|needed = ceil(4 * log(9 * 2^bits))|the chance is only
shuffle|learn moment eps=0.3 trust=central|in this task they trust a shuffler
census|learn moment eps=1; missed = 1 + run.error|is not that share
audit|caught = audit suspect eps=1 trials=1000|keeps its promise
audit|caught = audit suspect eps=0.45 trials=1000|shows only
composition|each = 2 / releases|each may have more
hypotheses|mine = generate ball d=3 n=100|so a ball holds them
hypotheses|mine = generate gaussian d=3 n=100 stretch=0.1|are not isotropic
project|generator trap; x = normal(1, 2); return x + [3 * sign(x[1]), 0], sign(x[1]); end|must be over 0.3
END
}

# One session for each exercise: no work, each mistake, and then the solution that it shows.
test_each_solution_passes_and_each_mistake_fails() {
    local path name commands mistake message
    for path in "$exercises"/*.nldp; do
        name=$(basename "$path" .nldp)
        mistakes | grep "^$name|" >cases || fail "the exercise $name has no mistake to try"
        commands="practice $name"$'\npractice hint\npractice hint\n'
        while IFS='|' read -r _ mistake _; do
            commands+="$mistake"$'\ntry; practice check; else; print failure; end\n'
        done <<<"|"$'\n'"$(<cases)"
        commands+=$(sed -n '/^## answer/,/^## check/p' "$path")$'\npractice check'
        prints_verdicts "$commands"
        expect_equal "$name $(grep -c '^not yet: ' <<<"$out")" "$name $(($(count_lines <cases) + 1))"
        while IFS='|' read -r _ _ message; do
            expect_contains "$out" "$message"
        done <cases
    done
}

prints_verdicts() {
    LC_ALL=C.UTF-8 nldp -q -e "$1"
    expect_status 0
    expect_equal "$err" ''
}

test_each_lesson_has_an_exercise() {
    local lesson
    for lesson in "$NLDP_SOURCE"/scripts/*.nldp; do
        [[ -f $exercises/${lesson##*/} ]] || fail "no exercise goes with $lesson"
    done
}

test_shortcuts_do_not_pass() {
    local check='; practice check'
    refuses "practice tour; learn baseline$check" 'has no privacy'
    refuses "practice tour; learn moment eps=0.5 reveal=yes$check" 'has no privacy'
    refuses "practice tour; learn stwn angle=0 m=100$check" 'was handed its first weights'
    refuses "practice tour; generate mixture d=2 n=5k; learn moment eps=0.5$check" 'not learned from'
    refuses "practice tour; start moment eps=0.5$check" 'has not finished'
    refuses "practice tour; learn moment eps=0.5 mechanism=gauss delta=0.5$check" 'the task allows'
    refuses "practice tour; randomizer bare(z, eps); return z; end
             learn moment eps=0.5 mechanism=bare$check" 'only claimed'
    refuses "practice audit; randomizer suspect(z, eps); return z + laplace(1, len(z)); end
             caught = audit suspect eps=0.1 trials=1000$check" "another 'suspect'"
    local audit='caught = audit suspect eps=0.1 trials=1000'
    refuses "practice audit; randomizer suspect(z, eps); return z + laplace(1, len(z)); end
             $audit; delete suspect; practice audit$check" "another 'suspect'"
    refuses "practice audit; function min(a, b); return 1; end; $audit; delete min$check" "another 'suspect'"
    refuses "practice audit; $audit flaw=halfnoise$check" 'without flaw='
    refuses "practice audit; $audit; caught.lower = 1$check" 'was changed'
    refuses "practice audit; $audit; caught.lower[1] = 1$check" 'was changed'
    refuses "practice coin; reports = 0, 1, 0, 0; share = 0$check" 'would say yes'
    refuses "practice coin; function abs(x); return 0.03 * (x > 0.4); end; share = 0.6$check" 'would say'
    expect_lacks "$err" 'is false'
}

test_a_task_keeps_what_the_student_had() {
    runs 'generate sphere d=3 n=100; old_data = 7; practice margin; practice margin
          assert old_data == 7 and old2_data.d == 3 and old3_data.d == 5 and data.d == 5'
    expect_contains "$out" "Your earlier 'data' is kept as 'old2_data'."
    prints 'reports = 5; practice coin; practice coin; print old_reports, defined(old2_reports)' '5 0'
}

test_a_session_with_practice_replays() {
    local state='print old_data.d, run.w[1], data.private[1, 1], normal(1)'
    nldp -q -i <<<"generate sphere d=3 n=100
practice
practice margin
practice check
practice hint
practice answer
learn moment
save session saved.nldp
$state"
    local before
    before=$(grep -oE '3 -?[0-9].*' <<<"$out")
    prints "source saved.nldp; $state" "$before"
    refuses 'source saved.nldp; practice check' "the variable 'M'"
}

test_ticks_last_from_one_session_to_the_next() {
    export LC_ALL=C.UTF-8
    nldp -i <<<$'practice coin\nshare = 0.9\npractice check'
    expect_contains "$out" 'Not yet: '
    runs practice
    expect_lacks "$out" ✓
    nldp -i <<<$'practice coin\nshare = 2 * mean(reports) - 0.5\npractice check'
    expect_contains "$out" 'Right.'
    runs practice
    expect_equal "$(grep -o '✓ [a-z]*' <<<"$out")" '✓ coin'
}

test_a_lecturer_writes_an_exercise_as_one_script() {
    printf '%s\r\n' '# halve it' '## Task' 'generate sphere d=2 n=100' 'budget limit=1' 'x = 8' \
        '## answer' 'half = x / 2' '## check' 'learn moment eps=5' \
        'claim "close" value=abs(half - x / 2) bound=0.1' >mine.nldp
    prints 'practice mine.nldp; half = 4; practice check; learn moment eps=1; print run.eps' 1
    refuses 'practice mine.nldp; half = 5; practice check' "the claim 'close'"
    runs 'practice mine.nldp; practice answer; practice hint'
    expect_contains "$out" 'half = x / 2'
    expect_contains "$out" 'has no hint'
}

test_mistakes_in_an_exercise_are_named() {
    refuses 'practice check' 'no exercise is set'
    refuses 'practice toor' "did you mean 'tour'?"
    refuses 'practice chek' "did you mean 'check'?"
    printf '## task\n## chekc\n' >a.nldp
    refuses 'practice a.nldp' "a.nldp:2: '## chekc' is no heading"
    printf '## task\n## answer\n' >a.nldp
    refuses 'practice a.nldp' "no line '## check'"
    printf '## task\nx = 1\ny = nothing\n## answer\n## check\n' >a.nldp
    refuses 'practice a.nldp' 'a.nldp:3: '
    prints 'x = 2; try; practice a.nldp; end; print x, defined(old_x)' '2 0'
    printf '## task\npractice a.nldp\n## answer\n## check\n' >a.nldp
    refuses 'practice a.nldp' 'a.nldp:2: '
}

test_names_and_verbs_complete() {
    runs 'complete "practice ch"'
    expect_contains "$out" check
    runs 'complete "practice tou"'
    expect_equal "$out" tour
}

run_tests
