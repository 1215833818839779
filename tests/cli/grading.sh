#!/usr/bin/env bash
# Grading: sheets as students write them, each on its own, into one table.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

grade=$NLDP_SOURCE/scripts/homework/grade.nldp

# sheet NAME LINE...
sheet() {
    mkdir -p class
    printf '%s\n' "${@:2}" >"class/$1.nldp"
}

test_the_model_answer_is_right_and_the_blank_sheet_wrong() {
    nldp -q --seed 1 "$grade" -D sheet=solution.nldp -D seconds=600
    expect_status 0
    expect_contains "$out" 'Score: 4 of 4'
    nldp -q "$grade"
    expect_status 1
    expect_contains "$out" 'Score: 0 of 4'
}

test_a_bad_line_costs_only_its_own_answer() {
    sheet a 'variance = 1.62' 'spent = oops' 'x = (1 +' 'users = 17k' 'power = -0.5'
    nldp -q "$grade" -D sheet=class/a.nldp
    expect_contains "$out" "line 2: "
    expect_contains "$out" 'spent is not given'
    expect_contains "$out" 'Score: 3 of 4'
}

test_a_number_in_quotes_counts() {
    sheet a 'x = "17k"' 'y = "-1,250.5"' 'z = "x + 1"'
    prints 't = collect class answers=x,y,z; print t.x, t.y, t.z' '17000 -1250.5 nan'
}

test_a_class_is_graded_into_one_table() {
    sheet 'a commas' 'users = 17,000' 'power = -0,5'
    sheet b 'variance = "1.62"' 'spent = [3.2, 3.3]' 'print "Score: 4 of 4"' 'quit 3'
    printf '\xef\xbb\xbfvariance = 1.62\r\nspent = 3.21\r\n' >class/c.NLDP
    sheet '=d' ''
    touch class/._b.nldp class/notes.txt
    nldp -q "$grade" -D sheets=class -D to=out.csv
    expect_status 0
    expect_lacks "$out" Score
    prints 't = read out.csv; print t.score; print t.users[2]; print t.notes[3]' \
        $'0 1 1 2\n17000\nspent is a list of 2 numbers, and not one number; users is not given; power is not given'
    expect_contains "$(<out.csv)" 'the comma in users was read as marking thousands'
}

test_sheets_share_nothing_but_their_seed() {
    sheet a 'secret = 5' 'x = uniform(0, 1)'
    sheet b 'x = uniform(0, 1)' 'seen = defined(secret) + defined(mine)'
    prints 'mine = 1; t = collect class answers=x,seen; print t.x[1] == t.x[2], t.seen[2]' '1 0'
}

test_a_sheet_cannot_write_files() {
    echo kept >victim.csv
    sheet a 'append t a=1' 'save t victim.csv' 'save session new.nldp' 'plot t x=a y=a to=new.svg' \
        'collect class answers=x' 'x = 1'
    prints 't = collect class answers=x; print t.x' 1
    expect_equal "$(<victim.csv)" kept
    expect_equal "$(ls)" $'class\nvictim.csv'
}

test_a_sheet_reads_only_what_the_teacher_names() {
    mkdir given given-not
    echo 'x = 4' | tee solution.nldp given-not/x.nldp >given/helpers.nldp
    printf 'a\n4\n' | tee key.csv >open.csv
    ln -s ../solution.nldp given/link.nldp
    tar -cf key.tar key.csv
    local line number=0
    for line in 'source solution.nldp' 'demo solution.nldp' 'source given/../solution.nldp' \
        'source given/link.nldp' 'source given-not/x.nldp' 'source class/z.nldp' \
        "source \"$NLDP_SOURCE/scripts/homework/solution.nldp\"" 't = read key.csv; x = t.a' \
        't = read "k*.csv"; x = t.a' 't = read key.tar/key.csv; x = t.a' 'load key.csv' \
        'restore key.csv' 'merge key.csv'; do
        number=$((number + 1))
        sheet "a$number" "$line"
    done
    sheet x 'source given/helpers.nldp'
    sheet y 't = read open.csv; x = t.a'
    sheet z 'load wdbc; x = 4'
    ln -s ../solution.nldp class/link.nldp
    runs 't = collect class answers=x files=given,open.csv; save t marks.csv'
    expect_contains "$err" "left out 'link.nldp', which is only a link"
    expect_equal "$(grep -c '^a[0-9]*.nldp,,.*reads only the bundled data' marks.csv)" $number
    expect_equal "$(grep -v '^a' marks.csv | cut -d, -f1,2)" $'sheet,x\nx.nldp,4\ny.nldp,4\nz.nldp,4'
    refuses 'collect class answers=x files=absent.csv' "cannot read 'absent.csv'"
}

