#!/usr/bin/env bash
# The glossary, as `help` and `apropos` show it.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

glossary=$NLDP_SOURCE/scripts/glossary.txt

headings() {
    grep '^[^# ]' "$glossary"
}

test_a_term_is_found_as_a_student_types_it() {
    runs 'help halfspaces'
    expect_contains "$out" 'halfspace: a model that cuts'
    expect_contains "$out" "Next: 'demo tour'"
    runs 'help w*'
    expect_contains "$out" 'w*: the weights'
    runs 'help Differential Privacy'
    expect_contains "$out" 'differential privacy: a limit'
    runs 'help local differential privacy'
    expect_contains "$out" 'local: each user'
    runs 'help self training'
    expect_contains "$out" 'self-training: '
    refuses 'help halfspcae' "did you mean 'halfspace'?"
    refuses 'help learn moment now' 'there is no page'
}

test_a_term_that_is_also_a_method_gives_both() {
    runs 'help margin'
    expect_contains "$out" 'margin: the distance'
    expect_contains "$out" 'learn margin: '
}

test_apropos_finds_terms() {
    runs 'apropos differential'
    expect_contains "$(head -n 1 <<<"$out")" 'differential privacy'
    runs 'apropos bell curve'
    expect_contains "$out" 'Gaussian noise'
}

test_every_term_is_listed_and_no_name_is_used_twice() {
    runs 'help glossary'
    expect_equal "$(grep -c '^  [^ ]' <<<"$out")" "$(headings | count_lines)"
    expect_equal "$(headings | sed 's/: .*//; s/, /\n/g' | tr 'A-Z-' 'a-z ' | sort | uniq -d)" ''
}

test_every_term_leads_to_a_page_or_a_lesson_that_exists() {
    local lesson
    expect_equal "$(grep -c '^    Next: ' "$glossary")" "$(headings | count_lines)"
    runs "$(grep '^    Next: ' "$glossary" | grep -o "'help [^']*'" | tr -d "'" | sort -u)"
    while read -r lesson; do
        [[ -f $NLDP_SOURCE/scripts/$lesson.nldp ]] || fail "there is no lesson $lesson"
    done < <(grep -oE "'demo [a-z]+" "$glossary" | cut -c7- | sort -u)
}

run_tests
