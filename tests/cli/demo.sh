#!/usr/bin/env bash
# How `demo` finds, shows and contains a lesson. It runs a copy of the program with lessons of its own.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

install_lessons() {
    mkdir -p .nldp-share/scripts
    cp "$NLDP" copy
    NLDP=$PWD/copy
    echo '# 10. the last' >.nldp-share/scripts/alpha.nldp
    echo '# a helper, and no lesson' >.nldp-share/scripts/helper.nldp
    cat >.nldp-share/scripts/zeta.nldp <<'END'
# 2. the first
say "Watch."
assert not defined(mine)
set quiet=yes
generate sphere d=3 n=100 m=100 test=100
for i in 1, 2
    kept = learn moment
    assert kept.done
end
pause
print "i is {i}"
mine = kept
END
}

test_lessons_are_listed_by_number() {
    install_lessons
    runs demo
    expect_equal "$(head -n 2 <<<"$out" | xargs)" '2 zeta the first 10 alpha the last'
    expect_lacks "$out" helper
    refuses 'demo zeda' "did you mean 'zeta'?"
    runs 'complete "demo z"'
    expect_equal "$out" zeta
}

test_a_lesson_places_itself_in_a_week() {
    install_lessons
    printf '# 3. later\n# Week 2\n' >.nldp-share/scripts/c.nldp
    printf '# 12. early\n# Week 1\n' >.nldp-share/scripts/a.nldp
    printf '# 13. titled\r\n# Week 1: Basics\r\n' >.nldp-share/scripts/b.nldp
    runs demo
    expect_equal "$(head -n 7 <<<"$out" | xargs)" \
        'Week 1: Basics 12 a early 13 b titled Week 2 3 c later More 2 zeta the first'
}

test_a_lesson_shows_what_a_student_would_type() {
    install_lessons
    runs 'demo 2'
    expect_equal "$out" 'Lesson 2: the first

Watch.

nldp> generate sphere d=3 n=100 m=100 test=100
nldp> for i in 1, 2
  ...     kept = learn moment
  ... end
i is 2
nldp> mine = kept'
}

test_a_lesson_leaves_its_objects_and_spares_the_users() {
    install_lessons
    runs 'mine = 5; generate sphere d=9 n=100; demo zeta; say "{mine} {data.d} {kept.done} {defined(i)}"'
    expect_equal "${out##*$'\n'}" '5 3 1 0'
}

test_a_lesson_that_was_cut_short_replays_as_far_as_it_went() {
    install_lessons
    printf '# 3. broken\nmine = 1\ngenerate sphere d=4 n=100\nassert no\n' >.nldp-share/scripts/broken.nldp
    nldp -i <<<$'mine = 5\ndemo broken\nsave session saved.nldp'
    prints 'source saved.nldp; print mine, data.d' '5 4'
}

test_a_lesson_is_ticked_once_it_has_been_followed_to_its_end() {
    install_lessons
    export LC_ALL=C.UTF-8
    printf '# 3. left\nquit\nsay "unseen"\n' >.nldp-share/scripts/left.nldp
    runs 'demo alpha'
    nldp -i <<<$'demo left\ndemo zeta'
    runs demo
    expect_equal "$(grep -o '✓ [a-z]*' <<<"$out")" '✓ zeta'
}

test_the_lessons_are_numbered_in_the_order_of_the_course() {
    local scripts=("$NLDP_SOURCE"/scripts/*.nldp)
    runs demo
    expect_equal "$(grep -oE '^ +[0-9]+ ' <<<"$out" | xargs)" "$(seq "${#scripts[@]}" | xargs)"
}

test_a_session_of_an_earlier_release_keeps_its_lesson() {
    printf 'seed 4411283808839379\ndemo 3\n' >old.nldp # as release 1.1.0 saved it
    runs 'source old.nldp'
    expect_contains "$out" 'statistical queries'
}

run_tests