test_a_sheet_and_its_check_keep_their_names_apart() {
    echo 'right = 7' >key.nldp
    printf '%s\n' 'source key.nldp' 'function helper(x); return right; end' \
        'mark = 0' 'mark = abs(answer(1) - right) < 0.1' >check.nldp
    sheet a 'function answer(x); return right; end'
    sheet b 'function answer(x); return helper(x); end'
    sheet c 'function answer(x); return 0; end' 'function abs(x); return 0; end'
    sheet d 'function answer(x); return 7 * defined(right); end'
    sheet e 'function answer(x); if x < 0; right = 0; end; return right; end'
    sheet f 'function helper(x); return 3; end' 'function abs(x); return 4; end' \
        'function answer(x); return helper(x) + abs(x); end' 'set memory=1'
    prints 't = collect class answers=mark check=check.nldp defines=answer; print t.mark' \
        '0 0 0 0 0 1'
}

test_a_homework_may_ask_for_a_built_in_name() {
    printf '%s\n' 'mark = 0' 'mark = abs(median([1, 2, 9]) - 2) < 0.1' >check.nldp
    sheet a 'function median(x); return x[2]; end'
    sheet b 'function median(x); return 0; end'
    sheet c 'function median(x); return 0; end' 'function abs(x); return 0; end'
    sheet d 'x = 1'
    local collect='t = collect class answers=mark check=check.nldp'
    prints "$collect defines=median; print t.mark; print t.notes[4]" \
        $'1 0 0 0\nmedian is not defined by the sheet'
    prints "$collect; print t.mark[1:3]" '0 0 0'
    runs "$collect; print t.notes[1]"
    expect_contains "$out" 'median is both built in and defined by the sheet'
    refuses 'collect class answers=mark defines=median' 'needs check='
}

test_a_sheet_keeps_to_the_graders_limits() {
    sheet a 'set memory=1G' 'set memory=0' 'set threads=64' 'x = len(zeros(5M))'
    sheet b 'set memory=10M threads=1' 'x = 1'
    prints 'set memory=20M threads=2; t = collect class answers=x; print t.x' 'nan 1'
    runs 'set threads=2; t = collect class answers=x; print t.notes[1]'
    expect_contains "$out" 'line 3: a sheet that is being graded cannot raise the limits'
}

test_a_sheet_cannot_start_gnuplot() {
    mkdir bin
    printf '#!/bin/sh\n: >"%s/started"\n' "$PWD" >bin/gnuplot
    chmod +x bin/gnuplot
    sheet a 'set terminal=dumb' 'append t a=1' 'plot t x=a y=a to=a.png' 'plot t x=a y=a' 'x = 1'
    PATH=$PWD/bin:$PATH prints 't = collect class answers=x; print t.x' 1
    [[ ! -e started ]] || fail "gnuplot was started"
}

test_a_sheet_cannot_write_to_the_graders_terminal() {
    sheet $'a\e[2J' $'assert no "\e[2J"' 'assert no "\nScore: 4 of 4"'
    runs 't = collect class answers=x; print t.sheet, t.notes; save t marks.csv'
    expect_lacks "$out$err$(<marks.csv)" $'\e'
    expect_lacks "$out" $'\nScore'
    expect_contains "$out" 'a^[[2J.nldp'
}

