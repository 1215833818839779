#!/usr/bin/env bash
# The command line, exit statuses, and how scripts are read.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

test_texts_and_files_run_in_order_in_one_session() {
    echo 'print x; x = 2' >a.nldp
    nldp -e 'x = 1' a.nldp --eval 'print x' -- a.nldp
    expect_equal "$out" $'1\n2\n2'
}

test_standard_input_is_read_without_a_prompt() {
    nldp <<<$'for i in 1, 2\nprint i\nend'
    expect_equal "$out" $'1\n2'
    nldp -e 'x = 3' - <<<'print x'
    expect_equal "$out" 3
}

test_a_script_stops_at_its_first_error() {
    nldp -e 'print 1; print nothing; print 2' -e 'print 3'
    expect_status 1
    expect_equal "$out" 1
}

test_a_wrong_invocation_exits_with_2() {
    local wrong
    for wrong in --bogus -e --seed=x --seed=-1 --seed=9007199254740992 --threads=0 -Dx -Dwhile=1 \
        -D1x=1 missing.nldp .; do
        nldp "$wrong"
        expect_status 2
        [[ -n $err && -z $out ]] || fail "for $wrong" "$out" "$err"
    done
}

test_help_and_version() {
    nldp --help
    expect_contains "$out" 'Usage: nldp'
    nldp --version
    [[ $out =~ ^nldp\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "$out"
}

test_quit_sets_the_status_but_ends_only_a_sourced_file() {
    echo 'print 1; for i in 1, 2; quit 4; end; print 2' >a.nldp
    nldp a.nldp -e 'print 3'
    expect_status 4
    expect_equal "$out" 1
    prints 'source a.nldp; print 3' $'1\n3'
    refuses 'quit 256' 'from 0 to 255'
}

test_definitions_are_numbers_lists_or_text() {
    nldp -q -D a=20k -D b=0.5,-1 -D 'c=seq(1,3)' -D d=007 -D e=2024-01-05 -D f=a,b -D g= -e '
        default a = 1; default z = 9
        print a + 1, b * 2, sum(c), d, e, f, "[{g}]", z'
    expect_equal "$out" '20001 1 -2 6 007 2024-01-05 a,b [] 9'
}

test_the_seed_option_overrides_scripts() {
    local draw='generate sphere d=2 n=100; learn moment; print run.w' expected
    runs "seed 5; $draw"
    expected=${out##*$'\n'}
    nldp -q -s 5 -e "seed 6; $draw"
    expect_equal "$out" "$expected"
}

test_the_system_draws_a_new_seed_for_each_run() {
    unset NLDP_TEST_SEED
    runs seed
    local first=$out
    runs seed
    [[ $out != "$first" ]] || fail "both runs had the seed $out"
}

test_the_seed_of_the_tests_gives_way_to_any_other() {
    expect_equal "$(NLDP_TEST_SEED=4 "$NLDP" -e 'seed; seed 5; seed')" $'4\n5'
    expect_equal "$(NLDP_TEST_SEED=4 "$NLDP" -s 6 -e seed)" 6
    expect_contains "$(NLDP_TEST_SEED=x "$NLDP" -e seed 2>&1)" 'NLDP_TEST_SEED takes a whole number'
}

test_a_seed_from_the_system_can_be_used_again() {
    unset NLDP_TEST_SEED
    local draw='generate sphere d=2 n=100; learn moment; print run.w'
    nldp -q -e "s = seed; print \"{s:d}\"; $draw"
    prints "seed ${out%$'\n'*}; $draw" "${out#*$'\n'}"
}

test_quiet_leaves_print_alone() {
    prints 'generate sphere n=100; learn moment; show; say "x"; list; help; seed; set; print 1' 1
}

test_set_quiet_holds_for_a_stretch_and_cannot_undo_the_option() {
    runs 'set quiet=yes; say "a"; print 1; set quiet=no; say "b"'
    expect_equal "$out" $'1\nb'
    prints 'set quiet=no; say "a"' ''
}

test_echo_shows_each_command() {
    nldp --echo -e 'for i in 1, 2; print i; end'
    expect_equal "$out" $'nldp> print i\n1\nnldp> print i\n2'
    nldp -q --echo -e 'print 1'
    expect_equal "$out|$err" '1|nldp> print 1'
}

test_check_reports_every_mistake_and_runs_nothing() {
    cat >a.nldp <<'END'
print "ran"
for m in "hinge", "moment"
    learn "{m}" eps=later
    learn "{m}" epz=1
    learn hinge protocol=papr
end
lern hinge
print sqr(2)
generate sphere d=1+
print (
END
    nldp --check a.nldp
    expect_status 1
    expect_equal "$out" ''
    expect_equal "$(grep -o '^a.nldp:[0-9]*' <<<"$err" | cut -d: -f2 | xargs)" '4 5 7 8 9 10'
    nldp --check -e 'load "no such.csv" sep=";"; learn moment; save run model.json'
    expect_status 0
    expect_equal "$out$err" ''
}

test_a_script_may_have_a_byte_order_mark_and_crlf() {
    printf '\xef\xbb\xbfx = 1 + \\\r\n2\r\nprint x, "a"\r\nprint 4' >a.nldp
    nldp a.nldp
    expect_equal "$out" $'3 a\n4'
}

test_a_script_can_be_a_program() {
    printf '#!/usr/bin/env nldp\nprint x\n' >a.nldp
    chmod +x a.nldp
    expect_equal "$(PATH=$(dirname "$NLDP"):$PATH ./a.nldp -D x=4)" 4
}

test_files_are_found_here_and_then_beside_the_script() {
    mkdir course
    echo 'source part.nldp' >course/main.nldp
    echo 'print "beside"' >course/part.nldp
    nldp course/main.nldp
    expect_equal "$out" beside
    echo 'print "here"' >part.nldp
    nldp course/main.nldp
    expect_equal "$out" here
    prints 'source ~/course/part.nldp' beside
}

test_only_a_prompt_reads_the_init_file_and_keeps_history() {
    mkdir -p .config/nldp
    echo 'mine = 5' >.config/nldp/init.nldp
    prints 'print defined(mine)' 0
    [[ ! -e .local ]] || fail 'a script kept history'
    nldp -i <<<'print "is", defined(mine)'
    expect_contains "$out" 'is 1'
    expect_contains "$(<.local/state/nldp/history)" 'defined(mine)'
    NLDP_HISTORY=elsewhere nldp -i --norc <<<'print "is", defined(mine)'
    expect_contains "$out" 'is 0'
    expect_contains "$(<elsewhere)" 'defined(mine)'
}

test_no_file_takes_the_place_of_a_closed_stream() {
    [[ -d /proc/self/fd ]] || skip 'there is no /proc'
    mkfifo script.nldp
    "$NLDP" script.nldp <&- >&- 2>&- &
    local pid=$! streams
    { streams=$(readlink /proc/$pid/fd/{0,1,2} | sort -u); } >script.nldp
    wait $pid
    expect_equal "$streams" /dev/null
}

test_a_full_disk_is_an_error() {
    local arguments
    [[ -w /dev/full ]] || skip 'there is no /dev/full'
    for arguments in --version '--eval=print 1'; do
        status=0
        err=$("$NLDP" "$arguments" 2>&1 >/dev/full) || status=$?
        expect_equal "$status" 1
        expect_contains "$err" 'cannot write to standard output'
    done
}

# interrupt INPUT ARGUMENT...: sends Ctrl-C after the first line of output, and keeps the rest.
interrupt() {
    mkfifo started
    "$NLDP" "${@:2}" >started 2>errors <<<"$1" &
    local pid=$!
    {
        read -r
        kill -INT $pid
        out=$(cat)
    } <started
    status=0
    wait $pid || status=$?
    err=$(<errors)
}

test_an_interrupt_passes_through_try_and_exits_with_130() {
    interrupt 'try; print 1; for i in seq(1, 1M); for j in seq(1, 1M); end; end; else; print 2; end'
    expect_equal "$status|$out" '130|'
    expect_contains "$err" interrupted
}

test_an_interrupt_in_the_last_output_of_a_script_exits_with_130() {
    interrupt 'say "{seq(1, 100k)}"' # more than a pipe holds
    expect_status 130
}

test_an_interrupted_calculation_stores_no_half_of_a_list() {
    interrupt 'print "whole", not defined(y) or min(y) == max(y)' -i \
        -e 'x = 0 * seq(1, 3M) + 1e300; print 1; y = x % 11'
    expect_contains "$out" 'whole 1'
}

test_saving_to_standard_output_keeps_what_is_already_there() {
    echo before >log
    "$NLDP" -q -e 'print 1; append t a=7; save t /dev/stdout; print 2' >>log
    expect_equal "$(<log)" $'before\n1\na\n7\n2'
}

run_tests
