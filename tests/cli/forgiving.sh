#!/usr/bin/env bash
# `edit`, `show` for any name, and code with typeset characters.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

twice='function f(x); return 2 * x; end'
space=$'\xc2\xa0' dash=$'\xe2\x80\x93' minus=$'\xe2\x88\x92' hidden=$'\xe2\x80\x8b'
open=$'\xe2\x80\x9c' close=$'\xe2\x80\x9d' left=$'\xe2\x80\x98' right=$'\xe2\x80\x99'

# editor COMMAND: the editor is a script of this shell command, in which $1 is the file.
# The command may call `change SCRIPT`, which edits that file with sed.
editor() {
    cat >editor.sh <<'END'
file=$1
change() { sed "$1" "$file" >changed && cp changed "$file"; }
END
    echo "$1" >>editor.sh
    mkdir -p "it's drafts"
    export EDITOR='sh editor.sh' VISUAL='' TMPDIR="$PWD/it's drafts"
}

test_edit_reloads_and_a_saved_session_needs_no_editor() {
    editor "change 's/2 \*/3 */'"
    prints "$twice; edit f; print f(7); save session s.nldp" 21
    expect_lacks "$(<s.nldp)" 'edit'
    expect_lacks "$(ls "$TMPDIR")" .nldp
    editor false
    prints 'source s.nldp; print f(8)' $'21\n24'
    VISUAL='sed -i.old s/2/5/' prints "$twice; edit f; print f(7)" 35
}

test_edit_takes_every_kind_of_definition() {
    editor "change 's/111/222/'"
    nldp -e 'randomizer r(z, eps); return z + 111; end; edit r; show r'
    expect_contains "$out" 'z + 222'
    nldp -e 'learner l(k=111); return zeros(d); end; edit l; show l'
    expect_contains "$out" 'k=222'
}

test_a_mistake_changes_nothing_and_the_text_is_reopened() {
    editor "if grep -q oops \"\$1\"; then change 's/(oops/4/'; else
        printf 'function f(x)\nreturn 9 * x\nend\nfunction g(x)\nreturn (oops\nend\n' >\"\$1\"; fi"
    nldp -q -i <<<"$twice"$'\nedit f\nprint f(1)\nedit f\nprint f(1), g(1)'
    expect_contains "$err" "'edit f' reopens your text"
    expect_contains "$out" $'2\n'
    expect_contains "$out" '9 4'
}

test_what_a_failed_editor_saved_outlives_the_program() {
    editor "change 's/2 \*/3 */'; exit 1"
    refuses "$twice; edit f" 'the editor failed. The old f stays'
    expect_contains "$(cat "$TMPDIR"/f-*.nldp)" '3 * x'
    EDITOR=./no-such-editor refuses "$twice; edit f" 'was not found'
}

test_edit_refuses_what_is_no_definition() {
    editor "echo 'x = 1' >>\"\$1\""
    refuses "$twice; edit f" 'only definitions'
    refuses 'x = 1; edit x' 'is a variable'
    refuses 'function twice(x); return x; end; edit twise' "did you mean 'twice'"
}

test_a_sheet_cannot_start_an_editor() {
    editor 'touch ran'
    echo "$twice; edit f; answer = 1" >sheet.nldp
    nldp -e 'collect sheet.nldp answers=answer'
    expect_contains "$out$err" 'start an editor'
    [[ ! -e ran ]] || fail 'the editor ran'
}

test_show_takes_any_name() {
    nldp -e "$twice; xs = 11, 12; show f; show xs; show sqrt; show hinge; show learn"
    local text
    for text in "$twice" '11 12' 'sqrt(x)' 'Algorithm 5' 'learn METHOD'; do
        expect_contains "$out" "$text"
    done
    refuses 'show nothing_here' 'nothing_here'
    refuses "$twice; show f rows=2" 'rows= is for tables'
}

test_a_list_of_methods_points_to_explore_and_sweep() {
    refuses 'learn moment,selftrain' "'explore moment,selftrain' races several, and 'sweep"
    refuses 'learn moment, selftrain' "'explore moment,selftrain'"
}

test_a_mistyped_keyword_in_a_definition_is_named() {
    local line
    for line in 'retrun x' 'retrun -x' 'retrun(x)' 'retrun 2' 'Return x'; do
        refuses "function f(x); $line; end" "did you mean 'return'?"
    done
    refuses 'function f(x); whiel x > 1; end; end' "did you mean 'while'?"
    refuses 'function f(x); if x; return 1; elif x > 2; end; end' "did you mean 'else if'?"
    refuses 'function f(x); return x; edn' "did you mean 'end'?"
    refuses 'function f(x); floor(x); end' 'an expression alone does nothing'
    refuses 'function f(ind); ind -= 1; end' 'write it out'
    prints 'function f(x); retrun = x; return retrun; end; print f(2)' 2
}

test_typeset_characters_are_read_as_meant() {
    prints "users$space=${space}17000$hidden; print users" 17000
    prints "print ${dash}0.5, 3 $dash 1, 3${minus}1, 1e${dash}2" '-0.5 2 2 0.01'
    prints "x = 2; print ${open}x is {x}$close, ${left}it${right}s$right" "x is 2 it${right}s"
    prints "print \"half$close" half
    refuses "x = 3; print x${dash}1" 'U+2013 is a typeset dash'
    refuses $'print 2 \xc3\x97 3' 'retype it as *'
}

test_typeset_characters_stay_in_strings_and_file_names() {
    prints "print \"${open}a$close $dash${space}b\"" "${open}a$close $dash${space}b"
    echo 'print 7' >"2020${dash}21.nldp"
    prints "source 2020${dash}21.nldp" 7
}

run_tests