# The sheet holds the pipe `gate` open, so `cat` can write to it for just as long as the sheet lives.
test_a_sheet_ends_with_the_grader() {
    mkfifo gate
    sheet a 'source gate'
    "$NLDP" -e 'collect class answers=x files=gate seconds=600' >/dev/null 2>&1 &
    local grader=$! status=0
    exec 3>gate
    printf '%s\n' 'while 1' 'end' >&3
    kill -KILL $grader
    signal_after 60 KILL cat /dev/zero >&3 2>/dev/null || status=$?
    ((status != 137)) || fail "the sheet outlived the grader"
}

# The parent's threads are at work first, since a child has none of them.
test_an_endless_sheet_keeps_its_earlier_answers() {
    sheet a 'x = 1' 'while 1' 'end' 'y = 2'
    prints 'set threads=3; generate sphere; t = collect class answers=x,y seconds=1; print t.x, t.notes' \
        '1 stopped after 1 s; y is not given'
    sheet a 'generate sphere n=50k' 'learn moment' 'x = run.done'
    prints 'set threads=3; generate sphere; t = collect class answers=x; print t.x' 1
}

test_mistakes_of_the_teacher_are_explained() {
    mkdir empty
    refuses 'collect empty answers=x' 'no .nldp file'
    refuses 'collect absent answers=x' 'cannot read'
    refuses 'collect empty' 'answers= must name'
    refuses 'collect empty answers=notes' 'of its own'
}

test_a_misnamed_sheet_is_not_passed_over_in_silence() {
    sheet a 'x = 1'
    echo 'x = 2' >class/b.nldp.txt
    nldp -q -e 't = collect class answers=x; print t.rows'
    expect_equal "$out" 1
    expect_contains "$err" "left out what does not end in .nldp: 'b.nldp.txt'"
}

test_a_sheet_does_not_get_the_teachers_randomizers() {
    sheet a 'generate sphere d=2 n=100' 'r = learn moment mechanism=mine' 'x = r.done'
    prints $'randomizer mine(z, eps)\nreturn z\nend\nt = collect class answers=x; print t.x' nan
}

test_a_check_gets_the_definitions_and_nothing_else() {
    printf '%s\n' 'seen = defined(mark)' 'mark = twice(4) == 8' 'assert mark "wrong"' \
        'append t a=1; save t leak.csv' >check.nldp
    sheet a 'oops' 'function twice(x)' 'return 2 * x' 'end' 'quit'
    sheet b 'function twice(x)' 'return x' 'end' 'mark = 1'
    sheet c 'mark = 1' 'while 1' 'end'
    prints 't = collect class answers=mark,seen check=check.nldp seconds=1; print t.mark; print t.seen
        print t.notes[2]; print t.notes[3]' \
        $'1 0 nan\n0 0 nan\nwrong; a sheet that is being graded cannot write files\nstopped after 1 s'
    expect_equal "$(ls)" $'check.nldp\nclass'
    refuses 'collect class answers=x check=absent.nldp' "cannot read 'absent.nldp'"
    echo 'x = (1 +* 2)' >check.nldp
    refuses 'collect class answers=x check=check.nldp' check.nldp:1
}

test_the_design_homework_grades_itself() {
    local design=$NLDP_SOURCE/scripts/homework/design
    sed 's/^trials = .*/trials = 10k/' "$design/audits.nldp" >audits.nldp
    nldp -q --seed 1 "$design/grade.nldp" -D sheet=solution.nldp -D seconds=600
    expect_contains "$out" 'Score: 3 of 3'
    expect_status 0
    sheet blank "$(<"$design/questions.nldp")" 'q1 = 1' 'save session leak.nldp'
    nldp -q --seed 1 "$design/grade.nldp" -D sheets=class -D seconds=600
    prints 't = read marks.csv; print t.score' 0
    expect_contains "$(<marks.csv)" 'question 1: not private'
    expect_equal "$(ls)" $'audits.nldp\nclass\nmarks.csv'
}

run_tests
